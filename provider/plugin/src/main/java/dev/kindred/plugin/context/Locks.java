package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.LockMode;
import dev.kindred.datastore.store.CounterOwner;
import dev.kindred.plugin.mapping.CounterField;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.VersionMapping;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the pessimistic locks of a unit of work, and brings the locked objects up to date. */
public record Locks(UnitOfWork work) {
  private static final String GONE = " was removed since it was read.";

  /** Locks what some references name, whether or not it has been read or exists. */
  public void lock(List<Key> references, LockMode mode, Duration timeout) {
    List<@Nullable Entity> latest = work.session().lock(references, mode, timeout);
    for (int i = 0; i < latest.size(); i++) {
      ManagedObject object = work.known(references.get(i));
      if (object != null && object.stored() != null && !object.isRemoved()) {
        catchUp(object, latest.get(i));
      }
    }
  }

  /**
   * Locks the entities that a query has read, and tells whether they are still as it read them. If
   * not, the query has to run again.
   *
   * @param held the keys that earlier runs have locked, to which this adds
   */
  public boolean confirm(Stream<Entity> read, Set<Key> held, LockMode mode, Duration timeout) {
    List<Entity> fresh = read.filter(entity -> held.add(entity.key())).toList();
    return fresh.isEmpty()
        || fresh.equals(
            work.session().lock(fresh.stream().map(Entity::key).toList(), mode, timeout));
  }

  /** Returns how long a read of a class may wait for its lock, or null if it takes none. */
  public @Nullable Duration readTimeout(EntityMapping mapping) {
    return work.context().readLockTimeout(mapping);
  }

  /**
   * Returns entities that were just read. If reads of their class take locks, it returns them as
   * they are once locked, without those that are gone by then.
   */
  public List<Entity> ifReadsLock(EntityMapping mapping, List<Entity> read) {
    Duration timeout = readTimeout(mapping);
    if (timeout == null || read.isEmpty()) {
      return read;
    }
    List<Key> references =
        read.stream().map(entity -> mapping.id().referenceOf(entity.key())).toList();
    return work.session().lock(references, LockMode.EXCLUSIVE, timeout).stream()
        .filter(Objects::nonNull)
        .toList();
  }

  /**
   * Locks the children whose place in an object's relations a relational store would keep in a join
   * table.
   */
  public void lockChildren(ManagedObject object, LockMode mode, Duration timeout) {
    for (RelationField field : object.mapping().relations()) {
      if (field.storage() == RelationField.Storage.CHILDREN && field.holder()) {
        work.session()
            .lock(
                Cascades.members(field, object.read(field)).stream()
                    .filter(Objects::nonNull)
                    .map(work::managed)
                    .filter(Objects::nonNull)
                    .map(ManagedObject::reference)
                    .toList(),
                mode,
                timeout);
      }
    }
  }

  /** Loads the fields that another transaction has changed, unless that would hide a conflict. */
  private void catchUp(ManagedObject object, @Nullable Entity latest) {
    Entity known = requireNonNull(object.expected());
    if (known.equals(latest)) {
      return;
    }
    VersionMapping version = object.mapping().version();
    if (latest == null || CounterOwner.incarnation(latest) != CounterOwner.incarnation(known)) {
      throw version == null
          ? work.failures().create(Problem.NOT_FOUND, object + GONE, null, object.instance())
          : conflict(object, GONE);
    }
    Entity read = requireNonNull(object.stored());
    List<FieldMapping> outdated =
        object.mapping().fields().stream().filter(field -> differs(field, read, latest)).toList();
    CurrentMembers members = new CurrentMembers(work);
    if (version != null
            && !Objects.equals(read.get(version.property()), latest.get(version.property()))
        || SlotValues.differ(object)
        || outdated.stream()
            .flatMap(field -> field.relations().stream())
            .anyMatch(relation -> members.changeOf(object, relation) != null)) {
      throw conflict(
          object,
          " was changed since it was read. Lock it as it is found, or refresh it with the lock.");
    }
    object.reload(latest, outdated);
  }

  private RuntimeException conflict(ManagedObject object, String what) {
    return work.failures()
        .translate(new ConflictException(object + what, object.reference()), object.instance());
  }

  private static boolean differs(FieldMapping field, Entity read, Entity latest) {
    return !(field instanceof CounterField)
        && field
            .tree()
            .anyMatch(
                part ->
                    part instanceof RelationField relation
                            && relation.storage() == RelationField.Storage.OWNER
                        ? !read.key().equals(latest.key())
                        : !Objects.equals(read.get(part.property()), latest.get(part.property())));
  }
}
