package dev.kindred.jdo;

import java.lang.invoke.VarHandle;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import org.datanucleus.api.jdo.JDOPersistenceManager;
import org.datanucleus.api.jdo.JDOPersistenceManagerFactory;

/**
 * The managers that a factory closes with itself, held weakly. DataNucleus's own set would keep an
 * abandoned manager's objects, snapshot and locks for as long as the factory lives.
 */
final class OpenManagers extends AbstractSet<Object> {
  private static final VarHandle SET =
      PrivateFields.of(JDOPersistenceManagerFactory.class, "pmCache");

  private final Map<Long, Object> byNumber = new WeakValues<>();

  private OpenManagers() {}

  /** Must be called before a factory's first manager joins its set. */
  static synchronized void install(JDOPersistenceManagerFactory factory) {
    if (!(SET.get(factory) instanceof OpenManagers)) {
      SET.set(factory, new OpenManagers());
    }
  }

  /** A manager that has closed has no context, and no number. */
  private static Long numberOf(Object manager) {
    return ((JDOPersistenceManager) manager).getExecutionContext() instanceof JdoContext context
        ? context.number
        : Long.valueOf(-1);
  }

  @Override
  public boolean add(Object manager) {
    return byNumber.put(numberOf(manager), manager) == null;
  }

  @Override
  public boolean contains(Object manager) {
    return byNumber.containsKey(numberOf(manager));
  }

  @Override
  public boolean remove(Object manager) {
    return byNumber.remove(numberOf(manager)) != null;
  }

  @Override
  public void clear() {
    byNumber.clear();
  }

  @Override
  public Iterator<Object> iterator() {
    return byNumber.values().iterator();
  }

  @Override
  public int size() {
    return byNumber.size();
  }
}
