package dev.kindred.jdo;

import dev.kindred.datastore.store.Store;
import dev.kindred.plugin.nucleus.NucleusSettings;
import dev.kindred.plugin.nucleus.PackagedPlugins;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import javax.jdo.Constants;
import javax.jdo.PersistenceManagerFactory;
import javax.naming.Context;
import javax.naming.Name;
import javax.naming.Reference;
import org.datanucleus.api.jdo.JDOPersistenceManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * The factory that {@code JDOHelper} finds. It is DataNucleus's, but also starts from a shaded or
 * nested jar, and tells Kindred's options and not those of a relational store.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // The inherited signatures are raw.
public final class KindredPersistenceManagerFactory extends JDOPersistenceManagerFactory {
  private static final long serialVersionUID = 1L;

  /** Makes a factory that is to be set up through its setters. */
  public KindredPersistenceManagerFactory() {
    this(Map.of());
  }

  /** Makes a factory that starts with its first manager. */
  public KindredPersistenceManagerFactory(Map<?, ?> properties) {
    super(completed(properties));
  }

  /** Called by {@code JDOHelper}. */
  public static PersistenceManagerFactory getPersistenceManagerFactory(Properties properties) {
    return createPersistenceManagerFactory(completed(properties));
  }

  /** Called by {@code JDOHelper}. */
  public static PersistenceManagerFactory getPersistenceManagerFactory(Map properties) {
    return createPersistenceManagerFactory(completed(properties));
  }

  /** Called by {@code JDOHelper}. */
  public static PersistenceManagerFactory getPersistenceManagerFactory(
      @Nullable Map overrides, Map properties) {
    Map<Object, Object> all = completed(properties);
    if (overrides != null) {
      all.putAll(overrides);
    }
    return getPersistenceManagerFactory(all);
  }

  private static Map<Object, Object> completed(Map<?, ?> properties) {
    Map<Object, Object> all = PackagedPlugins.addedTo(properties);
    if (properties instanceof Properties withDefaults) {
      withDefaults
          .stringPropertyNames()
          .forEach(name -> all.putIfAbsent(name, withDefaults.getProperty(name)));
    }
    Store.prepare(String.valueOf(all.get(Constants.PROPERTY_CONNECTION_URL)));
    all.put(
        Constants.PROPERTY_PERSISTENCE_MANAGER_FACTORY_CLASS,
        KindredPersistenceManagerFactory.class.getName());
    // DataNucleus reads the classes that are already loaded before it starts the store.
    all.putAll(NucleusSettings.METADATA);
    return all;
  }

  /** GQL reads too little of SQL to claim it. */
  @Override
  public Collection<String> supportedOptions() {
    Set<String> options = new HashSet<>(super.supportedOptions());
    options.removeAll(
        Set.of(
            Constants.OPTION_QUERY_SQL,
            Constants.OPTION_GET_JDBC_CONNECTION,
            Constants.OPTION_MAPPING_HETEROGENEOUS_OBJECT_TYPE,
            Constants.OPTION_MAPPING_HETEROGENEOUS_INTERFACE_TYPE));
    Collections.addAll(
        options,
        Constants.OPTION_UNCONSTRAINED_QUERY_VARIABLES,
        "javax.jdo.query.JDOQL.bitwiseOperations");
    return Set.copyOf(options);
  }

  /** Returns the vendor and the version. The settings, which may hold credentials, stay out. */
  @Override
  public Properties getProperties() {
    Properties properties = new Properties();
    properties.put(Constants.NONCONFIGURABLE_PROPERTY_VENDOR_NAME, "Kindred");
    properties.put(
        Constants.NONCONFIGURABLE_PROPERTY_VERSION_NUMBER,
        getNucleusContext().getPluginManager().getVersionForBundle("dev.kindred.provider"));
    return properties;
  }

  @Override
  public Reference getReference() {
    Reference inherited = super.getReference();
    Reference own = new Reference(inherited.getClassName(), getClass().getName(), null);
    Collections.list(inherited.getAll()).forEach(own::add);
    return own;
  }

  @Override
  public @Nullable Object getObjectInstance(
      @Nullable Object stored,
      @Nullable Name name,
      @Nullable Context context,
      @Nullable Hashtable environment) {
    if (!(stored instanceof Reference reference)) {
      return null;
    }
    Properties properties = new Properties();
    Collections.list(reference.getAll())
        .forEach(address -> properties.put(address.getType(), address.getContent()));
    return getPersistenceManagerFactory(properties);
  }
}
