package dev.kindred.jpa;

import dev.kindred.Key;
import dev.kindred.datastore.Isolation;
import dev.kindred.plugin.context.KindredContext;
import dev.kindred.plugin.context.LifecycleEvent;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.context.MappedStore;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.nucleus.JpaNucleus;
import jakarta.persistence.EntityExistsException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import org.datanucleus.PersistenceNucleusContext;
import org.jspecify.annotations.Nullable;

/** The context of an {@code EntityManager}. A factory reuses it once its manager has closed. */
final class JpaContext extends KindredContext {
  private final EntityCallbacks callbacks;
  private @Nullable Isolation isolation;
  private boolean readOnly;
  private boolean importing;

  JpaContext(PersistenceNucleusContext nucleus, MappedStore shared, EntityCallbacks callbacks) {
    super(nucleus, null, shared, JpaFailures.INSTANCE, LinkedHashMap::new);
    this.callbacks = callbacks;
  }

  /** Returns a context that stores objects as they are given. */
  static JpaContext importing(JpaNucleus nucleus, MappedStore shared) {
    JpaContext context =
        new JpaContext(
            nucleus,
            new MappedStore(shared.store(), shared.mappings(), null),
            new EntityCallbacks(List.of(), nucleus.unit()));
    context.importing = true;
    return context;
  }

  @Override
  protected boolean keepsGivenIds() {
    return importing;
  }

  /** Says how the next transaction is to run. */
  void prepare(@Nullable Isolation level, boolean onlyReads) {
    isolation = level;
    readOnly = onlyReads;
  }

  @Override
  protected Isolation isolation() {
    return isolation != null ? isolation : super.isolation();
  }

  @Override
  protected boolean isReadOnly() {
    return readOnly;
  }

  /** Detaches every object, with the changes that were not flushed. */
  void clear() {
    for (ManagedObject object : unitOfWork().release()) {
      ((JpaObject) object).detach();
    }
  }

  @Override
  protected ManagedObject newStateManager(EntityMapping mapping, Key reference) {
    return new JpaObject(this, mapping, reference);
  }

  @Override
  protected boolean runCallbacks(LifecycleEvent event, EntityMapping mapping, Object instance) {
    return callbacks.run(event, mapping, instance);
  }

  @Override
  protected Collection<ManagedObject> flushCandidates() {
    return unitOfWork().objects();
  }

  @Override
  protected boolean managesRelations() {
    return false;
  }

  @Override
  protected Object persistDetached(EntityMapping mapping, Object instance) {
    throw new EntityExistsException(
        unitOfWork().referenceOf(mapping, instance)
            + " is detached, or has an id that should be generated, so it cannot be persisted. Merge it instead.");
  }

  @Override
  public void postCommit() {
    for (ManagedObject object : unitOfWork().objects()) {
      ((JpaObject) object).committed(!readOnly);
    }
  }

  @Override
  public void preRollback() {
    unitOfWork().rollback();
    clear();
  }

  @Override
  public void postRollback() {}

  /** Under JPA, changes made outside a transaction wait for the next one. */
  @Override
  public void processNontransactionalUpdate() {}
}
