package dev.kindred.jpa;

import dev.kindred.Key;
import dev.kindred.jpa.graph.GraphLoad;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.mapping.Cascade;
import dev.kindred.plugin.mapping.EntityMapping;
import jakarta.persistence.EntityNotFoundException;
import jakarta.persistence.LockModeType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds, refreshes and locks the objects of one manager. */
record Retrieval(KindredEntityManager manager) {
  <T> @Nullable T find(Class<T> type, @Nullable Object id, ReadOptions options) {
    return find(
        type,
        id,
        options,
        options.hints().isEmpty()
            ? null
            : options.graph(manager.getEntityManagerFactory().graphs()));
  }

  <T> @Nullable T find(
      Class<T> type, @Nullable Object id, ReadOptions options, @Nullable GraphLoad graph) {
    UnitOfWork work = manager.unitOfWork();
    EntityMapping mapping = work.mappingOf(type);
    Key reference = KindredEntityManager.referenceFor(mapping, id);
    if (options.lockMode() != LockModeType.NONE) {
      manager.requireTransaction();
    }
    if (graph != null
        && !graph.rootType().isAssignableFrom(type)
        && !type.isAssignableFrom(graph.rootType())) {
      throw new IllegalArgumentException(
          "The entity graph is for " + graph.rootType().getName() + ", not for " + mapping + ".");
    }
    try {
      if (graph == null) {
        return type.cast(read(mapping, reference, options));
      }
      List<@Nullable Object> found = new ArrayList<>(1);
      graph.around(work, () -> found.add(read(mapping, reference, options)), found);
      return type.cast(found.get(0));
    } catch (RuntimeException e) {
      throw manager.failed(e);
    }
  }

  void lock(Object entity, ReadOptions options) {
    JpaObject object = manager.requireManaged(entity);
    manager.requireTransaction();
    try {
      object.lock(options.lockMode());
    } catch (RuntimeException e) {
      throw manager.failed(e);
    }
  }

  void refresh(Object entity, ReadOptions options) {
    JpaObject root = manager.requireManaged(entity);
    UnitOfWork work = manager.unitOfWork();
    if (options.lockMode() != LockModeType.NONE) {
      manager.requireTransaction();
    }
    try {
      if (root.isUnsaved()) {
        throw new EntityNotFoundException(
            root + " has not been flushed, so there is nothing to refresh it from.");
      }
      Set<ManagedObject> stale = work.cascades().closure(root, Cascade.REFRESH);
      stale.removeIf(object -> object.isUnsaved() || object.isRemoved());
      stale.forEach(object -> ((JpaObject) object).makeHollow());
      work.loader().load(stale);
      work.loader().entityOf(root);
      root.lock(options.lockMode());
    } catch (RuntimeException e) {
      throw manager.failed(e);
    }
  }

  private @Nullable Object read(EntityMapping mapping, Key reference, ReadOptions options) {
    ManagedObject object = manager.unitOfWork().loader().find(mapping, reference);
    if (object == null || object.isRemoved()) {
      return null;
    }
    ((JpaObject) object).lock(options.lockMode());
    return object.instance();
  }
}
