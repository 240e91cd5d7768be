package dev.kindred.plugin.mapping;

import static dev.kindred.plugin.mapping.RelationField.Storage.CHILDREN;
import static dev.kindred.plugin.mapping.RelationField.Storage.OWNER;
import static java.util.Objects.requireNonNull;

import dev.kindred.Parent;
import dev.kindred.datastore.store.Catalog;
import dev.kindred.datastore.store.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which relations own their members. The catalog's record of a relation wins over what the
 * annotations say today, so that changing them never hides stored children.
 */
final class RelationLayouts {
  /** A way in which one class could own another. A side that is not mapped is null. */
  private record Ownership(@Nullable RelationField down, @Nullable RelationField up) {
    EntityMapping owner() {
      return down != null ? down.declaring() : requireNonNull(up).target();
    }

    EntityMapping child() {
      return down != null ? down.target() : requireNonNull(up).declaring();
    }

    RelationField holder() {
      return down != null && down.holder() ? down : requireNonNull(up);
    }

    boolean marked() {
      return up != null && up.description.annotation(Parent.class) != null;
    }

    boolean implied() {
      return down != null && down.cascades(Cascade.REMOVE);
    }
  }

  private final List<RelationField> relations;
  private final List<RelationField> holders = new ArrayList<>();
  private final List<Ownership> candidates = new ArrayList<>();

  /** Reads what the annotations of newly mapped classes ask for. */
  RelationLayouts(List<RelationField> relations) {
    this.relations = relations;
    relations.stream()
        .filter(relation -> relation.holder() && !relation.repeated())
        .forEach(holders::add);
    for (RelationField holder : holders) {
      possibleOwnerships(holder).stream()
          .filter(way -> way.marked() || way.implied())
          .forEach(candidates::add);
    }
    for (Ownership way : candidates) {
      if (way.marked() && rivalsOf(way).anyMatch(Ownership::marked)) {
        throw new MappingException(way.child().toString(), "has more than one @Parent", "Keep one");
      } else if (way.marked() && !keysCanNest(way)) {
        throw new MappingException(
            way.child().toString(),
            "has Key ids, so its @Parent must not be able to move",
            "Give " + way.owner() + " Key ids too");
      }
    }
  }

  /** Settles every relation against the catalog, and returns the records that it should hold. */
  List<Relation> settle(Catalog catalog) {
    List<Relation> records = new ArrayList<>();
    List<RelationField> undecided = new ArrayList<>();
    for (RelationField holder : holders) {
      Relation recorded = recordOf(holder, catalog);
      if (recorded == null) {
        undecided.add(holder);
      } else {
        records.addAll(apply(holder, recordedOwnership(holder, recorded)));
      }
    }
    for (RelationField holder : undecided) {
      Ownership chosen =
          candidates.stream()
              .filter(way -> way.holder() == holder && wins(way))
              .findFirst()
              .orElse(null);
      records.addAll(apply(holder, chosen));
    }
    for (RelationField side : relations) {
      // The holder may come from an earlier batch, or map several sides.
      if (!side.holder() && requireNonNull(side.opposite()).storage() == OWNER) {
        side.storeAs(CHILDREN);
      }
      if (side.claimsMembers() && side.storage() == RelationField.Storage.REFERENCES) {
        side.target().listingRelations().add(side);
      }
      if (side.positionsOnMembers() && side.order() == null) {
        side.orderBy(RelationLinker.byPosition(side));
      }
    }
    return records;
  }

  private static List<Ownership> possibleOwnerships(RelationField holder) {
    RelationField inverse = holder.opposite();
    List<Ownership> ways = new ArrayList<>();
    if (holder.readOnly() || !holder.insertable()) {
      return ways;
    }
    // An array's nulls, and the id that a member is part of, need the holder's own property.
    if (!holder.association.shared()
        && (inverse == null || !inverse.many())
        && !holder.isId()
        && holder.association.mapsId() == null
        && !holder.type().isArray()) {
      ways.add(new Ownership(holder, inverse));
    }
    if (!holder.many()) {
      ways.add(new Ownership(inverse, holder));
    }
    return ways;
  }

  private boolean wins(Ownership way) {
    boolean fitsSettled =
        way.child().owningRelations().stream()
            .allMatch(
                settled ->
                    canShare(way, settled)
                        || !way.child()
                            .overlaps(
                                settled.storage() == OWNER
                                    ? settled.declaring()
                                    : settled.target()));
    if (way.marked()) {
      return fitsSettled;
    }
    return fitsSettled
        && rivalsOf(way).allMatch(rival -> !rival.marked() && canShare(way, rival.holder()))
        && !leadsTo(way.child(), way.owner(), new HashSet<>())
        && keysCanNest(way);
  }

  private Stream<Ownership> rivalsOf(Ownership way) {
    return candidates.stream().filter(other -> other != way && other.child().overlaps(way.child()));
  }

  /** Several fields of one owner can share a child class, since each child records its field. */
  private static boolean canShare(Ownership way, RelationField otherHolder) {
    return way.up == null
        && otherHolder.opposite() == null
        && otherHolder.declaring().root() == way.owner().root()
        && otherHolder.storage() != OWNER;
  }

  private boolean leadsTo(EntityMapping from, EntityMapping to, Set<EntityMapping> seen) {
    return from.root() == to.root()
        || seen.add(from.root())
            && candidates.stream()
                .anyMatch(
                    way -> way.owner().root() == from.root() && leadsTo(way.child(), to, seen));
  }

  /** An id that spells out its ancestors would change if one of them moved. */
  private boolean keysCanNest(Ownership way) {
    return !way.child().id().isKey()
        || way.owner().id().isKey()
        || way.owner().owningRelations().isEmpty()
            && candidates.stream().noneMatch(other -> other.child().root() == way.owner().root());
  }

  private static @Nullable Relation recordOf(RelationField holder, Catalog catalog) {
    Relation recorded = catalog.relation(holder.qualifiedName());
    RelationField inverse = holder.opposite();
    return recorded != null || inverse == null
        ? recorded
        : catalog.relation(inverse.qualifiedName());
  }

  private static @Nullable Ownership recordedOwnership(RelationField holder, Relation recorded) {
    if (recorded.equals(describe(recorded.name(), holder, null))) {
      return null;
    }
    for (Ownership way : possibleOwnerships(holder)) {
      if (recorded.owned()
          && recorded.ownerKind().equals(way.owner().kind())
          && recorded.childKind().equals(way.child().kind())) {
        return way;
      }
    }
    throw new MappingException(
        holder.toString(),
        recorded.owned()
            ? "is stored as %s children of %s, which its mapping no longer allows"
                .formatted(recorded.childKind(), recorded.ownerKind())
            : "is stored as references from %s to %s, which its mapping no longer reads"
                .formatted(recorded.ownerKind(), recorded.childKind()),
        "Restore the mapping, or start a new relation under another field name");
  }

  private static List<Relation> apply(RelationField holder, @Nullable Ownership way) {
    if (way != null) {
      if (way.down != null) {
        way.down.storeAs(CHILDREN);
      }
      if (way.up != null) {
        way.up.storeAs(OWNER);
      }
      way.child().owningRelations().add(holder);
    }
    List<Relation> records = new ArrayList<>();
    for (RelationField side : new @Nullable RelationField[] {holder, holder.opposite()}) {
      if (side != null) {
        records.add(describe(side.qualifiedName(), holder, way));
      }
    }
    return records;
  }

  /** Both sides are recorded alike, so that either can be removed from the classes later. */
  private static Relation describe(String name, RelationField holder, @Nullable Ownership way) {
    return way == null
        ? new Relation(name, holder.declaring().kind(), holder.target().kind(), false, false)
        : new Relation(name, way.owner().kind(), way.child().kind(), true, holder == way.up);
  }
}
