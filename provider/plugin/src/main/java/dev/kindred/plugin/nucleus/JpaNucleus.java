package dev.kindred.plugin.nucleus;

import dev.kindred.plugin.description.jpa.JpaMetaDataManager;
import dev.kindred.plugin.description.jpa.JpaUnit;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Set;
import org.datanucleus.PersistenceNucleusContextImpl;
import org.datanucleus.PropertyNames;
import org.datanucleus.store.types.TypeManager;
import org.datanucleus.transaction.ResourcedTransactionManager;

/**
 * The DataNucleus context of a factory that Kindred's own JPA provider starts. It borrows JDO's
 * adapter, of which JPA's objects use only the names of lifecycle states.
 */
public final class JpaNucleus extends PersistenceNucleusContextImpl {
  private static final long serialVersionUID = 1L;

  private final transient JpaUnit unit;

  /** Makes the context of a unit. */
  public JpaNucleus(JpaUnit unit, ClassLoader loader) {
    super(
        "JDO", PackagedPlugins.addedTo(Map.of(PropertyNames.PROPERTY_CLASSLOADER_PRIMARY, loader)));
    this.unit = unit;
    config.setPersistenceProperties(
        Map.of(
            PropertyNames.PROPERTY_METADATA_AUTOREGISTER, "false",
            PropertyNames.PROPERTY_OPTIMISTIC, "true",
            PropertyNames.PROPERTY_RETAIN_VALUES, "true",
            PropertyNames.PROPERTY_TRANSACTION_NONTX_ATOMIC, "false",
            PropertyNames.PROPERTY_USE_IMPLEMENTATION_CREATOR, "false",
            PropertyNames.PROPERTY_VALIDATION_MODE, "auto"));
    typeManager = withoutTypes();
    metaDataManager = new JpaMetaDataManager(this, unit);
    typeManager = null;
  }

  /**
   * The real manager loads two hundred classes, and only JDO's classes need it. A new metadata
   * manager asks it for nothing but the types that are not worth searching metadata for.
   */
  private static TypeManager withoutTypes() {
    return (TypeManager)
        Proxy.newProxyInstance(
            TypeManager.class.getClassLoader(),
            new Class<?>[] {TypeManager.class},
            (proxy, method, arguments) -> Set.of());
  }

  /** Makes the real manager on first use, which may be on any thread. */
  @Override
  public synchronized TypeManager getTypeManager() {
    return super.getTypeManager();
  }

  /** Returns the classes and mapping files. */
  public JpaUnit unit() {
    return unit;
  }

  /**
   * Gives each context its own. A shared one would keep abandoned transactions reachable, with
   * their objects and locks.
   */
  @Override
  public synchronized ResourcedTransactionManager getResourcedTransactionManager() {
    return new ResourcedTransactionManager();
  }
}
