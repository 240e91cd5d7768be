package dev.kindred.conformance.jdo;

import static dev.kindred.conformance.Units.call;
import static dev.kindred.conformance.Units.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.kindred.conformance.Units;
import dev.kindred.jdo.KindredPersistenceManagerFactory;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.jdo.JDOException;
import javax.jdo.JDOHelper;
import javax.jdo.JDOOptimisticVerificationException;
import javax.jdo.JDOReadOnlyException;
import javax.jdo.JDOUnsupportedOptionException;
import javax.jdo.JDOUserException;
import javax.jdo.ObjectState;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.Persistent;
import javax.jdo.annotations.PrimaryKey;
import javax.jdo.annotations.Sequence;
import javax.jdo.annotations.SequenceStrategy;
import javax.naming.Referenceable;
import javax.naming.spi.NamingManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** JDO's optional features, and the options that switch them. */
class JdoOptionsTest {
  @PersistenceCapable(detachable = "true")
  @Sequence(name = "numbers", strategy = SequenceStrategy.NONCONTIGUOUS, initialValue = 100)
  static class Memo {
    @PrimaryKey long id;
    String text;
    int rank;
    Date due = new Date(0);

    @Persistent(defaultFetchGroup = "true")
    List<Memo> replies = new ArrayList<>();

    static Memo of(long id, String text) {
      Memo memo = new Memo();
      memo.id = id;
      memo.text = text;
      return memo;
    }
  }

  @PersistenceCapable
  @Sequence(name = "gapless", strategy = SequenceStrategy.CONTIGUOUS)
  static class Invoice {}

  @RegisterExtension final Units units = new Units();
  private final PersistenceManagerFactory factory = units.jdo();

  private void store(Memo... memos) {
    run(factory, manager -> manager.makePersistentAll(memos));
  }

  private List<String> texts() {
    return call(
        factory,
        manager ->
            List.copyOf(
                manager
                    .newQuery(Memo.class)
                    .result("text")
                    .orderBy("id")
                    .executeResultList(String.class)));
  }

  @Test
  void aFactoryTellsItsVendorAndOptionsButNoSettings() throws Exception {
    PersistenceManagerFactory named =
        units.jdo(
            Map.of(
                "javax.jdo.PersistenceManagerFactoryClass",
                KindredPersistenceManagerFactory.class.getName(),
                "javax.jdo.option.ConnectionPassword",
                "secret"));
    assertThat(named.getProperties())
        .containsOnlyKeys("VendorName", "VersionNumber")
        .containsValue("Kindred");
    assertThat(named.supportedOptions())
        .contains("javax.jdo.option.TransientTransactional")
        .doesNotContain("javax.jdo.query.SQL", "javax.jdo.option.GetJDBCConnection");
    Object rebuilt =
        NamingManager.getObjectInstance(((Referenceable) named).getReference(), null, null, null);
    run(
        (KindredPersistenceManagerFactory) rebuilt,
        manager -> manager.makePersistent(Memo.of(1, "by JNDI")));
    ((PersistenceManagerFactory) rebuilt).close();
    assertThat(texts()).containsExactly("by JNDI");
  }

  @Test
  void aReadOnlyFactoryReadsAndRefusesEveryWrite() {
    store(Memo.of(1, "kept"));
    PersistenceManagerFactory reader = units.jdo(Map.of("javax.jdo.option.ReadOnly", "true"));
    assertThatThrownBy(() -> run(reader, manager -> manager.makePersistent(Memo.of(2, "new"))))
        .isInstanceOf(JDOReadOnlyException.class);
    assertThatThrownBy(
            () -> run(reader, manager -> manager.getObjectById(Memo.class, 1L).text = "x"))
        .isInstanceOf(JDOReadOnlyException.class);
    assertThatThrownBy(
            () -> run(reader, manager -> manager.newQuery(Memo.class).deletePersistentAll()))
        .isInstanceOf(JDOReadOnlyException.class);
    assertThatThrownBy(() -> run(reader, manager -> manager.getSequence("numbers").next()))
        .isInstanceOf(JDOReadOnlyException.class);
    run(
        reader,
        manager -> assertThat(manager.getObjectById(Memo.class, 1L).text).isEqualTo("kept"));
  }

  @Test
  void aTransactionalTransientObjectRollsBackAndCanBePersisted() {
    Memo memo = Memo.of(1, "first");
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      manager.makeTransactional(memo);
      manager.currentTransaction().begin();
      memo.text = "second";
      assertThat(JDOHelper.getObjectState(memo)).isEqualTo(ObjectState.TRANSIENT_DIRTY);
      manager.currentTransaction().rollback();
      assertThat(memo.text).isEqualTo("first");
      assertThat(texts()).isEmpty();
      manager.makePersistent(memo);
    }
    assertThat(texts()).containsExactly("first");
  }

  @Test
  void closingAManagerRollsItsTransactionBack() {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      manager.currentTransaction().begin();
      manager.makePersistent(Memo.of(1, "dropped"));
    }
    assertThat(texts()).isEmpty();
  }

  @Test
  void withoutCopyOnAttachTheDetachedObjectsThemselvesAreAttached() {
    Memo first = Memo.of(1, "question");
    first.replies.add(Memo.of(2, "answer"));
    store(first);
    Memo detached =
        call(factory, manager -> manager.detachCopy(manager.getObjectById(Memo.class, 1L)));
    Memo reply = detached.replies.get(0);
    reply.text = "better answer";
    detached.replies.add(Memo.of(3, "another"));
    run(
        factory,
        manager -> {
          manager.setCopyOnAttach(false);
          manager.getObjectById(Memo.class, 2L);
          assertThatThrownBy(() -> manager.makePersistent(detached))
              .isInstanceOf(JDOUserException.class);
        });
    run(
        factory,
        manager -> {
          manager.setCopyOnAttach(false);
          assertThat(manager.makePersistent(detached)).isSameAs(detached);
          assertThat(manager.getObjectById(Memo.class, 2L)).isSameAs(reply);
        });
    assertThat(texts()).containsExactly("question", "better answer", "another");
  }

  @Test
  void aNewObjectThatNothingReachesAnyMoreIsNotStored() {
    Memo root = Memo.of(1, "root");
    List<Memo> replies =
        List.of(Memo.of(2, "dropped"), Memo.of(3, "moved"), Memo.of(4, "persisted"));
    replies.get(0).replies.add(Memo.of(5, "below the dropped"));
    root.replies.addAll(replies);
    run(
        factory,
        manager -> {
          manager.makePersistent(root);
          manager.makePersistent(replies.get(2)).replies.add(replies.get(1));
          root.replies.clear();
        });
    assertThat(texts()).containsExactly("root", "moved", "persisted");
    assertThat(JDOHelper.getObjectState(replies.get(0))).isEqualTo(ObjectState.TRANSIENT);
  }

  @Test
  void aConflictNamesEveryObjectThatFailed() {
    store(Memo.of(1, "a"), Memo.of(2, "b"), Memo.of(3, "c"));
    PersistenceManager late = factory.getPersistenceManager();
    late.currentTransaction().begin();
    List<Memo> all = List.copyOf(late.newQuery(Memo.class).orderBy("id").executeList());
    all.forEach(memo -> memo.rank++);
    run(
        factory,
        manager ->
            manager.newQuery(Memo.class, "id > 1").executeList().forEach(memo -> memo.rank--));
    assertThat(
            catchThrowableOfType(
                    JDOOptimisticVerificationException.class, late.currentTransaction()::commit)
                .getNestedExceptions())
        .extracting(failure -> ((JDOException) failure).getFailedObject())
        .containsExactlyInAnyOrder(all.get(1), all.get(2));
  }

  @Test
  void aDatastoreTransactionWritesEarlierChangesOverTheLatestState() {
    store(Memo.of(1, "old"));
    PersistenceManager manager =
        units.jdo(Map.of("datanucleus.transaction.nontx.atomic", "false")).getPersistenceManager();
    Memo memo = manager.getObjectById(Memo.class, 1L);
    memo.text = "mine";
    run(factory, other -> other.getObjectById(Memo.class, 1L).rank = 7);
    manager.currentTransaction().begin();
    manager.currentTransaction().commit();
    assertThat(List.<Object>of(memo.text, memo.rank)).containsExactly("mine", 7);
  }

  @Test
  void aChangeInsideAValueMakesItsHolderDirty() {
    store(Memo.of(1, "a"));
    run(
        factory,
        manager -> {
          Memo memo = manager.getObjectById(Memo.class, 1L);
          assertThat(JDOHelper.isDirty(memo)).isFalse();
          memo.due.setTime(5);
          assertThat(JDOHelper.getObjectState(memo)).isEqualTo(ObjectState.PERSISTENT_DIRTY);
        });
  }

  @Test
  void threadsShareAMultithreadedManager() {
    store(Memo.of(0, "root"));
    run(
        units.jdo(Map.of("javax.jdo.option.Multithreaded", "true")),
        manager ->
            IntStream.rangeClosed(1, 600)
                .parallel()
                .forEach(
                    id -> {
                      manager
                          .getObjectById(Memo.class, 0L)
                          .replies
                          .add(manager.makePersistent(Memo.of(id, "new")));
                      manager
                              .newQuery(Memo.class, "id == :id")
                              .setParameters(id)
                              .executeUnique()
                              .text =
                          "seen";
                    }));
    assertThat(texts()).hasSize(601).containsOnly("root", "seen");
    run(factory, manager -> assertThat(manager.getObjectById(Memo.class, 0L).replies).hasSize(600));
  }

  @Test
  void aSequenceCountsOnAcrossFactoriesAndAGaplessOneIsRefused() {
    for (long expected : new long[] {100, 101}) {
      run(
          units.jdo(),
          manager -> {
            manager.getExtent(Memo.class);
            assertThat(manager.getSequence("numbers").nextValue()).isEqualTo(expected);
          });
    }
    run(
        factory,
        manager -> {
          manager.getExtent(Invoice.class);
          assertThatThrownBy(() -> manager.getSequence("gapless"))
              .isInstanceOf(JDOUnsupportedOptionException.class);
        });
  }
}
