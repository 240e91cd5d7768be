package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.plugin.mapping.RelationField;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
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
    Object value = field.get(object.instance());
    return references(
        object,
        field,
        field.many() && value != null
            ? (Collection<?>) value
            : Cascades.membersInMemory(field, value));
  }

  /** Returns the change to a field, or null. A removed object lets go of all its members. */
  @Nullable MemberChange changeOf(ManagedObject object, RelationField field) {
    if (object.isRemoved()) {
      boolean releases =
          field.storage() == RelationField.Storage.CHILDREN && field.holder()
              || field.removesOrphans();
      return releases
          ? MemberChange.between(object, field, stored(object, field), List.of())
          : null;
    } else if (!object.isFieldLoaded(field.number())) {
      return null;
    } else if (isUnloaded(object, field)) {
      List<Key> appended =
          references(object, field, Cascades.membersInMemory(field, field.get(object.instance())));
      return appended.isEmpty() ? null : new MemberChange(object, field, null, appended, List.of());
    }
    List<Key> members = of(object, field);
    return MemberChange.between(object, field, stored(object, field), members);
  }

  @SuppressWarnings("unchecked") // The baseline of a relation is a list of keys.
  private List<Key> stored(ManagedObject object, RelationField field) {
    if (object.isUnsaved()) {
      return List.of();
    }
    List<Key> named = StoredMembers.namedBy(work.loader().entityOf(object), field);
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
      } else if (!work.context().hasDroppedOut(member)) {
        ManagedObject managed = work.managed(member);
        references.add(
            managed != null ? managed.reference() : referenceOfDetached(object, field, member));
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
                  .formatted(field, object, field.target().kind()));
    }
    return reference;
  }
}
