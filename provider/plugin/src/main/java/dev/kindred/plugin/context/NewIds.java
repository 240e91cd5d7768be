package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.plugin.mapping.Cascade;
import dev.kindred.plugin.mapping.DerivedId;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.IdMapping;
import dev.kindred.plugin.mapping.RelationField;
import org.jspecify.annotations.Nullable;

/** Gives a new object its id, after persisting the objects that the id depends on. */
record NewIds(UnitOfWork work, Cascades cascades) {
  /**
   * Completes an object's id, and returns its reference.
   *
   * @param owner the object whose field holds it as a child, if persisting came that way
   */
  Key assign(EntityMapping mapping, Object instance, @Nullable ManagedObject owner, int depth) {
    IdMapping ids = mapping.id();
    for (DerivedId derived : mapping.derivedIds()) {
      Object parent = derived.relation().get(instance);
      // JDO's object ids hold those of the parents, which only persistent objects have.
      boolean needed =
          parent != null && (!derived.apply(instance) || work.context().managesRelations());
      if (needed && depth < Key.MAX_DEPTH) {
        Object managed = cascades.manage(requireNonNull(parent), null, depth + 1).instance();
        derived.relation().set(instance, managed);
        derived.apply(instance);
      }
    }
    boolean needsParent = ids.isKey() && ids.generated() && ids.referenceOfObject(instance) == null;
    ManagedObject parent =
        !needsParent ? null : owner != null ? owner : namedOwner(mapping, instance, depth);
    Key reference =
        ids.complete(instance, work.shared().store(), parent == null ? null : parent.reference());
    if (reference == null) {
      throw work.failures()
          .create(
              Problem.MISUSE,
              (ids.field() != null ? ids.field() : "A part of the id of " + mapping)
                  + " is null. Set the id before the object is persisted, or have it generated.",
              null,
              instance);
    }
    return reference;
  }

  /** A generated key starts with the owner's, so a new owner has to be persisted first. */
  private @Nullable ManagedObject namedOwner(EntityMapping mapping, Object instance, int depth) {
    for (RelationField field : mapping.relations()) {
      Object owner = field.storage() == RelationField.Storage.OWNER ? field.get(instance) : null;
      if (owner == null) {
        continue;
      } else if (field.cascades(Cascade.PERSIST) && depth < Key.MAX_DEPTH) {
        return cascades.manage(owner, null, depth + 1);
      }
      Key reference = work.referenceOf(field.target(), owner);
      if (reference == null) {
        throw work.failures()
            .create(
                Problem.UNSAVED,
                field
                    + " holds an owner without an id, which the new key needs. Persist the owner first.");
      }
      return work.loader().reference(field.target(), reference);
    }
    return null;
  }
}
