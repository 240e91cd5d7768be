package dev.kindred.jdo;

import java.lang.reflect.Field;
import java.util.AbstractSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import javax.jdo.JDOFatalUserException;
import org.datanucleus.api.jdo.JDOPersistenceManagerFactory;

/**
 * The managers that a factory closes with itself, held weakly. DataNucleus's own set would keep an
 * abandoned manager's objects, snapshot and locks for as long as the factory lives.
 */
final class OpenManagers extends AbstractSet<Object> {
  private final Set<Object> managers =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private OpenManagers() {}

  /** Must be called before a factory's first manager joins its set. */
  static void install(JDOPersistenceManagerFactory factory) {
    try {
      Field set = JDOPersistenceManagerFactory.class.getDeclaredField("pmCache");
      set.setAccessible(true);
      synchronized (OpenManagers.class) {
        if (!(set.get(factory) instanceof OpenManagers)) {
          set.set(factory, new OpenManagers());
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new JDOFatalUserException(
          "Kindred needs the version of datanucleus-api-jdo that it declares.", e);
    }
  }

  @Override
  public boolean add(Object manager) {
    return managers.add(manager);
  }

  @Override
  public boolean contains(Object manager) {
    return managers.contains(manager);
  }

  @Override
  public boolean remove(Object manager) {
    return managers.remove(manager);
  }

  @Override
  public void clear() {
    managers.clear();
  }

  @Override
  public Iterator<Object> iterator() {
    return List.of(managers.toArray()).iterator();
  }

  @Override
  public int size() {
    return managers.size();
  }
}
