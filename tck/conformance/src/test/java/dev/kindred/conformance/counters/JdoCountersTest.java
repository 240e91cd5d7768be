package dev.kindred.conformance.counters;

import static dev.kindred.conformance.Units.call;
import static dev.kindred.conformance.Units.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Counter;
import dev.kindred.Kindred;
import dev.kindred.ShardedCounter;
import dev.kindred.conformance.Units;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.jdo.JDOException;
import javax.jdo.JDOHelper;
import javax.jdo.JDOOptimisticVerificationException;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.PrimaryKey;
import javax.jdo.annotations.Version;
import javax.jdo.annotations.VersionStrategy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(booleans = {false, true})
class JdoCountersTest {
  @PersistenceCapable(detachable = "true")
  @Version(strategy = VersionStrategy.VERSION_NUMBER)
  static class Poll implements Serializable {
    @PrimaryKey long id = 1;
    @ShardedCounter int votes;
    @ShardedCounter Counter views = Kindred.counter(0);

    void add(int amount) {
      votes += amount;
      views.add(amount);
    }

    List<Long> totals() {
      return List.of((long) votes, views.get());
    }
  }

  @RegisterExtension final Units units = new Units();

  /** Whether transactions are optimistic and objects keep their values after them. */
  @Parameter boolean optimistic;

  private PersistenceManagerFactory factory;

  private PersistenceManagerFactory open(String isolation) {
    return units.jdo(
        Map.of(
            "kindred.isolation", isolation,
            "javax.jdo.option.Optimistic", "" + optimistic,
            "javax.jdo.option.RetainValues", "" + optimistic,
            "javax.jdo.option.RestoreValues", "" + optimistic));
  }

  @BeforeEach
  void createPoll() {
    factory = open("read-committed");
    Poll poll = new Poll();
    poll.add(5);
    run(factory, manager -> manager.makePersistent(poll));
  }

  private static Poll find(PersistenceManager manager) {
    return manager.getObjectById(Poll.class, 1L);
  }

  private void change(Consumer<Poll> change) {
    run(factory, manager -> change.accept(find(manager)));
  }

  private void assertTotals(long total) {
    change(poll -> assertThat(poll.totals()).containsOnly(total));
  }

  @ParameterizedTest
  @ValueSource(strings = {"read-committed", "serializable", "entity-group"})
  void fiftyOpenTransactionsReadAndAddWithoutAConflict(String isolation) {
    List<PersistenceManager> open =
        Stream.generate(open(isolation)::getPersistenceManager).limit(50).toList();
    for (PersistenceManager manager : open) {
      manager.currentTransaction().begin();
      assertThat(find(manager).totals()).containsOnly(5L);
      find(manager).add(1);
    }
    open.parallelStream().forEach(manager -> manager.currentTransaction().commit());
    open.forEach(PersistenceManager::close);
    assertTotals(55);
    change(poll -> assertThat(JDOHelper.getVersion(poll)).isEqualTo(1L));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void rollbackRestoresTheObjectAndLaterChangesCount(boolean flushed) {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      manager.currentTransaction().begin();
      Poll poll = find(manager);
      poll.add(1);
      if (flushed) {
        manager.flush();
      }
      assertThat(poll.totals()).containsOnly(6L);
      manager.currentTransaction().rollback();
      for (long total = 5; total < 8; total++) {
        manager.currentTransaction().begin();
        assertThat(poll.totals()).containsOnly(total);
        poll.add(1);
        manager.currentTransaction().commit();
      }
    }
    assertTotals(8);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anObjectWhoseDeletionIsRolledBackIsStoredAgain(boolean replaced) {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      manager.currentTransaction().begin();
      Poll poll = find(manager);
      poll.add(1);
      manager.deletePersistent(poll);
      if (replaced) {
        manager.makePersistent(new Poll());
      }
      manager.flush();
      manager.currentTransaction().rollback();
      manager.currentTransaction().begin();
      assertThat(find(manager)).isSameAs(poll);
      assertThat(poll.totals()).containsOnly(5L);
      poll.add(1);
      manager.currentTransaction().commit();
    }
    assertTotals(6);
  }

  @Test
  void aLaterQueryShowsWhatOthersHaveAdded() {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      for (long total = 5; total < 8; total++) {
        manager.currentTransaction().begin();
        assertThat(manager.newQuery(Poll.class).executeList().get(0).totals()).containsOnly(total);
        manager.currentTransaction().commit();
        change(poll -> poll.add(1));
      }
    }
  }

  @Test
  void aChangeOutsideATransactionIsADelta() {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      manager.currentTransaction().setNontransactionalWrite(true);
      Poll poll = find(manager);
      poll.totals();
      change(other -> other.add(10));
      poll.add(1);
      poll.add(1);
    }
    assertTotals(17);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void attachingAppliesTheChangeSinceDetachOnce(boolean inPlace) {
    Poll detached =
        Units.serialized(
            call(
                factory,
                manager -> {
                  manager.setDetachAllOnCommit(inPlace);
                  Poll poll = find(manager);
                  poll.add(5);
                  return inPlace ? poll : manager.detachCopy(poll);
                }));
    detached.add(1);
    assertThat(detached.totals()).containsOnly(11L);
    change(poll -> poll.add(5));
    run(factory, manager -> manager.makePersistent(detached));
    run(factory, manager -> manager.makePersistent(detached));
    assertTotals(16);
  }

  @Test
  void aChangeForARemovedOwnerMissesTheNextOne() {
    Runnable recreate =
        () -> {
          run(factory, manager -> manager.deletePersistent(find(manager)));
          run(factory, manager -> manager.makePersistent(new Poll()));
        };
    for (Consumer<Poll> add :
        List.<Consumer<Poll>>of(poll -> poll.votes++, poll -> poll.views.add(1))) {
      Poll detached = call(factory, manager -> manager.detachCopy(find(manager)));
      assertThatThrownBy(() -> change(add.andThen(poll -> recreate.run())))
          .isInstanceOf(JDOOptimisticVerificationException.class);
      add.accept(detached);
      assertThatThrownBy(() -> run(factory, manager -> manager.makePersistent(detached)))
          .isInstanceOf(JDOOptimisticVerificationException.class);
      assertTotals(0);
    }
  }

  @Test
  void twoResetsConflictAndAnOverflowNamesTheField() {
    for (Consumer<Poll> reset :
        List.<Consumer<Poll>>of(poll -> poll.votes = 0, poll -> poll.views.set(0))) {
      assertThatThrownBy(() -> change(reset.andThen(poll -> change(reset))))
          .isInstanceOf(JDOOptimisticVerificationException.class);
    }
    change(poll -> poll.add(Integer.MAX_VALUE));
    assertThatThrownBy(() -> change(poll -> poll.add(1)))
        .isInstanceOf(JDOException.class)
        .hasMessageContainingAll("Poll.votes", "overflow");
    assertTotals(Integer.MAX_VALUE);
  }
}
