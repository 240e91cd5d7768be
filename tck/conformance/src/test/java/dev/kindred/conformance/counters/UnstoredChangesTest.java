package dev.kindred.conformance.counters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Counter;
import dev.kindred.Kindred;
import dev.kindred.ShardedCounter;
import dev.kindred.conformance.Units;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A change to a counter counts exactly once, also if a first try to store it came to nothing. */
class UnstoredChangesTest {
  @Entity
  static class Poll {
    @Id long id;
    @ShardedCounter long votes;
    @ShardedCounter Counter views = Kindred.counter(0);

    Poll add(long amount) {
      votes += amount;
      views.add(amount);
      return this;
    }
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Poll.class);

  @BeforeEach
  void storeTen() {
    factory.runInTransaction(em -> em.persist(new Poll().add(10)));
  }

  private static Poll find(EntityManager em) {
    return em.find(Poll.class, 0L);
  }

  private Poll detached() {
    return factory.callInTransaction(UnstoredChangesTest::find);
  }

  private void merge(Poll poll) {
    factory.runInTransaction(em -> em.merge(poll));
  }

  private void assertTotals(long total) {
    Poll poll = detached();
    assertThat(List.of(poll.votes, poll.views.get())).containsOnly(total);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aMergeThatIsDroppedLeavesTheChangeForTheNext(boolean flushedFirst) {
    List<BiConsumer<EntityManager, Poll>> drops =
        List.of((em, merged) -> em.clear(), EntityManager::detach, EntityManager::refresh);
    long total = 10;
    for (BiConsumer<EntityManager, Poll> drop : drops) {
      Poll poll = detached().add(1);
      factory.runInTransaction(
          em -> {
            Poll merged = em.merge(poll);
            if (flushedFirst) {
              em.flush();
            }
            drop.accept(em, merged);
          });
      merge(poll);
      assertTotals(++total);
    }
  }

  @Test
  void aMergeOutsideATransactionCountsOnceWhicheverManagerStoresIt() {
    Poll poll = detached().add(1);
    try (EntityManager em = factory.createEntityManager()) {
      em.merge(poll);
    }
    try (EntityManager em = factory.createEntityManager()) {
      em.merge(poll);
      em.clear();
      merge(poll);
      em.getTransaction().begin();
      em.getTransaction().rollback();
    }
    merge(poll);
    assertTotals(11);

    try (EntityManager em = factory.createEntityManager()) {
      em.merge(poll.add(1));
      em.getTransaction().begin();
      em.getTransaction().commit();
    }
    merge(poll);
    assertTotals(12);
  }

  @Test
  void aRollbackKeepsWhatWasAddedToTheDetachedObjectSinceItsMerge() {
    Poll poll = detached().add(1);
    try (EntityManager em = factory.createEntityManager()) {
      em.getTransaction().begin();
      em.merge(poll);
      poll.add(2);
      em.getTransaction().rollback();
    }
    merge(poll);
    assertTotals(13);
  }

  @Test
  void theAddsOfOthersThatARefreshBringsInAreNoChangeAfterARollback() {
    try (EntityManager em = factory.createEntityManager()) {
      em.getTransaction().begin();
      Poll poll = find(em);
      poll.votes++;
      em.flush();
      merge(detached().add(5));
      em.refresh(poll);
      em.getTransaction().rollback();
      merge(poll);
    }
    assertThat(detached().votes).isEqualTo(16);
  }

  @Test
  void anObjectWhoseRemovalIsRolledBackMergesLikeAnyOther() {
    Poll poll;
    try (EntityManager em = factory.createEntityManager()) {
      em.getTransaction().begin();
      poll = find(em);
      em.remove(poll);
      em.flush();
      em.getTransaction().rollback();
    }
    merge(detached().add(5));
    merge(poll.add(1));
    assertTotals(16);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anObjectThatIsRemovedAndPersistedAgainKeepsItsChange(boolean flushedFirst) {
    factory.runInTransaction(
        em -> {
          Poll poll = find(em).add(1);
          if (flushedFirst) {
            em.flush();
          }
          em.remove(poll);
          em.flush();
          em.persist(poll);
        });
    assertTotals(11);
  }
}
