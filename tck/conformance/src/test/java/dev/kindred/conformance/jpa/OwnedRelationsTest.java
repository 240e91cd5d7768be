package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.OrderBy;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.RollbackException;
import jakarta.persistence.Version;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OwnedRelationsTest {
  @Entity
  static class Client implements Serializable {
    @Id String name;

    @OneToMany(mappedBy = "client", cascade = CascadeType.ALL, orphanRemoval = true)
    @OrderBy("amount DESC")
    final List<Contract> contracts = new ArrayList<>();

    @OneToOne(cascade = CascadeType.ALL, orphanRemoval = true)
    Address home;

    @OneToOne(cascade = CascadeType.ALL)
    Address work;

    @Version int version;

    Client() {}

    Client(String name) {
      this.name = name;
    }

    Contract sign(int amount) {
      Contract contract = new Contract();
      contract.amount = amount;
      contract.client = this;
      contracts.add(contract);
      return contract;
    }
  }

  @Entity
  static class Contract implements Serializable {
    @Id @GeneratedValue Long id;
    int amount;
    @ManyToOne Client client;

    @OneToMany(cascade = CascadeType.ALL)
    @OrderColumn
    List<Clause> clauses = new ArrayList<>();

    @Version int version;
  }

  @Entity
  static class Clause implements Serializable {
    @Id @GeneratedValue Long id;
    String text;

    Clause(String text) {
      this.text = text;
    }
  }

  @Entity
  static class Address implements Serializable {
    @Id @GeneratedValue Long id;
    String city;

    Address(String city) {
      this.city = city;
    }
  }

  @Entity
  static class Invoice {
    @Id long id;
    @ManyToOne Contract contract;
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory =
      units.jpa(Client.class, Contract.class, Clause.class, Address.class, Invoice.class);

  @BeforeEach
  void storeBobAndAlice() {
    Client bob = new Client("Bob");
    Contract first = bob.sign(10);
    Stream.of("a", "b", "c").map(Clause::new).forEach(first.clauses::add);
    bob.sign(20);
    factory.runInTransaction(
        em -> {
          em.persist(bob);
          em.persist(new Client("Alice"));
        });
  }

  private String keyOf(Class<?> type, long id) {
    return factory.callInTransaction(
        em -> {
          Object found = em.find(type, id);
          return found == null ? null : Kindred.keyOf(em, found).toString();
        });
  }

  private List<String> clauses(long contract) {
    return factory.callInTransaction(
        em ->
            em.find(Contract.class, contract).clauses.stream().map(clause -> clause.text).toList());
  }

  private List<Integer> amounts(String client) {
    return factory.callInTransaction(
        em ->
            em.find(Client.class, client).contracts.stream()
                .map(contract -> contract.amount)
                .toList());
  }

  @Test
  void childrenLieUnderTheirOwnersAndAreFoundByPlainId() {
    assertThat(keyOf(Contract.class, 1)).isEqualTo("/Client:\"Bob\"/Contract:1");
    assertThat(keyOf(Clause.class, 3)).isEqualTo("/Client:\"Bob\"/Contract:1/Clause:3");
    factory.runInTransaction(
        em ->
            assertThat(em.find(Contract.class, 2L).client).isSameAs(em.find(Client.class, "Bob")));
  }

  @Test
  void orderByAppliesOnLoad() {
    assertThat(amounts("Bob")).containsExactly(20, 10);
  }

  @Test
  void anOrderColumnKeepsEveryRearrangement() {
    List<Consumer<List<Clause>>> changes =
        List.of(
            Collections::reverse,
            list -> list.add(1, new Clause("d")),
            list -> list.sort(Comparator.comparing(clause -> clause.text)),
            list -> list.removeIf(clause -> clause.text.equals("b")),
            list -> list.add(list.get(0)),
            list -> list.subList(0, 2).clear(),
            list -> list.replaceAll(clause -> new Clause(clause.text + "!")));
    List<Clause> expected = new ArrayList<>(Stream.of("a", "b", "c").map(Clause::new).toList());
    for (Consumer<List<Clause>> change : changes) {
      factory.runInTransaction(em -> change.accept(em.find(Contract.class, 1L).clauses));
      change.accept(expected);
      assertThat(clauses(1)).isEqualTo(expected.stream().map(clause -> clause.text).toList());
    }
  }

  @Test
  void addingAChildNeitherLoadsItsSiblingsNorWritesTheOwner() {
    factory.runInTransaction(
        em -> {
          Client bob = em.find(Client.class, "Bob");
          bob.sign(30);
          em.flush();
          assertThat(factory.getPersistenceUnitUtil().isLoaded(bob, "contracts")).isFalse();
          assertThat(bob.version).isZero();
          assertThat(bob.contracts).hasSize(3);
        });
    assertThat(amounts("Bob")).containsExactly(30, 20, 10);
  }

  @Test
  void changingACollectionThatTheOwnerHoldsRaisesItsVersion() {
    factory.runInTransaction(em -> em.find(Contract.class, 2L).clauses.add(new Clause("z")));
    factory.runInTransaction(em -> assertThat(em.find(Contract.class, 2L).version).isEqualTo(1));
  }

  @Test
  void aChildPersistedBeforeItsOwnerStillLiesUnderIt() {
    factory.runInTransaction(
        em -> {
          Client carl = new Client("Carl");
          em.persist(carl.sign(1));
          em.persist(carl);
        });
    assertThat(keyOf(Contract.class, 3)).isEqualTo("/Client:\"Carl\"/Contract:3");
  }

  @Test
  void aMoveTakesDescendantsAlongAndKeepsReferences() {
    factory.runInTransaction(
        em -> {
          Invoice invoice = new Invoice();
          invoice.contract = em.find(Contract.class, 1L);
          em.persist(invoice);
        });
    factory.runInTransaction(
        em -> {
          Contract contract = em.find(Contract.class, 1L);
          contract.clauses.get(0).text = "changed";
          contract.client.contracts.remove(contract);
          contract.client = em.find(Client.class, "Alice");
          em.flush();
          contract.clauses.get(1).text = "later";
          contract.clauses.add(new Clause("new"));
        });
    assertThat(keyOf(Clause.class, 4)).isEqualTo("/Client:\"Alice\"/Contract:1/Clause:4");
    assertThat(clauses(1)).containsExactly("changed", "later", "c", "new");
    assertThat(amounts("Bob")).containsExactly(20);
    factory.runInTransaction(
        em -> assertThat(em.find(Invoice.class, 0L).contract.client.name).isEqualTo("Alice"));
  }

  @Test
  void aChildWithoutAnOwnerBecomesARootAndCanBeAdopted() {
    factory.runInTransaction(em -> em.find(Contract.class, 1L).clauses.remove(0));
    assertThat(keyOf(Clause.class, 1)).isEqualTo("/Clause:1");
    factory.runInTransaction(
        em -> em.find(Contract.class, 2L).clauses.add(em.find(Clause.class, 1L)));
    assertThat(keyOf(Clause.class, 1)).isEqualTo("/Client:\"Bob\"/Contract:2/Clause:1");
    factory.runInTransaction(
        em -> em.find(Contract.class, 2L).clauses.add(em.find(Clause.class, 2L)));
    assertThat(clauses(1)).containsExactly("c");
    assertThat(clauses(2)).containsExactly("a", "b");
  }

  @Test
  void anOrphanIsRemovedWithItsDescendants() {
    factory.runInTransaction(
        em -> em.find(Client.class, "Bob").contracts.removeIf(contract -> contract.id == 1));
    assertThat(keyOf(Contract.class, 1)).isNull();
    assertThat(keyOf(Clause.class, 1)).isNull();
  }

  @Test
  void removingAnOwnerRemovesItsGroupButNotAChildThatMovedAway() {
    factory.runInTransaction(
        em -> {
          em.find(Contract.class, 2L).client = em.find(Client.class, "Alice");
          em.remove(em.find(Client.class, "Bob"));
        });
    assertThat(keyOf(Clause.class, 1)).isNull();
    assertThat(amounts("Alice")).containsExactly(20);
  }

  @Test
  void aChildAddedWhileItsOwnerIsRemovedIsNotStranded() {
    assertThatThrownBy(
            () ->
                factory.runInTransaction(
                    em -> {
                      em.find(Client.class, "Alice").sign(1);
                      factory.runInTransaction(
                          other -> other.remove(other.find(Client.class, "Alice")));
                    }))
        .isInstanceOf(RollbackException.class);
    assertThat(keyOf(Contract.class, 3)).isNull();
  }

  @Test
  void twoFieldsOfOneClassKeepTheirOwnChildren() {
    factory.runInTransaction(
        em -> {
          Client bob = em.find(Client.class, "Bob");
          bob.home = new Address("Home");
          bob.work = new Address("Work");
        });
    factory.runInTransaction(
        em -> {
          Client bob = em.find(Client.class, "Bob");
          Address home = bob.home;
          bob.home = bob.work;
          bob.work = home;
        });
    Client bob = factory.callInTransaction(em -> em.find(Client.class, "Bob"));
    assertThat(List.of(bob.home.city, bob.work.city)).containsExactly("Work", "Home");
    assertThat(keyOf(Address.class, bob.home.id)).startsWith("/Client:\"Bob\"/Address:");
    factory.runInTransaction(em -> em.find(Client.class, "Bob").home = new Address("New"));
    assertThat(keyOf(Address.class, bob.home.id)).isNull();
  }

  @Test
  void aSecondClaimIsAReference() {
    factory.runInTransaction(
        em -> {
          Client bob = em.find(Client.class, "Bob");
          bob.work = new Address("Shared");
          em.find(Client.class, "Alice").work = bob.work;
        });
    factory.runInTransaction(
        em ->
            assertThat(em.find(Client.class, "Alice").work)
                .isSameAs(em.find(Client.class, "Bob").work));
    assertThatThrownBy(
            () -> factory.runInTransaction(em -> em.remove(em.find(Client.class, "Bob"))))
        .hasMessageContaining("Alice");
  }

  @Test
  void concurrentAssignmentsOfOneChildConflict() {
    assertThatThrownBy(
            () ->
                factory.runInTransaction(
                    em -> {
                      em.find(Client.class, "Bob").home = new Address("Mine");
                      factory.runInTransaction(
                          other -> other.find(Client.class, "Bob").home = new Address("Theirs"));
                    }))
        .hasCauseInstanceOf(OptimisticLockException.class);
  }

  @Test
  void mergeAppliesChangesToADetachedGraph() {
    Client bob =
        Units.serialized(
            factory.callInTransaction(
                em -> {
                  Client found = em.find(Client.class, "Bob");
                  assertThat(found.contracts).hasSize(2);
                  return found;
                }));
    bob.contracts.remove(0);
    bob.contracts.get(0).amount = 11;
    bob.sign(30).clauses.add(new Clause("merged"));
    factory.runInTransaction(em -> em.merge(bob));
    assertThat(amounts("Bob")).containsExactly(30, 11);
    assertThat(clauses(1)).containsExactly("a", "b", "c");
    assertThat(clauses(3)).containsExactly("merged");
  }

  @Test
  void aCollectionThatWasNotLoadedSaysSoAfterClose() {
    Client bob = factory.callInTransaction(em -> em.find(Client.class, "Bob"));
    assertThatThrownBy(bob.contracts::size)
        .isInstanceOf(PersistenceException.class)
        .hasMessageContaining("Client.contracts");
  }

  @Test
  void aChildOfANewOwnerThatOnlyNamesItIsNoOrphan() {
    Contract contract = new Contract();
    contract.client = new Client("Carol");
    factory.runInTransaction(
        manager -> {
          manager.persist(contract.client);
          manager.persist(contract);
          manager.flush();
        });

    assertThat(
            factory.<Integer>callInTransaction(
                manager -> manager.find(Client.class, "Carol").contracts.size()))
        .isEqualTo(1);
  }
}
