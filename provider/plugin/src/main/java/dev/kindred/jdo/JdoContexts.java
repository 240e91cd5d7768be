package dev.kindred.jdo;

import dev.kindred.datastore.Isolation;
import dev.kindred.plugin.context.MappedStore;
import dev.kindred.plugin.context.UnitOfWork;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import javax.jdo.PersistenceManager;
import org.datanucleus.ExecutionContext;
import org.datanucleus.ExecutionContextPool;
import org.datanucleus.PersistenceNucleusContext;
import org.datanucleus.PersistenceNucleusContextImpl;
import org.datanucleus.PropertyNames;
import org.datanucleus.api.jdo.JDOPersistenceManager;
import org.datanucleus.transaction.ResourcedTransactionManager;
import org.jspecify.annotations.Nullable;

/** Gives each {@code PersistenceManager} of a factory a context of Kindred's. */
public final class JdoContexts extends ExecutionContextPool {
  private final PersistenceNucleusContext nucleus;
  private final MappedStore shared;
  private final AtomicLong made = new AtomicLong();

  /** By context class loader. DataNucleus keeps those for as long as the factory, too. */
  private final Map<Optional<ClassLoader>, ContextTemplate> templates = new ConcurrentHashMap<>();

  private volatile @Nullable ContextTemplate latest;
  private volatile boolean holdsManagersWeakly;

  private JdoContexts(PersistenceNucleusContext nucleus, MappedStore shared) {
    super(nucleus);
    this.nucleus = nucleus;
    this.shared = shared;
  }

  /**
   * Takes over a factory's contexts. Applications name DataNucleus's own factory class, which has
   * no extension point for this.
   */
  public static void install(PersistenceNucleusContext nucleus, MappedStore shared) {
    // As a default, since DataNucleus logs that it does not know this property of its own.
    nucleus
        .getConfiguration()
        .addDefaultProperty(
            PropertyNames.PROPERTY_EXECUTION_CONTEXT_ENLISTED_CACHE_FACTORY_CLASS,
            null,
            EnlistedObjects.class.getName(),
            null,
            false,
            false);
    PrivateFields.of(PersistenceNucleusContextImpl.class, "txManager")
        .set(nucleus, new NoResources());
    PrivateFields.of(PersistenceNucleusContextImpl.class, "ecPool")
        .set(nucleus, new JdoContexts(nucleus, shared));
  }

  /**
   * Kindred enlists no resource here, and DataNucleus's list of active transactions would keep
   * abandoned ones reachable.
   */
  private static final class NoResources extends ResourcedTransactionManager {
    @Override
    public void begin(ExecutionContext context) {}

    @Override
    public void commit(ExecutionContext context) {}
  }

  /** Returns the objects and the session of a manager. */
  public static UnitOfWork unitOfWork(PersistenceManager manager) {
    return contextOf(manager).unitOfWork();
  }

  /** Sets the isolation of a manager's next transaction only. Null stands for its usual one. */
  public static void setNextIsolation(PersistenceManager manager, @Nullable Isolation isolation) {
    contextOf(manager).setNextIsolation(isolation);
  }

  private static JdoContext contextOf(PersistenceManager manager) {
    // A thread-local proxy gives the transaction of the manager behind it.
    if (manager.currentTransaction().getPersistenceManager() instanceof JDOPersistenceManager own
        && own.getExecutionContext() instanceof JdoContext context) {
      return context;
    }
    throw new IllegalArgumentException("The PersistenceManager is not Kindred's.");
  }

  @Override
  public ExecutionContext checkOut(Object owner, Map<String, Object> options) {
    shared.mappings().findStoredSubclasses();
    ContextTemplate template = latest;
    if (template == null || template.loader != Thread.currentThread().getContextClassLoader()) {
      template =
          templates.computeIfAbsent(
              Optional.ofNullable(Thread.currentThread().getContextClassLoader()),
              unused -> new ContextTemplate(nucleus));
      latest = template;
    }
    return new JdoContext(template, owner, shared, this);
  }

  long nextNumber() {
    return made.incrementAndGet();
  }

  /** Hears of a manager that is being made. It is the only way from here to the factory. */
  void starting(Object owner) {
    if (!holdsManagersWeakly
        && owner instanceof JDOPersistenceManager manager
        && manager.getPersistenceManagerFactory() != null) {
      OpenManagers.install(manager.getPersistenceManagerFactory());
      holdsManagersWeakly = true;
    }
  }

  @Override
  public void checkIn(ExecutionContext context) {}
}
