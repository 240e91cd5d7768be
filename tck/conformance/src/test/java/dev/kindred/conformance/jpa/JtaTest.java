package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.internal.arjuna.objectstore.VolatileStore;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.testing.Fault;
import dev.kindred.datastore.testing.FaultInjector;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.LockModeType;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.SynchronizationType;
import jakarta.persistence.TransactionRequiredException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JtaTest {
  private static TransactionManager transactions;

  @Entity
  static class Note {
    @Id long id;

    @Column(unique = true)
    String text;

    static Note of(long id, String text) {
      Note note = new Note();
      note.id = id;
      note.text = text;
      return note;
    }
  }

  @RegisterExtension final Units units = new Units();
  @RegisterExtension final Units otherStore = new Units();
  private final EntityManagerFactory factory = jta(units);
  private final EntityManagerFactory local = units.jpa(Note.class);

  @BeforeAll
  static void startWithoutFilesOrSockets() {
    arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
    arjPropertyManager
        .getCoreEnvironmentBean()
        .setProcessImplementationClassName("com.arjuna.ats.internal.arjuna.utils.UuidProcessId");
    BeanPopulator.getDefaultInstance(ObjectStoreEnvironmentBean.class)
        .setObjectStoreType(VolatileStore.class.getName());
    BeanPopulator.getNamedInstance(ObjectStoreEnvironmentBean.class, "communicationStore")
        .setObjectStoreType(VolatileStore.class.getName());
    transactions = com.arjuna.ats.jta.TransactionManager.transactionManager();
  }

  @AfterEach
  void leaveNoTransaction() throws Exception {
    assertThat(transactions.suspend()).isNull();
  }

  private static EntityManagerFactory jta(Units store) {
    return store.jpa(
        Map.of(
            "jakarta.persistence.transactionType",
            "JTA",
            "kindred.transactionManager",
            transactions),
        Note.class);
  }

  private static List<String> texts(EntityManagerFactory unit) {
    return unit.callInTransaction(
        manager ->
            manager.createQuery("select text from Note order by id", String.class).getResultList());
  }

  @Test
  void aManagerFollowsOneTransactionAfterAnother() throws Exception {
    EntityManager manager = factory.createEntityManager();
    assertThatThrownBy(manager::getTransaction).isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(manager::joinTransaction).isInstanceOf(TransactionRequiredException.class);
    Note note = Note.of(1, "kept");
    transactions.begin();
    manager.persist(note);
    manager.flush();
    assertThat(texts(local)).isEmpty();
    transactions.commit();
    assertThat(manager.contains(note)).isTrue();
    assertThat(manager.isJoinedToTransaction()).isFalse();

    transactions.begin();
    note.text = "dropped";
    manager.flush();
    transactions.rollback();
    assertThat(manager.contains(note)).isFalse();
    assertThat(texts(local)).containsExactly("kept");
  }

  @Test
  void anUnsynchronizedManagerWritesOnlyOnceItHasJoined() throws Exception {
    EntityManager manager = factory.createEntityManager(SynchronizationType.UNSYNCHRONIZED);
    transactions.begin();
    manager.persist(Note.of(1, "late"));
    assertThatThrownBy(manager::flush).isInstanceOf(TransactionRequiredException.class);
    transactions.commit();
    assertThat(texts(local)).isEmpty();

    transactions.begin();
    manager.joinTransaction();
    manager.close();
    transactions.commit();
    assertThat(texts(local)).containsExactly("late");
  }

  @Test
  void managersOfOneTransactionSeeWhatTheOthersFlushAndASuspendedOneDoesNot() throws Exception {
    transactions.begin();
    factory.runInTransaction(
        manager -> {
          manager.persist(Note.of(1, "outer"));
          manager.flush();
        });
    assertThat(texts(factory)).containsExactly("outer");
    Transaction outer = transactions.suspend();
    factory.runInTransaction(manager -> manager.persist(Note.of(2, "inner")));
    assertThat(texts(factory)).containsExactly("inner");
    transactions.resume(outer);
    assertThatThrownBy(() -> factory.runInTransaction(manager -> manager.find(Note.class, null)))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(transactions::commit).isInstanceOf(RollbackException.class);
    assertThat(texts(local)).containsExactly("inner");
  }

  @Test
  void aConflictRollsBackWithItsCause() throws Exception {
    local.runInTransaction(manager -> manager.persist(Note.of(1, "first")));
    transactions.begin();
    factory.createEntityManager().find(Note.class, 1L).text = "lost";
    local.runInTransaction(manager -> manager.find(Note.class, 1L).text = "won");
    assertThatThrownBy(transactions::commit)
        .isInstanceOf(RollbackException.class)
        .hasCauseInstanceOf(OptimisticLockException.class);
  }

  @Test
  void aFailureMarksTheTransaction() throws Exception {
    transactions.begin();
    EntityManager manager = factory.createEntityManager();
    manager.persist(Note.of(1, "same"));
    manager.persist(Note.of(2, "same"));
    assertThatThrownBy(manager::flush).isInstanceOf(PersistenceException.class);
    assertThat(transactions.getStatus()).isEqualTo(Status.STATUS_MARKED_ROLLBACK);
    transactions.rollback();
  }

  @ParameterizedTest
  @ValueSource(strings = {"free", "b"})
  void twoStoresCommitTogetherOrNotAtAll(String takenAfterTheFlush) throws Exception {
    EntityManagerFactory second = jta(otherStore);
    EntityManagerFactory rival = otherStore.jpa(Note.class);
    Note changedLate = Note.of(1, "early");
    transactions.begin();
    factory.createEntityManager().persist(changedLate);
    second.createEntityManager().persist(Note.of(1, "b"));
    transactions
        .getTransaction()
        .registerSynchronization(
            new Synchronization() {
              @Override
              public void beforeCompletion() {
                changedLate.text = "a";
                rival.runInTransaction(manager -> manager.persist(Note.of(2, takenAfterTheFlush)));
              }

              @Override
              public void afterCompletion(int status) {}
            });
    if (takenAfterTheFlush.equals("free")) {
      transactions.commit();
      assertThat(List.of(texts(factory), texts(second)))
          .containsExactly(List.of("a"), List.of("b", "free"));
    } else {
      assertThatThrownBy(transactions::commit).isInstanceOf(RollbackException.class);
      assertThat(List.of(texts(factory), texts(second))).containsExactly(List.of(), List.of("b"));
    }
  }

  @Test
  void aRollbackFromAnotherThreadFreesLocksAndDetachesObjects() throws Exception {
    transactions.begin();
    EntityManager manager = factory.createEntityManager();
    manager.find(Note.class, 1L, LockModeType.PESSIMISTIC_WRITE);
    Note note = Note.of(1, "timed out");
    manager.persist(note);
    Transaction transaction = transactions.suspend();
    assertThat(CompletableFuture.supplyAsync(() -> catchThrowable(transaction::rollback)).join())
        .isNull();
    local.runInTransaction(other -> other.persist(Note.of(1, "next")));
    assertThat(manager.contains(note)).isFalse();
    assertThat(texts(factory)).containsExactly("next");
  }

  @Test
  void theRetryHelperRepeatsOnlyWhatWasRolledBack() throws Exception {
    AtomicInteger attempts = new AtomicInteger();
    Consumer<EntityManager> work =
        manager -> manager.persist(Note.of(attempts.incrementAndGet(), "try " + attempts));
    try (FaultInjector faults = FaultInjector.on(Kindred.datastore(factory))) {
      faults.inject(Fault.conflict().times(2));
      Kindred.retrying(factory).run(work);
      faults.inject(Fault.lostReply());
      assertThatThrownBy(() -> Kindred.retrying(factory).run(work))
          .isExactlyInstanceOf(PersistenceException.class);
    }
    assertThat(texts(factory)).containsExactly("try 3", "try 4");
    assertThatThrownBy(() -> Kindred.retrying(factory).isolation(Isolation.SERIALIZABLE).run(work))
        .hasMessageContaining("kindred.isolation");
    transactions.begin();
    assertThatThrownBy(() -> Kindred.retrying(factory).run(work)).hasMessageContaining("outside");
    transactions.rollback();
  }

  @Test
  void aUnitWithoutATransactionManagerSaysHowToGiveOne() {
    assertThatThrownBy(
            () -> units.jpa(Map.of("jakarta.persistence.transactionType", "JTA"), Note.class))
        .hasMessageContaining("kindred.transactionManager");
  }
}
