package dev.kindred.conformance.counters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Counter;
import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.ShardedCounter;
import dev.kindred.conformance.Units;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.DatastoreCounter;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.LockModeType;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.Version;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CounterFieldsTest {
  @Entity
  static class Poll implements Serializable {
    @Id long id;
    String question;

    @ShardedCounter(shards = 4)
    long votes;

    @ShardedCounter Counter views = Kindred.counter(0);
    @Version int version;
  }

  @Entity(name = "Poll")
  static class WiderPoll {
    @Id long id;

    @ShardedCounter(shards = 32)
    long votes;
  }

  @Entity
  static class Page {
    @Id long id;
    String title;
    @ShardedCounter int hits;
    @ShardedCounter Long likes;
  }

  @Entity
  static class CountedVersion {
    @Id long id;
    @Version @ShardedCounter long count;
  }

  @Entity
  static class UniqueCount {
    @Id long id;

    @Column(unique = true)
    @ShardedCounter
    long count;
  }

  @Entity
  static class NegativeCache {
    @Id long id;

    @ShardedCounter(cacheSeconds = -1)
    long count;
  }

  @RegisterExtension final Units units = new Units();

  private EntityManagerFactory withPoll(long votes) {
    EntityManagerFactory factory = units.jpa(Poll.class);
    Poll poll = new Poll();
    poll.votes = votes;
    poll.views.add(votes);
    factory.runInTransaction(em -> em.persist(poll));
    return factory;
  }

  private static void change(EntityManagerFactory factory, Consumer<Poll> change) {
    factory.runInTransaction(em -> change.accept(em.find(Poll.class, 0L)));
  }

  private static void assertTotals(EntityManagerFactory factory, long total) {
    change(factory, poll -> assertThat(List.of(poll.votes, poll.views.get())).containsOnly(total));
  }

  private static void add(Poll poll, long amount) {
    poll.votes += amount;
    poll.views.add(amount);
  }

  @Test
  void eightThreadsGetTheExactTotalWithNoConflict() throws Exception {
    EntityManagerFactory factory = withPoll(0);
    ExecutorService threads = Executors.newFixedThreadPool(8);
    Callable<Object> voter =
        Executors.callable(
            () -> IntStream.range(0, 500).forEach(i -> change(factory, poll -> add(poll, 1))));
    for (Future<Object> done : threads.invokeAll(Collections.nCopies(8, voter))) {
      done.get();
    }
    threads.shutdown();
    assertTotals(factory, 4000);
    change(factory, poll -> assertThat(poll.version).isZero());
  }

  @Test
  void theOwnerDoesNotHoldTheTotal() {
    assertThat(Kindred.datastore(withPoll(5)).get(Key.of("Poll", 0)).properties())
        .doesNotContainKeys("votes", "views");
  }

  @Test
  void aTransactionSeesItsOwnChangeAndRollbackDropsIt() {
    EntityManagerFactory factory = withPoll(5);
    try (EntityManager em = factory.createEntityManager()) {
      em.getTransaction().begin();
      Poll poll = em.find(Poll.class, 0L);
      add(poll, 1);
      assertThat(poll.views.get()).isEqualTo(6);
      em.flush();
      assertThat(poll.views.get()).isEqualTo(6);
      em.getTransaction().rollback();
      assertThat(poll.views.get()).isEqualTo(5);
    }
    assertTotals(factory, 5);
  }

  @Test
  void twoConcurrentResetsConflict() {
    EntityManagerFactory factory = withPoll(100);
    List<Consumer<Poll>> resets = List.of(poll -> poll.votes = 0, poll -> poll.views.set(0));
    for (Consumer<Poll> reset : resets) {
      assertThatThrownBy(() -> change(factory, reset.andThen(poll -> change(factory, reset))))
          .hasCauseInstanceOf(OptimisticLockException.class);
    }
    assertTotals(factory, 0);
  }

  @Test
  void mergeAppliesTheChangeSinceDetachOnce() {
    EntityManagerFactory factory = withPoll(10);
    Poll detached = Units.serialized(factory.callInTransaction(em -> em.find(Poll.class, 0L)));
    add(detached, 1);
    change(factory, poll -> add(poll, 5));
    factory.runInTransaction(em -> em.merge(detached));
    factory.runInTransaction(em -> em.merge(detached));
    assertTotals(factory, 16);
  }

  @Test
  void mergeOfAnObjectWithoutABaselineLeavesTheCounterAloneOrFails() {
    EntityManagerFactory factory = withPoll(10);
    Poll form = new Poll();
    factory.runInTransaction(em -> em.merge(form));
    assertTotals(factory, 10);
    form.votes = 3;
    assertThatThrownBy(() -> factory.runInTransaction(em -> em.merge(form)))
        .hasMessageContaining("Poll.votes");
  }

  @Test
  void aRecreatedOwnerStartsAfresh() {
    EntityManagerFactory factory = withPoll(10);
    factory.runInTransaction(
        em -> {
          em.remove(em.find(Poll.class, 0L));
          em.persist(new Poll());
        });
    assertTotals(factory, 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"read-committed", "serializable", "entity-group"})
  void fiftyOpenTransactionsReadAndAddWithoutAConflict(String isolation) {
    withPoll(0);
    EntityManagerFactory factory = units.jpa(Map.of("kindred.isolation", isolation), Poll.class);
    List<EntityManager> open = Stream.generate(factory::createEntityManager).limit(50).toList();
    for (EntityManager em : open) {
      em.getTransaction().begin();
      Poll poll = em.createQuery("from Poll where votes = 0", Poll.class).getSingleResult();
      assertThat(poll.views.get()).isZero();
      add(poll, 1);
      em.createQuery("update Poll set votes = votes + 1, views = views + 1").executeUpdate();
    }
    open.parallelStream().forEach(em -> em.getTransaction().commit());
    open.forEach(EntityManager::close);
    assertTotals(factory, 100);
  }

  private static void recreate(EntityManagerFactory factory) {
    factory.runInTransaction(em -> em.remove(em.find(Poll.class, 0L)));
    factory.runInTransaction(em -> em.persist(new Poll()));
  }

  static Stream<Consumer<Poll>> changes() {
    return Stream.of(
        poll -> poll.votes++,
        poll -> poll.votes--,
        poll -> poll.views.add(1),
        poll -> poll.views.set(4));
  }

  @ParameterizedTest
  @MethodSource("changes")
  void aChangeForARemovedOwnerMissesTheNextOne(Consumer<Poll> change) {
    EntityManagerFactory factory = withPoll(0);
    Poll detached = Units.serialized(factory.callInTransaction(em -> em.find(Poll.class, 0L)));
    assertThatThrownBy(() -> change(factory, change.andThen(poll -> recreate(factory))))
        .hasCauseInstanceOf(OptimisticLockException.class);
    factory.runInTransaction(em -> em.merge(detached));
    change.accept(detached);
    assertThatThrownBy(() -> factory.runInTransaction(em -> em.merge(detached)))
        .isInstanceOf(OptimisticLockException.class)
        .hasMessageContaining("has been removed");
    assertTotals(factory, 0);
  }

  @Test
  void aLockDoesNotCarryAChangeOverToTheNextOwner() {
    EntityManagerFactory factory = withPoll(0);
    assertThatThrownBy(
            () ->
                factory.runInTransaction(
                    em -> {
                      Poll poll = em.find(Poll.class, 0L);
                      add(poll, 1);
                      recreate(factory);
                      em.lock(poll, LockModeType.PESSIMISTIC_WRITE);
                    }))
        .isInstanceOf(OptimisticLockException.class);
    assertTotals(factory, 0);
  }

  @Test
  void mergeOfARemovedObjectStoresItsValuesOnce() {
    EntityManagerFactory factory = withPoll(10);
    Poll detached = Units.serialized(factory.callInTransaction(em -> em.find(Poll.class, 0L)));
    add(detached, 1);
    factory.runInTransaction(em -> em.remove(em.find(Poll.class, 0L)));
    factory.callInTransaction(em -> List.of(em.merge(detached), em.merge(detached)));
    factory.runInTransaction(em -> em.merge(detached));
    assertTotals(factory, 11);
  }

  @Test
  void workThatWasRolledBackCanBeRepeatedOnTheSameObjects() {
    EntityManagerFactory factory = units.jpa(Poll.class);
    Poll poll = new Poll();
    add(poll, 5);
    Consumer<Consumer<EntityManager>> twice =
        work -> {
          try (EntityManager em = factory.createEntityManager()) {
            em.getTransaction().begin();
            work.accept(em);
            em.flush();
            em.getTransaction().rollback();
          }
          factory.runInTransaction(work);
        };
    twice.accept(em -> em.persist(poll));
    assertTotals(factory, 5);
    add(poll, 1);
    twice.accept(em -> List.of(em.merge(poll), em.merge(poll)));
    assertTotals(factory, 6);
  }

  @Test
  void aDetachedResetIsCheckedAgainstTheTotalThatItSaw() {
    EntityManagerFactory factory = withPoll(10);
    for (Consumer<Poll> reset : List.<Consumer<Poll>>of(p -> p.votes = 0, p -> p.views.set(0))) {
      Poll detached = factory.callInTransaction(em -> em.find(Poll.class, 0L));
      reset.accept(detached);
      change(factory, poll -> add(poll, 1));
      assertThatThrownBy(() -> factory.runInTransaction(em -> em.merge(detached)))
          .isInstanceOf(PersistenceException.class);
    }
    assertTotals(factory, 12);
    Poll current = factory.callInTransaction(em -> em.find(Poll.class, 0L));
    current.votes = 2;
    current.views.set(2);
    factory.runInTransaction(em -> em.merge(current));
    assertTotals(factory, 2);
  }

  @Test
  void aCounterThatWasNeverReadStillHasItsTotalOutsideTheManager() {
    EntityManagerFactory factory = withPoll(10);
    Poll detached = factory.callInTransaction(em -> em.find(Poll.class, 0L));
    Poll sent = factory.callInTransaction(em -> Units.serialized(em.find(Poll.class, 0L)));
    Poll late = factory.callInTransaction(em -> em.find(Poll.class, 0L));
    detached.views.add(1);
    assertThat(List.of(detached.views.get(), sent.views.get())).containsExactly(11L, 10L);
    factory.runInTransaction(
        em -> {
          Poll poll = em.find(Poll.class, 0L);
          em.remove(poll);
          em.flush();
          em.persist(poll);
        });
    assertTotals(factory, 10);
    factory.close();
    assertThatThrownBy(late.views::get).hasMessageContaining("Poll.views");
  }

  @Test
  void refreshReadsTheTotalsAndDropsChanges() {
    EntityManagerFactory factory = withPoll(5);
    factory.runInTransaction(
        em -> {
          Poll poll = em.find(Poll.class, 0L);
          add(poll, 100);
          change(factory, other -> add(other, 1));
          em.refresh(poll);
          assertThat(List.of(poll.votes, poll.views.get())).containsOnly(6L);
        });
    assertTotals(factory, 6);
  }

  @Test
  void theShardsGrowByAnnotationAndByCall() {
    EntityManagerFactory factory = withPoll(5);
    DatastoreCounter votes = Kindred.datastore(factory).counter(Key.of("Poll", 0), "votes");
    assertThat(votes.shardValues()).containsExactly(5L, 0L, 0L, 0L);
    units.jpa(WiderPoll.class).runInTransaction(em -> em.find(WiderPoll.class, 0L).votes++);
    assertThat(votes.shardCount()).isEqualTo(32);
    votes.growTo(40);
    change(factory, poll -> poll.views.add(1));
    assertThat(votes.shardCount()).isEqualTo(40);
    assertTotals(factory, 6);
  }

  @Test
  void anIntStopsAtItsEndHoweverItIsRaised() {
    EntityManagerFactory factory = units.jpa(Page.class);
    Page page = new Page();
    page.hits = Integer.MAX_VALUE - 1;
    factory.runInTransaction(em -> em.persist(page));
    page.hits++;
    Runnable raise = () -> factory.runInTransaction(em -> em.find(Page.class, 0L).hits++);
    List<Runnable> overflows =
        List.of(
            () ->
                factory.runInTransaction(
                    em -> {
                      em.find(Page.class, 0L).hits++;
                      raise.run();
                    }),
            raise,
            () -> factory.runInTransaction(em -> em.merge(page)),
            () ->
                factory.runInTransaction(
                    em -> em.createQuery("update Page set hits = hits + 1").executeUpdate()),
            () -> Kindred.datastore(factory).counter(Key.of("Page", 0), "hits").add(1));
    for (Runnable overflow : overflows) {
      assertThatThrownBy(overflow::run)
          .isInstanceOfAny(PersistenceException.class, ConstraintViolationException.class)
          .hasMessageContainingAll("Page.hits", "overflow");
    }
    Page stored = factory.callInTransaction(em -> em.find(Page.class, 0L));
    assertThat(stored.hits).isEqualTo(Integer.MAX_VALUE);
    assertThat(stored.likes).isZero();
  }

  @ParameterizedTest
  @ValueSource(classes = {CountedVersion.class, UniqueCount.class, NegativeCache.class})
  void aCounterThatCannotWorkIsRefusedByName(Class<?> type) {
    assertThatThrownBy(() -> units.jpa(type)).hasMessageContaining(type.getSimpleName() + ".count");
  }

  @Test
  void aLongStopsAtItsEnd() {
    EntityManagerFactory factory = withPoll(Long.MAX_VALUE);
    assertThatThrownBy(() -> change(factory, poll -> poll.votes++))
        .hasMessageContainingAll("Poll.votes", "overflow");
    assertThatThrownBy(() -> change(factory, poll -> poll.views.add(1)))
        .hasMessageContainingAll("Poll.views", "overflow");
    assertThatThrownBy(
            () ->
                change(
                    factory,
                    poll -> {
                      poll.views.add(1);
                      poll.views.get();
                    }))
        .isInstanceOf(PersistenceException.class)
        .hasMessageContainingAll("Poll.views", "overflow");
    assertTotals(factory, Long.MAX_VALUE);
  }
}
