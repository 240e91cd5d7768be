package dev.kindred.jdo;

import dev.kindred.datastore.Isolation;
import dev.kindred.plugin.context.MappedStore;
import dev.kindred.plugin.context.UnitOfWork;
import java.lang.reflect.Field;
import java.util.Map;
import javax.jdo.JDOFatalUserException;
import javax.jdo.PersistenceManager;
import org.datanucleus.ExecutionContext;
import org.datanucleus.ExecutionContextPool;
import org.datanucleus.PersistenceNucleusContext;
import org.datanucleus.PersistenceNucleusContextImpl;
import org.datanucleus.api.jdo.JDOPersistenceManager;
import org.jspecify.annotations.Nullable;

/** Gives each {@code PersistenceManager} of a factory a context of Kindred's. */
public final class JdoContexts extends ExecutionContextPool {
  private final PersistenceNucleusContext nucleus;
  private final MappedStore shared;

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
    try {
      Field pool = PersistenceNucleusContextImpl.class.getDeclaredField("ecPool");
      pool.setAccessible(true);
      pool.set(nucleus, new JdoContexts(nucleus, shared));
    } catch (ReflectiveOperationException e) {
      throw new JDOFatalUserException(
          "Kindred needs the version of datanucleus-core that it declares.", e);
    }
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
    return new JdoContext(nucleus, owner, shared);
  }

  @Override
  public void checkIn(ExecutionContext context) {}
}
