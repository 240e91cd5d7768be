package dev.kindred.conformance.jdo;

import static dev.kindred.conformance.Units.call;
import static dev.kindred.conformance.Units.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Counter;
import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.ShardedCounter;
import dev.kindred.conformance.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.jdo.FetchPlan;
import javax.jdo.JDODetachedFieldAccessException;
import javax.jdo.JDOObjectNotFoundException;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.annotations.Element;
import javax.jdo.annotations.IdGeneratorStrategy;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.Persistent;
import javax.jdo.annotations.PrimaryKey;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JdoRelationsTest {
  @PersistenceCapable(detachable = "true")
  static class Client {
    @PrimaryKey String name;

    @Persistent(mappedBy = "client")
    @Element(dependent = "true")
    List<Contract> contracts = new ArrayList<>();

    @Persistent(dependent = "true")
    Profile profile;

    Set<Club> clubs = new HashSet<>();

    Client() {}

    Client(String name, int... amounts) {
      this.name = name;
      Arrays.stream(amounts).mapToObj(Contract::new).forEach(contracts::add);
    }
  }

  @PersistenceCapable(detachable = "true")
  static class Contract {
    @PrimaryKey
    @Persistent(valueStrategy = IdGeneratorStrategy.NATIVE)
    long id;

    int amount;
    Client client;

    Contract(int amount) {
      this.amount = amount;
    }
  }

  @PersistenceCapable(detachable = "true")
  static class Profile {
    @PrimaryKey
    @Persistent(valueStrategy = IdGeneratorStrategy.IDENTITY)
    Key key;

    @ShardedCounter Counter views;
  }

  @PersistenceCapable(detachable = "true")
  static class Club {
    @PrimaryKey String name;

    @Persistent(mappedBy = "clubs")
    Set<Client> members = new HashSet<>();
  }

  @RegisterExtension final Units units = new Units();
  private final PersistenceManagerFactory factory = units.jdo();

  @BeforeEach
  void storeBobAndAlice() {
    run(factory, pm -> pm.makePersistentAll(new Client("Bob", 30, 10, 20), new Client("Alice")));
  }

  private static Client client(PersistenceManager pm, String name) {
    return pm.getObjectById(Client.class, name);
  }

  private List<Integer> amounts(String name) {
    return call(
        factory,
        pm -> client(pm, name).contracts.stream().map(contract -> contract.amount).toList());
  }

  @Test
  void dependentElementsLieUnderTheirOwnerInListOrder() {
    run(factory, pm -> Collections.swap(client(pm, "Bob").contracts, 0, 2));
    assertThat(amounts("Bob")).containsExactly(20, 10, 30);
    run(
        units.jdo(),
        pm -> {
          Contract contract = pm.getObjectById(Contract.class, 1L);
          assertThat(Kindred.keyOf(pm, contract)).hasToString("/Client:\"Bob\"/Contract:1");
          assertThat(contract.client.name).isEqualTo("Bob");
        });
  }

  @Test
  void eitherSideMovesAChildAndTheOtherFollows() {
    run(
        factory,
        pm -> {
          Client bob = client(pm, "Bob");
          Client alice = client(pm, "Alice");
          Contract first = bob.contracts.get(0);
          alice.contracts.add(first);
          bob.contracts.get(1).client = alice;
          pm.flush();
          assertThat(first.client).isSameAs(alice);
          assertThat(bob.contracts).hasSize(1);
        });
    assertThat(amounts("Alice")).containsExactly(30, 10);
    assertThat(amounts("Bob")).containsExactly(20);
  }

  @Test
  void dependentsGoWhenTheyLeaveTheirOwnerOrItIsDeleted() {
    run(factory, pm -> client(pm, "Bob").contracts.remove(0));
    run(
        factory,
        pm ->
            assertThatThrownBy(() -> pm.getObjectById(Contract.class, 1L))
                .isInstanceOf(JDOObjectNotFoundException.class));
    run(factory, pm -> pm.deletePersistent(client(pm, "Bob")));
    run(
        factory,
        pm ->
            assertThatThrownBy(() -> pm.getObjectById(Contract.class, 2L))
                .isInstanceOf(JDOObjectNotFoundException.class));
  }

  @Test
  void aDeletedChildDoesNotComeBackThroughItsOwnersList() {
    try (PersistenceManager pm = factory.getPersistenceManager()) {
      List<Contract> contracts = client(pm, "Bob").contracts;
      pm.deletePersistent(contracts.get(1));
      contracts.add(new Contract(40));
      contracts.add(new Contract(50));
    }
    assertThat(amounts("Bob")).containsExactly(30, 20, 40, 50);
  }

  @Test
  void aGeneratedKeyLiesUnderItsOwnerAndItsCounterOutlivesACommit() {
    try (PersistenceManager pm = factory.getPersistenceManager()) {
      Profile profile = new Profile();
      client(pm, "Bob").profile = profile;
      assertThat(profile.key).hasToString("/Client:\"Bob\"/Profile:1");
      Counter views = profile.views;
      for (int i = 0; i < 3; i++) {
        pm.currentTransaction().begin();
        views.add(2);
        pm.currentTransaction().commit();
      }
    }
    run(factory, pm -> assertThat(client(pm, "Bob").profile.views.get()).isEqualTo(6));
  }

  @Test
  void manyToManyIsStoredFromEitherSideAndDropsDeletedMembers() {
    run(
        factory,
        pm -> {
          Club club = new Club();
          club.name = "Chess";
          club.members.add(client(pm, "Alice"));
          client(pm, "Bob").clubs.add(club);
        });
    run(
        factory,
        pm ->
            assertThat(pm.getObjectById(Club.class, "Chess").members)
                .extracting(member -> member.name)
                .containsExactly("Alice", "Bob"));
    run(factory, pm -> pm.deletePersistent(pm.getObjectById(Club.class, "Chess")));
    run(factory, pm -> assertThat(client(pm, "Bob").clubs).isEmpty());
  }

  @Test
  void aFetchPlanDecidesWhatIsDetachedAndAttachAppliesTheChanges() {
    Client bob =
        call(
            factory,
            pm -> {
              pm.getFetchPlan().addGroup(FetchPlan.ALL);
              return pm.detachCopy(client(pm, "Bob"));
            });
    assertThatThrownBy(() -> bob.contracts.get(0).client.hashCode())
        .isInstanceOf(JDODetachedFieldAccessException.class);
    bob.contracts.remove(0);
    bob.contracts.get(0).amount = 11;
    bob.contracts.add(0, new Contract(5));
    run(factory, pm -> pm.makePersistent(bob));
    assertThat(amounts("Bob")).containsExactly(5, 11, 20);
  }

  @Test
  void elementsThatWereReadKeepTheirValuesAfterClose() {
    List<Contract> contracts;
    try (PersistenceManager pm = factory.getPersistenceManager()) {
      contracts = client(pm, "Bob").contracts;
    }
    assertThat(contracts).extracting(contract -> contract.amount).containsExactly(30, 10, 20);
  }
}
