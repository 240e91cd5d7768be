package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Counter;
import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.ShardedCounter;
import dev.kindred.conformance.Units;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.Version;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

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
  static class PlainPoll {
    @Id long id;
    long votes;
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

  @Test
  void aPlainValueSurvivesBecomingACounter() {
    PlainPoll plain = new PlainPoll();
    plain.votes = 7;
    units.jpa(PlainPoll.class).runInTransaction(em -> em.persist(plain));
    EntityManagerFactory factory = units.jpa(Poll.class);
    change(factory, poll -> poll.votes++);
    change(factory, poll -> assertThat(poll.votes).isEqualTo(8));
    assertThatThrownBy(() -> units.jpa(PlainPoll.class))
        .hasMessageContaining("PlainPoll.votes is stored as a sharded counter");
  }
}
