package dev.kindred.conformance.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import dev.kindred.conformance.query.Shop.Client;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.TransactionRequiredException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** UPDATE and DELETE, where keys, ownership and managed objects come into it. */
class BulkStatementsTest {
  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = Shop.filled(units);

  @Entity(name = "Box")
  static class Box {
    @Id long id;

    @OneToMany(cascade = CascadeType.ALL)
    List<Toy> toys = new ArrayList<>();
  }

  @Entity(name = "Toy")
  static class Toy {
    @Id long id;
  }

  private int execute(String jpql) {
    return factory.callInTransaction(manager -> manager.createQuery(jpql).executeUpdate());
  }

  private Object one(String jpql) {
    return factory.callInTransaction(manager -> manager.createQuery(jpql).getSingleResult());
  }

  @Test
  void newValuesComeFromTheStateBeforeTheStatement() {
    assertThat(
            execute(
                "update Client set age = (select max(c.age) from Client c) + 1, share = age where age > 26"))
        .isEqualTo(3);
    assertThat(one("select sum(age), sum(share), max(version) from Client where age = 42"))
        .isEqualTo(new Object[] {126L, 101.0, 0});
    execute("update versioned Client set name = lower(name) where id = 1");
    assertThat(one("select name, version from Client where id = 1"))
        .isEqualTo(new Object[] {"ann", 1});
  }

  @Test
  void anotherOwnerMovesAChildWithItsDescendants() {
    execute("update Contract k set k.client.id = 2 where k.id = 30");
    assertThat(
            factory.<Key>callInTransaction(
                manager -> Kindred.keyOf(manager, manager.find(Shop.Order.class, 7L))))
        .hasToString("/Client:2/Contract:30/Order:7");
    assertThatThrownBy(() -> execute("update Contract set client.id = 99"))
        .hasMessageContaining("/Client:99");
  }

  @Test
  void aDeleteDoesNotCascade() {
    assertThatThrownBy(() -> execute("delete from Client where id = 2"))
        .isInstanceOf(PersistenceException.class)
        .hasMessageContaining("Contract");
    assertThatThrownBy(() -> execute("delete from Agent"))
        .isInstanceOf(PersistenceException.class)
        .hasMessageContaining("Client");
    assertThat(execute("delete from Contract k where k.client.name = 'Bob'")).isEqualTo(1);
    assertThat(execute("delete Client where contracts is empty")).isEqualTo(4);
  }

  @Test
  void aDeleteIsCheckedAgainstChildrenOfTheSameTransaction() {
    factory.runInTransaction(
        manager -> {
          Client eve = new Client(9, "Eve", 1);
          eve.sign(90, 1);
          manager.persist(eve);
          manager.flush();
          assertThatThrownBy(manager.createQuery("delete from Client where id = 9")::executeUpdate)
              .hasMessageContaining("Contract:90");
          manager.getTransaction().rollback();
          manager.getTransaction().begin();
        });
  }

  @Test
  void childrenThatDoNotNameTheirOwnerBecomeRoots() {
    units
        .jpa(Box.class, Toy.class)
        .runInTransaction(
            manager -> {
              Box box = new Box();
              box.toys.add(new Toy());
              manager.persist(box);
              assertThat(manager.createQuery("delete from Box").executeUpdate()).isEqualTo(1);
              manager.clear();
              assertThat(Kindred.keyOf(manager, manager.find(Toy.class, 0L))).hasToString("/Toy:0");
            });
  }

  @Test
  void constraintsHold() {
    assertThatThrownBy(() -> execute("update Client set email = 'same'"))
        .isInstanceOf(PersistenceException.class)
        .hasMessageContaining("email");
    assertThatThrownBy(() -> execute("update Contract set amount = null"))
        .hasMessageContaining("Contract.amount");
    assertThatThrownBy(() -> execute("update Client set id = 9"))
        .hasMessageContaining("An id cannot change");
    assertThatThrownBy(() -> execute("delete from Client where id > 3 adn age = 2"))
        .isInstanceOf(IllegalArgumentException.class);
    assertThat(one("select count(distinct email), count(*) from Client"))
        .isEqualTo(new Object[] {3L, 5L});
  }

  @Test
  void aManagedObjectStaysAsItWasAndItsLaterChangesKeepTheStatements() {
    factory.runInTransaction(
        manager -> {
          Client ann = manager.find(Client.class, 1L);
          manager.createQuery("update Client set age = 77").executeUpdate();
          assertThat(ann.age).isEqualTo(30);
          ann.name = "Anna";
          manager.flush();
          ann.note = "again";
        });
    assertThat(one("select name, age, note from Client where id = 1"))
        .isEqualTo(new Object[] {"Anna", 77, "again"});
  }

  @Test
  void aVersionedStatementOutdatesManagedObjects() {
    assertThatThrownBy(
            () ->
                factory.runInTransaction(
                    manager -> {
                      Client ann = manager.find(Client.class, 1L);
                      manager.createQuery("update versioned Client set age = 77").executeUpdate();
                      ann.name = "Anna";
                      manager.flush();
                    }))
        .isInstanceOf(OptimisticLockException.class);
  }

  @Test
  void countersAreAddedToAndSet() {
    execute("update Client set visits = visits + id");
    execute("update Client set visits = 1 where visits > 3");
    assertThat(one("select sum(visits), max(version) from Client")).isEqualTo(new Object[] {8L, 0});
  }

  @Test
  void aStatementNeedsATransactionAndHasNoResults() {
    jakarta.persistence.Query delete =
        factory.createEntityManager().createQuery("delete from Order");
    assertThatThrownBy(delete::executeUpdate).isInstanceOf(TransactionRequiredException.class);
    assertThatThrownBy(delete::getResultList).isInstanceOf(IllegalStateException.class);
  }
}
