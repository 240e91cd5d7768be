package dev.kindred.jdo;

import dev.kindred.plugin.context.MappedStore;
import java.util.concurrent.locks.ReentrantLock;
import org.datanucleus.PropertyNames;
import org.datanucleus.state.DNStateManager;

/** The part of a JDO context that lets the threads of a multithreaded manager take turns. */
@SuppressWarnings("rawtypes") // The overridden methods take raw types.
abstract sealed class JdoThreads extends JdoTransactions permits JdoContext {
  private final ReentrantLock turn = new ReentrantLock();

  /** Once set it stays so, since a thread may hold the lock. */
  private volatile boolean multithreaded;

  JdoThreads(ContextTemplate template, Object owner, MappedStore shared) {
    super(template, owner, shared);
    multithreaded =
        getNucleusContext()
            .getConfiguration()
            .getBooleanProperty(PropertyNames.PROPERTY_MULTITHREADED);
  }

  @Override
  public final void setProperty(String name, Object value) {
    super.setProperty(name, value);
    multithreaded |= Boolean.TRUE.equals(getBooleanProperty(PropertyNames.PROPERTY_MULTITHREADED));
  }

  @Override
  public final boolean getMultithreaded() {
    return multithreaded;
  }

  @Override
  public final void threadLock() {
    turn.lock();
  }

  @Override
  public final void threadUnlock() {
    if (turn.isHeldByCurrentThread()) {
      turn.unlock();
    }
  }

  @Override
  public final void enlistInTransaction(DNStateManager object) {
    alone(() -> super.enlistInTransaction(object));
  }

  @Override
  public final void evictFromTransaction(DNStateManager object) {
    alone(() -> super.evictFromTransaction(object));
  }

  @Override
  public final void refreshObject(Object instance) {
    alone(() -> super.refreshObject(instance));
  }

  @Override
  public final void evictObject(Object instance) {
    alone(() -> super.evictObject(instance));
  }

  @Override
  public final void retrieveObjects(boolean useFetchPlan, Object... instances) {
    alone(() -> super.retrieveObjects(useFetchPlan, instances));
  }
}
