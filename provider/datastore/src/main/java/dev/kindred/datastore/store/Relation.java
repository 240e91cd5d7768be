package dev.kindred.datastore.store;

/**
 * How a mapped relation is stored. Once an owned relation is recorded, a commit fails with {@link
 * ConstraintViolationException} if it would leave a child of that kind under a missing owner.
 *
 * @param name the owner and its field, such as {@code Owner.pets}
 * @param ownerKind the kind that has the field
 * @param childKind the kind at the other end
 * @param owned whether children lie under the owner's key, rather than being referred to
 * @param childHoldsReference whether the child's side is the one that maps the relation
 */
public record Relation(
    String name, String ownerKind, String childKind, boolean owned, boolean childHoldsReference) {}
