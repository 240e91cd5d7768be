package dev.kindred.plugin.nucleus;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Store;
import dev.kindred.jdo.JdoContexts;
import dev.kindred.jdo.JdoFailures;
import dev.kindred.jdo.StoredSequence;
import dev.kindred.jdo.query.JdoQueries;
import dev.kindred.plugin.context.BeanValidation;
import dev.kindred.plugin.context.KindredContext;
import dev.kindred.plugin.context.MappedStore;
import dev.kindred.plugin.mapping.MappingBatch;
import dev.kindred.plugin.mapping.Mappings;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.Configuration;
import org.datanucleus.ExecutionContext;
import org.datanucleus.PersistenceNucleusContext;
import org.datanucleus.PropertyNames;
import org.datanucleus.metadata.SequenceMetaData;
import org.datanucleus.store.AbstractStoreManager;
import org.datanucleus.store.NucleusConnection;
import org.datanucleus.store.NucleusConnectionImpl;
import org.datanucleus.store.NucleusSequence;
import org.datanucleus.store.query.Extent;
import org.datanucleus.store.query.Query;
import org.jspecify.annotations.Nullable;

/** Opens the store of one factory, and maps its classes. */
public final class KindredStoreManager extends AbstractStoreManager {
  private static final Set<String> OPTIONS =
      Set.of(
          OPTION_APPLICATION_ID,
          OPTION_DATASTORE_ID,
          OPTION_ORM,
          OPTION_ORM_EMBEDDED_PC,
          OPTION_ORM_EMBEDDED_PC_NESTED,
          OPTION_QUERY_CANCEL,
          OPTION_QUERY_JDOQL_BITWISE_OPS,
          OPTION_DATASTORE_TIMEOUT,
          OPTION_TRANSACTION_ACID,
          OPTION_TXN_ISOLATION_READ_UNCOMMITTED,
          OPTION_TXN_ISOLATION_READ_COMMITTED,
          OPTION_TXN_ISOLATION_REPEATABLE_READ,
          OPTION_TXN_ISOLATION_SERIALIZABLE);

  private final Map<String, NucleusSequence> sequences = new ConcurrentHashMap<>();
  private @Nullable JdoQueries queries;
  private @Nullable MappedStore shared;

  /** Called by DataNucleus while a factory starts. */
  public KindredStoreManager(
      ClassLoaderResolver classes,
      PersistenceNucleusContext nucleus,
      Map<String, Object> properties) {
    super("kindred", classes, nucleus, properties);
    // Even a factory that fails to start goes on hearing of the classes that the JVM loads.
    nucleus.getConfiguration().setPersistenceProperties(NucleusSettings.METADATA);
    persistenceHandler = new KindredPersistenceHandler(this);
    nucleus.getConfiguration().setProperty(PropertyNames.PROPERTY_STATE_MANAGER_CLASS_NAME, "");
  }

  /**
   * Opens the store. DataNucleus logs what a constructor throws, and reports it as an internal
   * error; this is the next call that it makes, and it lets exceptions through.
   */
  @Override
  public String getDefaultStateManagerClassName() {
    if (nucleusContext instanceof JpaNucleus) {
      open();
    } else if (nucleusContext.getApiName().equals("JDO")) {
      try {
        MappedStore opened = open();
        queries = new JdoQueries(opened);
        JdoContexts.install(nucleusContext, opened);
      } catch (RuntimeException e) {
        throw JdoFailures.INSTANCE.translate(e);
      }
    } else {
      throw new ConfigurationException(
          "A kindred: URL is served by Kindred's own JPA provider. Remove datanucleus-api-jakarta from the class path.");
    }
    return super.getDefaultStateManagerClassName();
  }

  /** Returns the store and the mappings of a factory. */
  public static MappedStore sharedBy(PersistenceNucleusContext nucleus) {
    if (nucleus.getStoreManager() instanceof KindredStoreManager manager) {
      return requireNonNull(manager.shared);
    }
    throw new IllegalArgumentException("The factory's URL does not start with kindred:");
  }

  /** Checks everything that can be checked before the store is touched. */
  private MappedStore open() {
    PersistenceNucleusContext nucleus = nucleusContext;
    ClassLoaderResolver classes = nucleus.getClassLoaderResolver(null);
    Configuration configuration = nucleus.getConfiguration();
    Settings settings = Settings.from(configuration.getPersistenceProperties());
    NucleusSettings.makeSafe(configuration);
    MappingBatch initial = InitialClasses.map(nucleus, settings.namespace());
    BeanValidation validation = NucleusSettings.validation(configuration, classes);
    Store store = Store.open(getConnectionURL(), settings);
    try {
      shared = new MappedStore(store, new Mappings(store, initial), validation);
      return shared;
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  @Override
  protected void registerConnectionMgr() {
    connectionMgr = new NoConnections();
  }

  /** Gives JDO's {@code getDataStoreConnection} the native API. */
  @Override
  public NucleusConnection getNucleusConnection(ExecutionContext context) {
    return new NucleusConnectionImpl(requireNonNull(shared).store().datastore(), () -> {});
  }

  @Override
  public NucleusSequence getNucleusSequence(ExecutionContext context, SequenceMetaData metadata) {
    ((KindredContext) context).unitOfWork().requireWritable();
    return sequences.computeIfAbsent(
        metadata.getFullyQualifiedName(),
        unused -> new StoredSequence(requireNonNull(shared).store(), metadata));
  }

  @Override
  public Collection<String> getSupportedOptions() {
    return OPTIONS;
  }

  @Override
  public Query<?> newQuery(String language, ExecutionContext context) {
    return queries().create(language, context);
  }

  @Override
  public Query<?> newQuery(String language, ExecutionContext context, String text) {
    return queries().create(language, context, text);
  }

  @Override
  @SuppressWarnings("rawtypes") // The overridden method takes a raw type.
  public Query<?> newQuery(String language, ExecutionContext context, Query other) {
    return queries().copy(context, other);
  }

  @Override
  public Collection<String> getSupportedQueryLanguages() {
    return JdoQueries.LANGUAGES;
  }

  @Override
  public boolean supportsQueryLanguage(String language) {
    return JdoQueries.LANGUAGES.contains(language);
  }

  @Override
  public <T> Extent<T> getExtent(ExecutionContext context, Class<T> type, boolean subclasses) {
    return queries().extent(context, type, subclasses);
  }

  /** Returns the factory's JDO queries. */
  public JdoQueries queries() {
    return requireNonNull(queries);
  }

  @Override
  public synchronized void close() {
    super.close();
    if (shared != null) {
      shared.store().close();
    }
  }
}
