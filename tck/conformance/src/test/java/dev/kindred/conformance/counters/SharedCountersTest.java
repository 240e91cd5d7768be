package dev.kindred.conformance.counters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Counter;
import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.ShardedCounter;
import dev.kindred.conformance.Units;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.DatastoreCounter;
import dev.kindred.datastore.OutcomeUnknownException;
import dev.kindred.datastore.Transaction;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.OptimisticLockException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Cached totals and growth, where several processes write the same counters. */
class SharedCountersTest {
  private static final Duration HOUR = Duration.ofHours(1);

  @Entity
  static class Video {
    @Id long id;

    @ShardedCounter(cacheSeconds = 3600)
    long plays;

    @ShardedCounter(cacheSeconds = 3600)
    Counter likes;
  }

  @Order(1)
  @RegisterExtension
  final Cluster cluster = new Cluster();

  @Order(2)
  @RegisterExtension
  final Units units = new Units();

  private static void inParallel(int threads, IntConsumer task) {
    IntStream.range(0, threads)
        .mapToObj(
            n -> CompletableFuture.runAsync(() -> task.accept(n), job -> new Thread(job).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  @Test
  void contentionBetweenProcessesGrowsTheShardsAndLosesNothing() {
    List<Datastore> processes = IntStream.range(0, 4).mapToObj(n -> cluster.newProcess()).toList();
    cluster.beforeCommit = () -> LockSupport.parkNanos(200_000);
    inParallel(
        8,
        thread -> {
          for (int i = 0; i < 250; i++) {
            Transaction transaction = processes.get(thread % 4).begin();
            transaction.counter("hits", 1).add(1);
            transaction.commit();
          }
        });
    assertThat(processes.get(0).counter("hits").get()).isEqualTo(2000);
    assertThat(processes.get(0).counter("hits").shardCount()).isBetween(4, 256);
  }

  @Test
  void aCounterWithoutContentionKeepsItsShardsAndCostsOneBatch() {
    DatastoreCounter counter = cluster.newProcess().counter("hits", 2);
    IntStream.range(0, 300).forEach(i -> counter.add(1));
    cluster.reads.set(0);
    counter.add(1);
    assertThat(counter.get()).isEqualTo(301);
    assertThat(cluster.reads).hasValue(2);
    assertThat(counter.shardCount()).isEqualTo(2);
  }

  @Test
  void aCachedTotalHasTheChangesOfThisProcessAndThoseOfOthersOnceItIsOld() {
    Datastore here = cluster.newProcess();
    DatastoreCounter cached = here.counter("hits").cachedFor(HOUR);
    assertThat(cached.get()).isZero();
    cached.add(5);
    assertThat(cached.get()).isEqualTo(5);
    here.counter("hits").add(1);
    cached.growTo(30);
    cluster.reads.set(0);
    assertThat(cached.get()).isEqualTo(6);
    assertThat(cluster.reads).hasValue(0);

    try (Transaction dropped = here.begin()) {
      dropped.counter("hits").add(1);
      assertThat(dropped.counter("hits").cachedFor(HOUR).get()).isEqualTo(7);
    }
    cluster.newProcess().counter("hits").add(100);
    assertThat(cached.get()).isEqualTo(6);
    assertThat(here.counter("hits").get()).isEqualTo(106);
    assertThat(cached.cachedFor(Duration.ofNanos(1)).get()).isEqualTo(106);
    here.counter("hits").set(3);
    assertThat(cached.get()).isEqualTo(3);
  }

  @Test
  void anAddThatARefillHasSeenCountsOnce() {
    DatastoreCounter cached = cluster.newProcess().counter("hits").cachedFor(HOUR);
    cached.add(1);
    cluster.afterCommit = () -> cached.cachedFor(Duration.ofNanos(1)).get();
    cached.add(1);
    assertThat(cached.get()).isEqualTo(2);
  }

  @Test
  void anAddWhoseReplyIsLostIsNotMissedByTheCache() {
    DatastoreCounter cached = cluster.newProcess().counter("hits").cachedFor(HOUR);
    cached.add(1);
    cached.get();
    cluster.afterCommit =
        () -> {
          throw new OutcomeUnknownException("The reply was lost", null);
        };
    assertThatThrownBy(() -> cached.add(1)).isInstanceOf(OutcomeUnknownException.class);
    assertThat(cached.get()).isEqualTo(2);
  }

  @Test
  void tenThousandIncrementsAreExactWhileEntriesExpireAndAreEvicted() {
    Datastore datastore = cluster.newProcess();
    DatastoreCounter cached = datastore.counter("hits").cachedFor(HOUR);
    AtomicLong begun = new AtomicLong();
    AtomicLong done = new AtomicLong();
    AtomicInteger others = new AtomicInteger();
    inParallel(
        4,
        thread -> {
          for (int i = 0; i < 2500; i++) {
            begun.incrementAndGet();
            cached.add(1);
            long least = done.incrementAndGet();
            long total = (i % 16 == 0 ? cached.cachedFor(Duration.ofNanos(1)) : cached).get();
            assertThat(total).isBetween(least, begun.get());
            // Far more counters than the cache holds, each used over and over for a while.
            Counter other = datastore.counter("other " + others.getAndIncrement()).cachedFor(HOUR);
            IntStream.range(0, 16).forEach(use -> other.get());
          }
        });
    assertThat(List.of(cached.get(), datastore.counter("hits").get())).containsOnly(10_000L);
  }

  @Test
  void aStaleTotalIsNeverTheBasisOfANativeSet() {
    Datastore here = cluster.newProcess();
    here.counter("hits").add(10);
    here.counter("hits").cachedFor(HOUR).get();
    cluster.newProcess().counter("hits").add(5);
    List<Long> read = new ArrayList<>();
    here.transaction(
        transaction -> {
          Counter counter = transaction.counter("hits").cachedFor(HOUR);
          read.add(counter.get());
          counter.set(2 * counter.get());
          return null;
        });
    assertThat(read).containsExactly(10L, 15L);
    assertThat(here.counter("hits").get()).isEqualTo(30);
  }

  @Test
  void aStaleFieldIsAddedToButNeverStored() {
    EntityManagerFactory here = units.jpa(cluster.newUnit(), Video.class);
    here.runInTransaction(em -> em.persist(new Video()));
    List<String> fields = List.of("plays", "likes");
    Datastore elsewhere = cluster.newProcess();
    Consumer<Consumer<Video>> change =
        work -> here.runInTransaction(em -> work.accept(em.find(Video.class, 0L)));
    Consumer<Video> raise =
        video -> {
          video.plays += 10;
          video.likes.add(10);
          video.likes.get();
        };
    Runnable raiseElsewhere =
        () -> fields.forEach(field -> elsewhere.counter(Key.of("Video", 0), field).add(500));
    change.accept(raise);
    raiseElsewhere.run();
    change.accept(video -> assertThat(List.of(video.plays, video.likes.get())).containsOnly(10L));
    change.accept(raise);
    raiseElsewhere.run();
    long queried =
        here.callInTransaction(
            em -> em.createQuery("select plays from Video", Long.class).getSingleResult());
    assertThat(queried).isEqualTo(1020);

    List<Consumer<Video>> halvings =
        List.of(video -> video.plays /= 2, video -> video.likes.set(video.likes.get() / 2));
    for (Consumer<Video> halve : halvings) {
      assertThatThrownBy(() -> change.accept(halve))
          .hasCauseInstanceOf(OptimisticLockException.class);
      change.accept(halve);
    }
    for (String field : fields) {
      assertThat(elsewhere.counter(Key.of("Video", 0), field).get()).isEqualTo(510);
    }

    change.accept(raise);
    Kindred.datastore(here).delete(Key.of("Video", 0));
    here.runInTransaction(em -> em.persist(new Video()));
    change.accept(video -> assertThat(List.of(video.plays, video.likes.get())).containsOnly(0L));
  }
}
