package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.plugin.mapping.EmbeddedField;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.RelationField;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads which objects a relation field holds now, and how that differs from the store. */
final class CurrentMembers {
  private final UnitOfWork work;

  CurrentMembers(UnitOfWork work) {
    this.work = work;
  }

  /** Tells whether a field still has the collection that it was read with, unloaded. */
  static boolean isUnloaded(ManagedObject object, RelationField field) {
    return field.many()
        && field.get(object.instance()) instanceof LazyCollection lazy
        && lazy.members().isUnloadedValueOf(object, field);
  }

  /** Returns the references of all members, loading a collection if need be. */
  List<Key> of(ManagedObject object, RelationField field) {
    return field.withoutRepeats(
        references(object, field, Cascades.members(field, field.get(object.instance()))));
  }

  /** Returns the references of the objects that were added to a collection which is not loaded. */
  List<Key> appended(ManagedObject object, RelationField field) {
    return references(object, field, Cascades.membersInMemory(field, field.get(object.instance())));
  }

  /** Returns the change to a field, or null. A removed object lets go of all its members. */
  @Nullable MemberChange changeOf(ManagedObject object, RelationField field) {
    if (object.isRemoved()) {
      boolean releases =
          field.storage() == RelationField.Storage.CHILDREN && field.holder()
              || field.removesOrphans()
              || field.writesOpposite()
              || field.memberMirror() != null;
      return releases
          ? MemberChange.between(object, field, stored(object, field), List.of())
          : null;
    } else if (!object.isFieldLoaded(field.number()) || wasNeverThere(object, field)) {
      return null;
    } else if (isUnloaded(object, field)) {
      List<Key> appended = appended(object, field);
      long position =
          appended.isEmpty() || !field.positionsOnMembers()
              ? 0
              : work.loader().nextPosition(object, field);
      if (position >= 0) {
        return appended.isEmpty()
            ? null
            : new MemberChange(object, field, null, appended, List.of(), position);
      }
    }
    List<Key> members = of(object, field);
    MemberChange change = MemberChange.between(object, field, stored(object, field), members);
    return change == null && field.keysOnMembers() && hasOtherKeys(object, field)
        ? new MemberChange(object, field, members, List.of(), List.of(), 0)
        : change;
  }

  /** Returns the properties with which each member of a map should hold its key. */
  Map<Key, Map<String, @Nullable Object>> keysOf(ManagedObject object, RelationField field) {
    Map<Key, Map<String, @Nullable Object>> keys = new LinkedHashMap<>();
    Map<?, ?> map = (Map<?, ?>) requireNonNullElse(field.get(object.instance()), Map.of());
    map.forEach(
        (key, member) -> {
          Key reference = isBlank(field, member) ? null : referenceOf(object, field, member);
          if (reference != null
              && keys.put(
                      reference,
                      new StoredValues(object, this)
                          .keyProperties(requireNonNull(field.key()), key))
                  != null) {
            throw work.failures()
                .create(
                    Problem.MISUSE,
                    "%s of %s holds %s under two keys, but each member stores its own key. Map the field as a many-to-many."
                        .formatted(field, object, reference));
          }
        });
    return keys;
  }

  /** Returns the reference of a member, or null if it has dropped out. */
  @Nullable Key referenceOf(ManagedObject object, RelationField field, @Nullable Object member) {
    if (member == null || !field.target().type().isInstance(member)) {
      throw work.failures()
          .create(
              Problem.MISUSE,
              "%s of %s holds %s. It can hold only objects of %s."
                  .formatted(
                      field,
                      object,
                      member == null ? "null" : "a " + member.getClass().getName(),
                      field.target()));
    } else if (work.context().hasDroppedOut(member)) {
      return null;
    }
    ManagedObject managed = work.managed(member);
    return managed != null ? managed.reference() : referenceOfDetached(object, field, member);
  }

  /**
   * Tells whether a member is a null that loses nothing: it has a row of its own, or is on a side
   * that stores neither the relation nor positions.
   */
  private static boolean isBlank(RelationField field, @Nullable Object member) {
    return member == null
        && (field.keepsRows() || !field.holder() && !field.writesOpposite() && !field.indexed());
  }

  /** An embedded object that was stored as null has loaded none of the members that others map. */
  private static boolean wasNeverThere(ManagedObject object, RelationField field) {
    Entity stored = object.stored();
    return !field.repeated()
        && field.within() instanceof EmbeddedField holder
        && holder.get(object.instance()) == null
        && (stored == null || !holder.isPresent(stored, FieldMapping.NO_ROW));
  }

  private boolean hasOtherKeys(ManagedObject object, RelationField field) {
    return keysOf(object, field).entrySet().stream()
        .anyMatch(
            entry -> {
              ManagedObject member = work.loader().find(field.target(), entry.getKey());
              return member != null
                  && member.stored() != null
                  && EntityWriter.differs(entry.getValue(), requireNonNull(member.stored()));
            });
  }

  @SuppressWarnings("unchecked") // The baseline of a relation is a list of keys.
  private List<Key> stored(ManagedObject object, RelationField field) {
    if (object.isUnsaved()) {
      if (field.storage() == RelationField.Storage.CHILDREN
          || field.storage() == RelationField.Storage.REFERRERS) {
        // A later flush must not take a member that was linked from its own side for one taken out.
        object.setBaseline(field, List.of());
      }
      return List.of();
    }
    List<Key> named = field.namedBy(work.loader().entityOf(object));
    if (named != null) {
      return named;
    } else if (object.baseline(field) == null) {
      work.loader().members(object, field);
    }
    return (List<Key>) requireNonNull(object.baseline(field));
  }

  private List<Key> references(ManagedObject object, RelationField field, Collection<?> members) {
    List<Key> references = new ArrayList<>(members.size());
    for (Object member : members) {
      Key reference = isBlank(field, member) ? null : referenceOf(object, field, member);
      if (reference != null) {
        references.add(reference);
      }
    }
    return references;
  }

  private Key referenceOfDetached(ManagedObject object, RelationField field, Object member) {
    Key reference = work.referenceOf(field.target(), member);
    if (reference == null
        || work.known(reference) == null && work.session().locate(reference) == null) {
      throw work.failures()
          .create(
              Problem.UNSAVED,
              "%s of %s holds a %s that is not persistent. Persist it first, or cascade PERSIST to it."
                  .formatted(field, object, field.target().name()));
    }
    return reference;
  }
}
