package dev.kindred.jdo;

import dev.kindred.plugin.nucleus.NucleusSettings;
import dev.kindred.plugin.nucleus.PackagedPlugins;
import java.util.Map;
import java.util.Properties;
import javax.jdo.PersistenceManagerFactory;
import org.datanucleus.api.jdo.JDOPersistenceManagerFactory;

/**
 * Where {@code JDOHelper} gets a factory. It is DataNucleus's own, started so that it also works
 * from a shaded or nested jar.
 */
public final class KindredPersistenceManagerFactory {
  private KindredPersistenceManagerFactory() {}

  /** Called by {@code JDOHelper}. */
  public static PersistenceManagerFactory getPersistenceManagerFactory(Map<?, ?> properties) {
    return JDOPersistenceManagerFactory.getPersistenceManagerFactory(packaged(properties));
  }

  /** Called by {@code JDOHelper}. */
  public static PersistenceManagerFactory getPersistenceManagerFactory(
      Map<?, ?> overrides, Map<?, ?> properties) {
    return JDOPersistenceManagerFactory.getPersistenceManagerFactory(
        overrides, packaged(properties));
  }

  private static Map<?, ?> packaged(Map<?, ?> properties) {
    Map<Object, Object> all = PackagedPlugins.addedTo(properties);
    if (properties instanceof Properties withDefaults) {
      withDefaults
          .stringPropertyNames()
          .forEach(name -> all.putIfAbsent(name, withDefaults.getProperty(name)));
    }
    // DataNucleus reads the classes that are already loaded before it starts the store.
    all.putAll(NucleusSettings.METADATA);
    return all;
  }
}
