package dev.kindred.jpa;

import dev.kindred.datastore.Datastore;
import dev.kindred.jpa.criteria.KindredCriteriaBuilder;
import dev.kindred.jpa.graph.EntityGraphs;
import dev.kindred.jpa.metamodel.KindredMetamodel;
import dev.kindred.jpa.query.JpaQueries;
import dev.kindred.plugin.context.MappedStore;
import dev.kindred.plugin.description.jpa.IdGenerators;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.nucleus.JpaNucleus;
import dev.kindred.plugin.nucleus.KindredStoreManager;
import jakarta.persistence.Cache;
import jakarta.persistence.EntityGraph;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.PersistenceUnitTransactionType;
import jakarta.persistence.PersistenceUnitUtil;
import jakarta.persistence.Query;
import jakarta.persistence.SchemaManager;
import jakarta.persistence.SynchronizationType;
import jakarta.persistence.TypedQueryReference;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.metamodel.Metamodel;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The factory of one persistence unit. */
public final class KindredEntityManagerFactory implements EntityManagerFactory {
  /** Opening a context costs DataNucleus more than a find costs Kindred, so idle ones are kept. */
  private static final int IDLE_CONTEXTS = 64;

  final JpaQueries queries;

  final @Nullable JtaTransactions jta;
  final @Nullable Long lockMillis;
  private final Set<EntityMapping> identities = new HashSet<>();
  private final UnitDefinition unit;
  private final @Nullable Function<Class<?>, Object> beans;
  private final JpaNucleus nucleus;
  private final MappedStore shared;
  private final EntityCallbacks callbacks;
  private final Queue<JpaContext> idle = new ArrayBlockingQueue<>(IDLE_CONTEXTS);
  private final Metamodel metamodel;
  private final EntityGraphs graphs;
  private volatile @Nullable CriteriaBuilder criteria;
  private volatile boolean open = true;

  KindredEntityManagerFactory(UnitDefinition unit) {
    this.unit = unit;
    this.jta = unit.usesJta() ? new JtaTransactions(unit) : null;
    this.lockMillis = LockWaits.in(unit.properties());
    this.beans = unit.beans();
    try {
      this.nucleus = unit.start(beans);
    } catch (RuntimeException e) {
      throw JpaFailures.INSTANCE.translate(e);
    }
    try {
      this.shared = KindredStoreManager.sharedBy(nucleus);
      this.metamodel = new KindredMetamodel(shared.mappings(), nucleus.unit().classes());
      this.queries = new JpaQueries(shared, nucleus.unit());
      this.graphs = new EntityGraphs(metamodel, nucleus.unit());
      this.callbacks = new EntityCallbacks(shared.mappings().all(), nucleus.unit());
      applyGenerators();
      if (unit.dropsData()) {
        new KindredSchemaManager(shared).truncate();
      }
    } catch (RuntimeException e) {
      nucleus.close();
      throw JpaFailures.INSTANCE.translate(e);
    }
  }

  private void applyGenerators() {
    Collection<EntityMapping> mappings = shared.mappings().all();
    IdGenerators generators =
        new IdGenerators(
            nucleus.unit(), mappings.stream().map(EntityMapping::description).toList());
    for (EntityMapping mapping : mappings) {
      shared.store().skipIds(mapping.kind(), generators.startAfter(mapping.description()));
      if (generators.isIdentity(mapping.description())) {
        identities.add(mapping);
      }
    }
  }

  /** Returns the store and the mappings. */
  public MappedStore shared() {
    requireOpen();
    return shared;
  }

  /**
   * Returns a resource-local manager that keeps the ids of new objects, and runs no callbacks or
   * validation.
   */
  public EntityManager createImportingManager() {
    requireOpen();
    return new KindredEntityManager(
        this, JpaContext.importing(nucleus, shared), SynchronizationType.SYNCHRONIZED);
  }

  /** Returns the named entity graphs. */
  public EntityGraphs graphs() {
    requireOpen();
    return graphs;
  }

  @Override
  public EntityManager createEntityManager() {
    return open(SynchronizationType.SYNCHRONIZED, null);
  }

  @Override
  public EntityManager createEntityManager(@Nullable Map<?, ?> properties) {
    return open(SynchronizationType.SYNCHRONIZED, properties);
  }

  @Override
  public EntityManager createEntityManager(SynchronizationType synchronization) {
    return createEntityManager(synchronization, null);
  }

  @Override
  public EntityManager createEntityManager(
      SynchronizationType synchronization, @Nullable Map<?, ?> properties) {
    if (jta == null) {
      throw new IllegalStateException(
          "A synchronization type is for JTA, and " + unit.name() + " is resource-local.");
    }
    return open(synchronization, properties);
  }

  private EntityManager open(SynchronizationType synchronization, @Nullable Map<?, ?> properties) {
    requireOpen();
    JpaContext context = idle.poll();
    KindredEntityManager manager =
        new KindredEntityManager(
            this,
            context != null ? context : new JpaContext(nucleus, shared, callbacks, identities),
            synchronization);
    if (properties != null) {
      properties.forEach((name, value) -> manager.setProperty(String.valueOf(name), value));
    }
    // Under JTA, this joins the thread's transaction.
    manager.context();
    return manager;
  }

  @Override
  public void runInTransaction(Consumer<EntityManager> work) {
    callInTransaction(
        manager -> {
          work.accept(manager);
          return manager;
        });
  }

  @Override
  public <R> R callInTransaction(Function<EntityManager, R> work) {
    if (jta != null) {
      return jta.inTransaction(
          () -> {
            try (EntityManager manager = createEntityManager()) {
              return work.apply(manager);
            }
          });
    }
    return new JpaTransactor(this).once(null, work, () -> {});
  }

  @Override
  public CriteriaBuilder getCriteriaBuilder() {
    requireOpen();
    CriteriaBuilder made = criteria;
    return made != null ? made : makeCriteriaBuilder();
  }

  /** Its classes would slow the start of an application that does not use it. */
  private synchronized CriteriaBuilder makeCriteriaBuilder() {
    if (criteria == null) {
      criteria = new KindredCriteriaBuilder(metamodel);
    }
    return criteria;
  }

  @Override
  public Metamodel getMetamodel() {
    requireOpen();
    return metamodel;
  }

  @Override
  public void addNamedQuery(String name, Query query) {
    requireOpen();
    queries.addNamed(name, query);
  }

  @Override
  public <R> Map<String, TypedQueryReference<R>> getNamedQueries(Class<R> resultType) {
    requireOpen();
    return queries.namedReturning(resultType);
  }

  @Override
  public <T> void addNamedEntityGraph(String name, EntityGraph<T> graph) {
    graphs().add(name, graph);
  }

  @Override
  public <E> Map<String, EntityGraph<? extends E>> getNamedEntityGraphs(Class<E> type) {
    return graphs().within(type);
  }

  @Override
  public String getName() {
    return unit.name();
  }

  @Override
  public Map<String, Object> getProperties() {
    requireOpen();
    return new HashMap<>(unit.properties());
  }

  @Override
  public Cache getCache() {
    requireOpen();
    return NoSharedCache.INSTANCE;
  }

  @Override
  public PersistenceUnitUtil getPersistenceUnitUtil() {
    return new UnitInspector(shared().mappings());
  }

  @Override
  public PersistenceUnitTransactionType getTransactionType() {
    return jta != null
        ? PersistenceUnitTransactionType.JTA
        : PersistenceUnitTransactionType.RESOURCE_LOCAL;
  }

  @Override
  public SchemaManager getSchemaManager() {
    return new KindredSchemaManager(shared());
  }

  @Override
  public <T> T unwrap(Class<T> type) {
    for (Object candidate : List.of(this, shared().store().datastore())) {
      if (type.isInstance(candidate)) {
        return type.cast(candidate);
      }
    }
    throw new PersistenceException(
        "Kindred has no "
            + type.getName()
            + " to unwrap. The native API is "
            + Datastore.class.getName()
            + ".");
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public synchronized void close() {
    requireOpen();
    open = false;
    idle.clear();
    nucleus.close();
    if (beans instanceof CdiBeans injected) {
      injected.dispose();
    }
  }

  @Nullable Object setting(String name) {
    return unit.properties().get(name);
  }

  /** Returns the unit's properties that its managers and their queries inherit. */
  Map<String, Object> managerDefaults() {
    Map<String, Object> defaults = new HashMap<>(unit.properties());
    defaults
        .keySet()
        .removeIf(name -> !name.matches("jakarta\\.persistence\\.(lock|query|cache)\\..*"));
    return defaults;
  }

  void recycle(JpaContext context) {
    if (open && !context.keepsGivenIds()) {
      idle.offer(context);
    }
  }

  private void requireOpen() {
    if (!open) {
      throw new IllegalStateException("The EntityManagerFactory is closed.");
    }
  }
}
