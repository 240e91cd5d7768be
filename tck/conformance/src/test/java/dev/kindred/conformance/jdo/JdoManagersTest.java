package dev.kindred.conformance.jdo;

import static dev.kindred.conformance.Units.call;
import static dev.kindred.conformance.Units.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.jdo.Constants;
import javax.jdo.Extent;
import javax.jdo.FetchPlan;
import javax.jdo.JDODetachedFieldAccessException;
import javax.jdo.JDOFatalUserException;
import javax.jdo.JDOHelper;
import javax.jdo.JDOUserException;
import javax.jdo.ObjectState;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.Query;
import javax.jdo.Transaction;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.Persistent;
import javax.jdo.annotations.PrimaryKey;
import javax.jdo.listener.InstanceLifecycleEvent;
import javax.jdo.listener.LoadLifecycleListener;
import javax.jdo.listener.StoreLifecycleListener;
import org.datanucleus.api.jdo.JDOPersistenceManager;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each manager starts as its factory says, whatever other managers have done. */
class JdoManagersTest {
  @PersistenceCapable(detachable = "true")
  static class Page {
    @PrimaryKey long id;
    String title = "first";

    @Persistent(defaultFetchGroup = "false")
    String text = "long";
  }

  @RegisterExtension final Units units = new Units();
  private final PersistenceManagerFactory factory = units.jdo();

  @BeforeEach
  void storeAPage() {
    run(factory, manager -> manager.makePersistent(new Page()));
  }

  private static Page page(PersistenceManager manager) {
    return manager.getObjectById(Page.class, 0L);
  }

  private static List<Object> settings(PersistenceManager manager) {
    Transaction transaction = manager.currentTransaction();
    FetchPlan plan = manager.getFetchPlan();
    return List.of(
        manager.getDetachAllOnCommit(),
        manager.getMultithreaded(),
        manager.getDatastoreReadTimeoutMillis(),
        String.valueOf(manager.getProperties().get(Constants.PROPERTY_IGNORE_CACHE)),
        String.valueOf(manager.getUserObject()),
        transaction.getOptimistic(),
        transaction.getRetainValues(),
        transaction.getRestoreValues(),
        transaction.getNontransactionalRead(),
        transaction.getNontransactionalWrite(),
        transaction.getIsolationLevel(),
        String.valueOf(transaction.getSerializeRead()),
        plan.getGroups(),
        plan.getMaxFetchDepth());
  }

  @Test
  void whatAManagerSetsIsItsOwn() {
    PersistenceManager first = factory.getPersistenceManager();
    PersistenceManager beside = factory.getPersistenceManager();
    List<Object> initial = settings(first);
    List<Object> loaded = new ArrayList<>();
    first.addInstanceLifecycleListener((LoadLifecycleListener) loaded::add, Page.class);
    first.setDetachAllOnCommit(true);
    first.setMultithreaded(true);
    first.setDatastoreReadTimeoutMillis(70);
    first.setProperty(Constants.PROPERTY_IGNORE_CACHE, true);
    first.setUserObject("mine");
    Transaction transaction = first.currentTransaction();
    transaction.setOptimistic(true);
    transaction.setRetainValues(true);
    transaction.setRestoreValues(true);
    transaction.setNontransactionalRead(false);
    transaction.setNontransactionalWrite(false);
    transaction.setIsolationLevel(Constants.TX_SERIALIZABLE);
    transaction.setSerializeRead(true);
    first.getFetchPlan().addGroup(FetchPlan.ALL).setMaxFetchDepth(3);

    assertThat(settings(first))
        .zipSatisfy(initial, (now, before) -> assertThat(now).isNotEqualTo(before));
    assertThat(first.getProperties().keySet()).isEqualTo(beside.getProperties().keySet());
    assertThat(settings(beside)).isEqualTo(initial);
    first.close();
    PersistenceManager next = factory.getPersistenceManager();
    assertThat(settings(next)).isEqualTo(initial);
    Page copy = next.detachCopy(page(next));
    assertThatThrownBy(() -> copy.text.length())
        .isInstanceOf(JDODetachedFieldAccessException.class);
    assertThat(loaded).isEmpty();
  }

  @Test
  void whatAClosedManagerLeftDoesNotReachTheNext() {
    PersistenceManager closed = factory.getPersistenceManager();
    Transaction transaction = closed.currentTransaction();
    Query<Page> query = closed.newQuery(Page.class);
    Extent<Page> extent = closed.getExtent(Page.class);
    Page left = page(closed);
    closed.close();
    try (PersistenceManager next = factory.getPersistenceManager()) {
      next.currentTransaction().begin();
      assertThat(transaction.isActive()).isFalse();
      assertThatThrownBy(query::executeList).isInstanceOf(JDOFatalUserException.class);
      assertThatThrownBy(extent::iterator).isInstanceOf(JDOFatalUserException.class);
      left.title = "changed";
      next.currentTransaction().commit();
      assertThat(JDOHelper.getObjectState(left)).isEqualTo(ObjectState.TRANSIENT);
      assertThat(page(next).title).isEqualTo("first");
    }
  }

  static Stream<Consumer<FetchPlan>> waysToFetchEverything() {
    return Stream.of(
        plan -> plan.addGroup(FetchPlan.ALL),
        plan -> plan.setGroup(FetchPlan.ALL),
        plan -> plan.setGroups(FetchPlan.ALL, FetchPlan.DEFAULT),
        plan -> plan.setGroups(List.of(FetchPlan.ALL)));
  }

  @ParameterizedTest
  @MethodSource("waysToFetchEverything")
  void anObjectFollowsAFetchPlanThatChangesAfterItWasRead(Consumer<FetchPlan> change) {
    Page page =
        call(
            factory,
            manager -> {
              Page found = page(manager);
              change.accept(manager.getFetchPlan());
              manager.retrieve(found, true);
              manager.makeTransient(found);
              return found;
            });
    assertThat(page.text).isEqualTo("long");
  }

  @Test
  void aLoadedFieldCannotBeReadOnceNontransactionalReadsAreOff() {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      Page page = page(manager);
      assertThat(page.title).isEqualTo("first");
      manager.currentTransaction().setNontransactionalRead(false);
      assertThatThrownBy(() -> page.title.length()).isInstanceOf(JDOUserException.class);
    }
  }

  @Test
  void aListenerThatIsAddedLateHearsOfEarlierObjectsAndItsChangesAreStored() {
    run(
        factory,
        manager -> {
          Page page = page(manager);
          page.title = "second";
          manager.addInstanceLifecycleListener(
              new StoreLifecycleListener() {
                @Override
                public void preStore(InstanceLifecycleEvent event) {}

                @Override
                public void postStore(InstanceLifecycleEvent event) {
                  page.text = "stamped";
                }
              },
              Page.class);
        });
    run(factory, manager -> assertThat(page(manager).text).isEqualTo("stamped"));
  }

  @Test
  void anUnchangedObjectThatIsLetGoOfIsCollected() {
    run(
        factory,
        manager -> {
          WeakReference<Page> reference = new WeakReference<>(page(manager));
          for (int attempt = 0; attempt < 50 && reference.get() != null; attempt++) {
            System.gc();
          }
          assertThat(reference.get()).isNull();
          page(manager).title = "second";
          System.gc();
        });
    run(factory, manager -> assertThat(page(manager).title).isEqualTo("second"));
  }

  @Test
  void aManagerLooksForClassesInTheLoaderOfTheThreadThatMadeIt() throws IOException {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    List<String> asked = new ArrayList<>();
    try (URLClassLoader other =
        new URLClassLoader(new URL[0], usual) {
          @Override
          public URL findResource(String name) {
            asked.add(name);
            return null;
          }
        }) {
      thread.setContextClassLoader(other);
      JDOPersistenceManager under = (JDOPersistenceManager) factory.getPersistenceManager();
      thread.setContextClassLoader(usual);
      JDOPersistenceManager after = (JDOPersistenceManager) factory.getPersistenceManager();
      under.getExecutionContext().getClassLoaderResolver().getResource("one", null);
      after.getExecutionContext().getClassLoaderResolver().getResource("two", null);
      assertThat(asked).contains("one").doesNotContain("two");
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  @Test
  void eachManagerHasItsOwnStatistics() {
    PersistenceManagerFactory counting = units.jdo(Map.of("datanucleus.enableStatistics", "true"));
    for (int i = 0; i < 2; i++) {
      run(
          counting,
          manager ->
              assertThat(
                      ((JDOPersistenceManager) manager)
                          .getExecutionContext()
                          .getStatistics()
                          .getTransactionTotalCount())
                  .isEqualTo(1));
    }
  }
}
