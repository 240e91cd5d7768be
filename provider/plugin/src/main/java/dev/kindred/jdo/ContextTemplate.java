package dev.kindred.jdo;

import java.lang.invoke.VarHandle;
import java.util.Map;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.ExecutionContextImpl;
import org.datanucleus.PersistenceNucleusContext;
import org.datanucleus.management.ManagerStatistics;
import org.datanucleus.properties.BasePropertyStore;
import org.datanucleus.state.LockManagerImpl;
import org.jspecify.annotations.Nullable;

/**
 * What the managers that a factory makes under one context class loader start with. DataNucleus's
 * set-up of a context costs several finds, so it runs once, and each context takes what it found.
 * Nothing that a manager can change is shared.
 */
final class ContextTemplate {
  private static final VarHandle NUCLEUS = field("nucCtx");
  private static final VarHandle OWNER = field("owner");
  private static final VarHandle CLASSES = field("clr");
  private static final VarHandle PROPERTIES = field("properties");
  private static final VarHandle PLAN = field("fetchPlan");
  private static final VarHandle TRANSACTION = field("tx");
  private static final VarHandle LOCKS = field("lockMgr");
  private static final VarHandle STATISTICS = field("statistics");
  private static final VarHandle THREAD_INFO = field("contextInfoThreadLocal");

  final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();

  /** A context of no manager, whose properties are the factory's. */
  final ExecutionContextImpl model;

  /** Stands for the factory's nucleus while a context's constructor runs. */
  final PersistenceNucleusContext standIn;

  /** Whether DataNucleus's annotations may make any method a callback. */
  final boolean annotatedCallbacks;

  private final DefaultGroups groups;
  private final ManagerTransaction.Options options;
  private final int maxFetchDepth;

  ContextTemplate(PersistenceNucleusContext nucleus) {
    model = new ExecutionContextImpl(nucleus, null, Map.of());
    groups = new DefaultGroups(model.getFetchPlan());
    options = ManagerTransaction.Options.of(model);
    maxFetchDepth = model.getFetchPlan().getMaxFetchDepth();
    annotatedCallbacks =
        nucleus
            .getConfiguration()
            .getBooleanProperty("datanucleus.allowInstanceCallbackAnnotations");
    standIn = EnlistedObjects.shortcut(nucleus);
  }

  private static VarHandle field(String name) {
    return PrivateFields.of(ExecutionContextImpl.class, name);
  }

  /** Returns the properties that have been set on a context itself. */
  static BasePropertyStore propertiesOf(ExecutionContextImpl context) {
    return (BasePropertyStore) PROPERTIES.get(context);
  }

  /** Sets up a new context. */
  void start(ExecutionContextImpl context, Object owner) {
    PersistenceNucleusContext nucleus = model.getNucleusContext();
    ClassLoaderResolver classes = model.getClassLoaderResolver();
    BasePropertyStore properties = propertiesOf(context);
    properties.getFrequentProperties().setDefaults(propertiesOf(model).getFrequentProperties());
    NUCLEUS.set(context, nucleus);
    OWNER.set(context, owner);
    CLASSES.set(context, classes);
    THREAD_INFO.set(context, (ThreadLocal<?>) THREAD_INFO.get(model));
    LOCKS.set(context, new LockManagerImpl(context));
    TRANSACTION.set(context, new ManagerTransaction(context, properties, options));
    PLAN.set(
        context, new ManagerFetchPlan(context, classes, groups).setMaxFetchDepth(maxFetchDepth));
    if (model.getStatistics() != null) {
      STATISTICS.set(
          context, new ManagerStatistics(nucleus.getJMXManager(), nucleus.getStatistics()));
    }
  }
}
