package dev.kindred.conformance.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import dev.kindred.conformance.transactions.Bank.Account;
import dev.kindred.conformance.transactions.Bank.Box;
import dev.kindred.conformance.transactions.Bank.Branch;
import dev.kindred.conformance.transactions.Bank.Label;
import dev.kindred.conformance.transactions.Bank.Vault;
import dev.kindred.datastore.Isolation;
import jakarta.persistence.EntityGraph;
import jakarta.persistence.EntityManager;
import jakarta.persistence.OptimisticLockException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javax.jdo.JDOOptimisticVerificationException;
import javax.jdo.PersistenceManager;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The objects that are read together, or relied on together, are of one state of the store. */
class OneStateTest {
  @RegisterExtension final Units units = new Units();
  private final Bank bank = Bank.open(units, Map.of());

  @BeforeEach
  void store() {
    bank.jpa()
        .runInTransaction(
            manager -> {
              Box box = Box.in(Vault.in(Branch.of(1), 1), 1, Label.of(1));
              manager.persist(box.label);
              manager.persist(box.vault.branch);
              manager.persist(Account.of(1, 50));
              manager.persist(Account.of(2, 50));
            });
  }

  private void whileAllThreeRise(Consumer<EntityManager> read) {
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              while (!done.get()) {
                bank.jpa()
                    .runInTransaction(
                        manager -> {
                          Box box = manager.find(Box.class, 1L);
                          box.weight++;
                          box.label.edition++;
                          box.vault.level++;
                        });
              }
            });
    try {
      for (int i = 0; i < 3000; i++) {
        try (EntityManager manager = bank.jpa().createEntityManager()) {
          read.accept(manager);
        }
      }
    } finally {
      done.set(true);
      writer.join();
    }
  }

  private static void assertAlike(Box box) {
    assertThat(box.weight).isEqualTo(box.label.edition).isEqualTo(box.vault.level);
  }

  @Test
  void aFindAndItsEagerRelations() {
    whileAllThreeRise(manager -> assertAlike(manager.find(Box.class, 1L)));
  }

  @Test
  void aQueryAndItsFetchJoins() {
    whileAllThreeRise(
        manager ->
            assertAlike(
                manager
                    .createQuery("select v from Vault v join fetch v.boxes", Vault.class)
                    .getSingleResult()
                    .boxes
                    .get(0)));
  }

  @Test
  void aFindAndItsGraph() {
    whileAllThreeRise(
        manager -> {
          EntityGraph<Vault> graph = manager.createEntityGraph(Vault.class);
          graph.addAttributeNode("boxes");
          assertAlike(manager.find(graph, 1L).boxes.get(0));
        });
  }

  @Test
  void aSerializableTransactionChecksWhatItsManagerReadBeforeIt() {
    EntityManager manager = bank.jpa().createEntityManager();
    Account read = manager.find(Account.class, 1L);
    Api.JPA.run(bank, teller -> teller.add(1, -50));
    Kindred.setIsolation(manager, Isolation.SERIALIZABLE);
    manager.getTransaction().begin();
    manager.find(Account.class, 2L).balance -= read.balance;
    assertThatThrownBy(manager.getTransaction()::commit)
        .hasCauseInstanceOf(OptimisticLockException.class)
        .hasMessageContaining("/Account:1");
  }

  @Test
  void anEarlierReadThatIsRefreshedOrUnchangedPasses() {
    EntityManager manager = bank.jpa().createEntityManager();
    Account refreshed = manager.find(Account.class, 1L);
    manager.find(Box.class, 1L);
    Api.JPA.run(bank, teller -> teller.add(1, -20));
    Kindred.setIsolation(manager, Isolation.SERIALIZABLE);
    manager.getTransaction().begin();
    manager.refresh(refreshed);
    manager.find(Account.class, 2L).balance = refreshed.balance;
    manager.getTransaction().commit();
    Api.JPA.run(bank, teller -> assertThat(teller.balancesFrom(0)).containsExactly(30L, 30L));
  }

  @Test
  void anOptimisticJdoTransactionChecksItsEarlierReadsToo() {
    PersistenceManager manager = bank.jdo().getPersistenceManager();
    manager.currentTransaction().setOptimistic(true);
    Account read = manager.getObjectById(Account.class, 1L);
    Api.JPA.run(bank, teller -> teller.add(1, -50));
    manager.currentTransaction().setIsolationLevel("serializable");
    manager.currentTransaction().begin();
    manager.getObjectById(Account.class, 2L).balance -= read.balance;
    assertThatThrownBy(manager.currentTransaction()::commit)
        .isInstanceOf(JDOOptimisticVerificationException.class);
  }
}
