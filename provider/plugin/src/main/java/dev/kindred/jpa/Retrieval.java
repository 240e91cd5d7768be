package dev.kindred.jpa;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.LockException;
import dev.kindred.jpa.graph.GraphLoad;
import dev.kindred.plugin.context.Locks;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.mapping.Cascade;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.query.RowLock;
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
    try {
      EntityMapping mapping = work.mappingOf(type);
      Key reference = KindredEntityManager.referenceFor(mapping, id);
      if (graph != null
          && !graph.rootType().isAssignableFrom(type)
          && !type.isAssignableFrom(graph.rootType())) {
        throw new IllegalArgumentException(
            "The entity graph is for " + graph.rootType().getName() + ", not for " + mapping + ".");
      }
      RowLock lock = lockFor(options);
      if (graph == null) {
        return type.cast(read(mapping, reference, options, lock));
      }
      List<@Nullable Object> found = new ArrayList<>(1);
      work.session()
          .inOneState(
              () ->
                  graph.around(
                      work, () -> found.add(read(mapping, reference, options, lock)), found));
      return type.cast(found.get(0));
    } catch (RuntimeException e) {
      throw manager.failed(e);
    }
  }

  void lock(List<?> entities, ReadOptions options) {
    List<JpaObject> objects = entities.stream().map(manager::requireManaged).toList();
    manager.requireTransaction();
    RowLock lock = lockFor(options);
    try {
      if (lock != null) {
        new Locks(manager.unitOfWork())
            .lock(
                objects.stream().map(ManagedObject::reference).toList(),
                lock.mode(),
                lock.timeout());
        objects.forEach(ManagedObject::load);
      }
      objects.forEach(object -> locked(object, options, lock));
    } catch (RuntimeException e) {
      throw manager.failed(e);
    }
  }

  void refresh(Object entity, ReadOptions options) {
    JpaObject root = manager.requireManaged(entity);
    UnitOfWork work = manager.unitOfWork();
    RowLock lock = lockFor(options);
    try {
      if (root.isUnsaved()) {
        throw new EntityNotFoundException(
            root + " has not been flushed, so there is nothing to refresh it from.");
      }
      if (lock != null) {
        work.session().lock(List.of(root.reference()), lock.mode(), lock.timeout());
      }
      Set<ManagedObject> stale = work.cascades().closure(root, Cascade.REFRESH);
      stale.removeIf(object -> object.isUnsaved() || object.isRemoved());
      stale.forEach(object -> ((JpaObject) object).makeHollow());
      work.loader().load(stale);
      root.load();
      locked(root, options, lock);
    } catch (RuntimeException e) {
      throw manager.failed(e);
    }
  }

  private @Nullable Object read(
      EntityMapping mapping, Key reference, ReadOptions options, @Nullable RowLock lock) {
    UnitOfWork work = manager.unitOfWork();
    try {
      if (lock != null) {
        new Locks(work).lock(List.of(reference), lock.mode(), lock.timeout());
      }
    } catch (EntityNotFoundException removedSinceRead) {
      return null;
    } catch (LockException e) {
      if (requireNonNull(lock).skipsLocked()) {
        return null;
      }
      throw e;
    }
    ManagedObject object = work.loader().find(mapping, reference);
    if (object == null || object.isRemoved()) {
      return null;
    }
    locked((JpaObject) object, options, lock);
    return object.instance();
  }

  private @Nullable RowLock lockFor(ReadOptions options) {
    if (options.lockMode() == LockModeType.NONE) {
      return null;
    }
    manager.requireTransaction();
    return manager.rowLock(options.lockMode(), options.hints());
  }

  private void locked(JpaObject object, ReadOptions options, @Nullable RowLock lock) {
    object.lock(options.lockMode());
    if (lock != null
        && "EXTENDED"
            .equalsIgnoreCase(
                String.valueOf(
                    options
                        .hints()
                        .getOrDefault(
                            ReadOptions.LOCK_SCOPE, manager.setting(ReadOptions.LOCK_SCOPE))))) {
      new Locks(manager.unitOfWork()).lockChildren(object, lock.mode(), lock.timeout());
    }
  }
}
