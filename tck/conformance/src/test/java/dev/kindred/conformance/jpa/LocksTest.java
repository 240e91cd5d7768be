package dev.kindred.conformance.jpa;

import static jakarta.persistence.LockModeType.PESSIMISTIC_FORCE_INCREMENT;
import static jakarta.persistence.LockModeType.PESSIMISTIC_READ;
import static jakarta.persistence.LockModeType.PESSIMISTIC_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.LockModeType;
import jakarta.persistence.LockTimeoutException;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.PessimisticLockException;
import jakarta.persistence.PessimisticLockScope;
import jakarta.persistence.RollbackException;
import jakarta.persistence.Timeout;
import jakarta.persistence.TransactionRequiredException;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocksTest {
  private static final String TIMEOUT = PersistenceConfiguration.LOCK_TIMEOUT;

  @Entity
  static class Account {
    @Id long id;
    long balance;

    @OneToMany(cascade = CascadeType.ALL)
    List<Job> jobs = new ArrayList<>();
  }

  @Entity
  static class Job {
    @Id long id;
    @Version int version;
    int runs;
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Account.class, Job.class);

  @BeforeEach
  void store() {
    factory.runInTransaction(
        manager -> {
          for (long id = 1; id <= 2; id++) {
            Account account = new Account();
            account.id = id;
            for (long number = 0; number < 20; number++) {
              Job job = new Job();
              job.id = (id - 1) * 20 + number + 1;
              account.jobs.add(job);
            }
            manager.persist(account);
          }
        });
  }

  private EntityManager begun() {
    EntityManager manager = factory.createEntityManager();
    manager.getTransaction().begin();
    return manager;
  }

  private EntityManager impatient() {
    EntityManager manager = begun();
    manager.setProperty(TIMEOUT, "0");
    return manager;
  }

  private long balance() {
    return factory.callInTransaction(manager -> manager.find(Account.class, 1L).balance);
  }

  private static void inThreads(int threads, int times, IntConsumer work) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      IntStream.range(0, threads * times)
          .mapToObj(i -> CompletableFuture.runAsync(() -> work.accept(i), pool))
          .toList()
          .forEach(CompletableFuture::join);
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void everyWayOfLockingWaitsAndThenSeesTheLatestState() {
    List<Consumer<EntityManager>> ways =
        List.of(
            manager -> manager.find(Account.class, 1L, PESSIMISTIC_WRITE).balance++,
            manager ->
                manager
                    .createQuery("from Account where id = 1", Account.class)
                    .setLockMode(PESSIMISTIC_WRITE)
                    .getSingleResult()
                    .balance++,
            manager ->
                manager
                    .createQuery("update Account set balance = balance + 1 where id = 1")
                    .executeUpdate(),
            manager -> {
              Account account = manager.find(Account.class, 1L);
              manager.lock(account, PESSIMISTIC_WRITE);
              account.balance++;
            },
            manager -> {
              Account account = manager.find(Account.class, 1L);
              manager.refresh(account, PESSIMISTIC_WRITE);
              account.balance++;
            },
            manager -> {
              long balance =
                  manager
                      .createQuery("select balance from Account where id = 1", Long.class)
                      .setLockMode(PESSIMISTIC_WRITE)
                      .getSingleResult();
              manager.find(Account.class, 1L).balance = balance + 1;
            });
    inThreads(8, 150, i -> factory.runInTransaction(ways.get(i % ways.size())));
    assertThat(balance()).isEqualTo(1200);
  }

  @Test
  void aLockerNeverLosesToAWriterWithoutLocks() {
    AtomicInteger applied = new AtomicInteger();
    inThreads(
        4,
        400,
        i -> {
          Throwable failure =
              catchThrowable(
                  () ->
                      factory.runInTransaction(
                          manager ->
                              manager.find(
                                      Account.class,
                                      1L,
                                      i % 8 == 0 ? PESSIMISTIC_WRITE : LockModeType.NONE)
                                  .balance++));
          if (failure == null) {
            applied.incrementAndGet();
          } else {
            assertThat(i % 8).isNotZero();
            assertThat(failure).hasCauseInstanceOf(OptimisticLockException.class);
          }
        });
    assertThat(balance()).isEqualTo(applied.get());
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, -2})
  void workersTakeEachJobOfAQueueOnce(int timeout) {
    inThreads(
        4,
        10,
        i ->
            factory.runInTransaction(
                manager ->
                    manager
                        .createQuery("from Job where runs = 0 order by id", Job.class)
                        .setLockMode(PESSIMISTIC_WRITE)
                        .setHint(TIMEOUT, timeout)
                        .setMaxResults(1)
                        .getSingleResult()
                        .runs++));
    assertThat(begun().createQuery("select runs from Job", Integer.class).getResultList())
        .hasSize(40)
        .containsOnly(1);
  }

  @Test
  void aTimeoutLeavesTheTransactionUsableAndItsEndFreesTheLock() {
    EntityManager holder = begun();
    Job job = holder.find(Job.class, 1L, PESSIMISTIC_WRITE);
    assertThat(holder.getLockMode(job)).isEqualTo(PESSIMISTIC_WRITE);
    EntityManager other = begun();
    assertThatThrownBy(() -> other.find(Job.class, 1L, PESSIMISTIC_READ, Timeout.ms(5)))
        .isInstanceOf(LockTimeoutException.class)
        .hasMessageContaining("/Job:1");
    assertThatThrownBy(() -> impatient().createQuery("delete from Job").executeUpdate())
        .isInstanceOf(LockTimeoutException.class);
    assertThat(
            other
                .createQuery("from Job order by id", Job.class)
                .setLockMode(PESSIMISTIC_WRITE)
                .setHint(TIMEOUT, -2)
                .setMaxResults(2)
                .getResultStream())
        .extracting(found -> found.id)
        .containsExactly(2L, 3L);
    assertThat(other.find(Job.class, 1L)).isNotNull();
    holder.getTransaction().rollback();
    other.find(Job.class, 1L, PESSIMISTIC_WRITE, Map.of(TIMEOUT, 0)).runs++;
    other.getTransaction().commit();
  }

  @Test
  void readersShareALockThatHoldsBackEveryCommit() {
    EntityManager reader = begun();
    reader.find(Account.class, 1L, PESSIMISTIC_READ);
    EntityManager writer = impatient();
    writer.find(Account.class, 1L, PESSIMISTIC_READ).balance++;
    assertThatThrownBy(writer.getTransaction()::commit)
        .isInstanceOf(RollbackException.class)
        .hasCauseInstanceOf(PessimisticLockException.class);
    EntityManager remover = impatient();
    remover.remove(remover.find(Account.class, 1L));
    assertThatThrownBy(remover.getTransaction()::commit)
        .hasCauseInstanceOf(PessimisticLockException.class);
    factory.runInTransaction(manager -> manager.find(Account.class, 2L).balance++);
    reader.getTransaction().commit();
    assertThat(balance()).isZero();
  }

  @Test
  void oneOfTwoDeadlockedTransactionsIsToldToEnd() {
    CyclicBarrier bothHold = new CyclicBarrier(2);
    List<Throwable> failures = new CopyOnWriteArrayList<>();
    inThreads(
        2,
        1,
        i ->
            failures.add(
                catchThrowable(
                    () ->
                        factory.runInTransaction(
                            manager -> {
                              manager.find(Account.class, 1L + i, PESSIMISTIC_WRITE).balance++;
                              assertThat(catchThrowable(bothHold::await)).isNull();
                              manager.find(Account.class, 2L - i, PESSIMISTIC_WRITE).balance++;
                            }))));
    assertThat(failures)
        .filteredOn(Objects::nonNull)
        .singleElement()
        .isInstanceOf(PessimisticLockException.class);
    assertThat(balance()).isEqualTo(1);
  }

  @Test
  void lockingAStaleObjectFailsIfItHasAVersionOrChanges() {
    EntityManager versioned = begun();
    EntityManager changed = begun();
    Job job = versioned.find(Job.class, 1L);
    Account account = changed.find(Account.class, 1L);
    account.balance = 7;
    factory.runInTransaction(
        manager -> manager.find(Account.class, 1L).balance = ++manager.find(Job.class, 1L).runs);
    assertThatThrownBy(() -> versioned.lock(job, PESSIMISTIC_WRITE))
        .isInstanceOf(OptimisticLockException.class);
    assertThatThrownBy(() -> changed.lock(account, PESSIMISTIC_WRITE))
        .isInstanceOf(OptimisticLockException.class);
  }

  @Test
  void catchingUpKeepsChangesToCollections() {
    EntityManager manager = begun();
    Account account = manager.find(Account.class, 1L);
    List<Job> jobs = account.jobs;
    factory.runInTransaction(other -> other.find(Account.class, 1L).balance = 5);
    manager.lock(account, PESSIMISTIC_WRITE);
    jobs.add(new Job());
    manager.getTransaction().commit();
    assertThat(account.balance).isEqualTo(5);
    assertThat(begun().find(Account.class, 1L).jobs).hasSize(21);
  }

  @Test
  void aForcedIncrementRaisesTheVersionOnce() {
    factory.runInTransaction(
        manager ->
            manager.lock(
                manager.find(Job.class, 1L, PESSIMISTIC_FORCE_INCREMENT),
                PESSIMISTIC_FORCE_INCREMENT));
    factory.runInTransaction(
        manager ->
            manager
                .createQuery("from Job where id = 1")
                .setLockMode(LockModeType.WRITE)
                .getResultList());
    assertThat(begun().find(Job.class, 1L).version).isEqualTo(2);
    assertThatThrownBy(() -> begun().find(Account.class, 1L, PESSIMISTIC_FORCE_INCREMENT))
        .hasMessageContaining("@Version");
  }

  @Test
  void aLockOnAMissingObjectLetsOneTransactionCreateIt() {
    inThreads(
        4,
        10,
        i ->
            factory.runInTransaction(
                manager -> {
                  if (manager.find(Job.class, 0L, PESSIMISTIC_WRITE) == null) {
                    manager.persist(new Job());
                  }
                  manager.find(Job.class, 0L).runs++;
                }));
    assertThat(begun().find(Job.class, 0L).runs).isEqualTo(40);
  }

  @Test
  void theExtendedScopeCoversOwnedMembersAndClosingAFactoryFreesItsLocks() {
    EntityManagerFactory second = units.jpa(Account.class, Job.class);
    EntityManager holder = second.createEntityManager();
    holder.getTransaction().begin();
    holder.find(Account.class, 1L, PESSIMISTIC_WRITE, PessimisticLockScope.EXTENDED);
    assertThatThrownBy(() -> impatient().find(Job.class, 1L, PESSIMISTIC_WRITE))
        .isInstanceOf(LockTimeoutException.class);
    second.close();
    assertThat(impatient().find(Job.class, 1L, PESSIMISTIC_WRITE)).isNotNull();
    assertThat(holder.isOpen()).isFalse();
  }

  @Test
  void misuseIsRefused() {
    assertThatThrownBy(() -> factory.createEntityManager().find(Job.class, 1L, PESSIMISTIC_READ))
        .isInstanceOf(TransactionRequiredException.class);
    assertThatThrownBy(() -> begun().find(Job.class, 1L, PESSIMISTIC_READ, Map.of(TIMEOUT, "soon")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(TIMEOUT);
    assertThatThrownBy(() -> begun().find(Job.class, 1L, PESSIMISTIC_READ, PESSIMISTIC_WRITE))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(
            () ->
                begun()
                    .createQuery("select count(j) from Job j")
                    .setLockMode(PESSIMISTIC_READ)
                    .getResultList())
        .hasMessageContaining("cannot be locked");
  }

  @Test
  void closingAManagerWhoseTransactionIsDoomedFreesItsLocks() {
    EntityManager holder = begun();
    holder.find(Account.class, 1L, PESSIMISTIC_WRITE).balance = 7;
    holder.flush();
    holder.getTransaction().setRollbackOnly();
    holder.close();
    assertThat(impatient().find(Account.class, 1L, PESSIMISTIC_WRITE).balance).isZero();
    holder.getTransaction().rollback();
  }

  @Test
  void aTransactionThatNobodyCanEndAnyMoreLosesItsLocks() {
    begun().find(Account.class, 1L, PESSIMISTIC_WRITE);
    System.gc();
    EntityManager next = begun();
    next.setProperty(TIMEOUT, "10000");
    assertThat(next.find(Account.class, 1L, PESSIMISTIC_WRITE)).isNotNull();
  }
}
