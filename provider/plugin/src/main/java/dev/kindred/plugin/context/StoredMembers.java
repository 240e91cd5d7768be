package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.plugin.mapping.MappingException;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.value.Containers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the entities that a relation field holds. One load shares one view of the store. */
final class StoredMembers {
  private final UnitOfWork work;
  private @Nullable ReadView view;

  StoredMembers(UnitOfWork work) {
    this.work = work;
  }

  /** Returns the members' references if the entity alone tells them, or null. */
  static @Nullable List<Key> namedBy(Entity entity, RelationField field) {
    return switch (field.storage()) {
      case REFERENCES -> listed(entity, field);
      case OWNER -> {
        Key owner = field.ownerOf(entity);
        yield owner == null ? List.of() : List.of(field.target().id().referenceOf(owner));
      }
      case CHILDREN, REFERRERS -> null;
    };
  }

  /** Returns the references in a field's own property. */
  static List<Key> listed(Entity entity, RelationField field) {
    List<?> values = Containers.asList(entity.get(field.property()));
    List<Key> references = new ArrayList<>(values.size());
    for (Object value : values) {
      if (!(value instanceof Key key) || !key.kind().equals(field.target().kind())) {
        throw new MappingException(
            field.toString(),
            "cannot hold what %s stores, which is not a key of kind %s"
                .formatted(entity.key(), field.target().kind()),
            "Change the field's type, or correct the entity through the native API");
      }
      references.add(field.target().id().referenceOf(key));
    }
    return references;
  }

  /** Returns the members' entities, in the field's order. */
  List<Entity> read(ManagedObject object, Entity entity, RelationField field) {
    List<Key> named = namedBy(entity, field);
    List<Entity> members;
    if (named != null) {
      members = locate(named);
    } else if (field.storage() == RelationField.Storage.REFERRERS) {
      Index index = Index.of(field.target().kind(), requireNonNull(field.opposite()).property());
      members =
          scan(Scan.index(entity.key().namespace(), index, List.of(object.reference()), Range.ALL));
    } else {
      return children(object, entity, field);
    }
    return sorted(members, field);
  }

  void closeView() {
    if (view != null) {
      view.close();
      view = null;
    }
  }

  /** An owner lists its members only where its children alone would not tell them. */
  private List<Entity> children(ManagedObject object, Entity entity, RelationField field) {
    List<Entity> members = field.holder() ? locate(listed(entity, field)) : new ArrayList<>();
    if (!field.many() && !members.isEmpty()) {
      return members;
    }
    // An ancestor may have moved since the owner was read.
    Entity owner =
        object.mapping().owningRelations().isEmpty() && entity.key().parent() == null
            ? entity
            : view().locate(object.reference());
    if (owner == null) {
      return members;
    }
    List<Entity> children = scan(Scan.children(owner.key(), field.target().kind()));
    children.removeIf(child -> !field.holds(child));
    if (members.isEmpty()) {
      return sorted(children, field);
    }
    Set<Key> listed = members.stream().map(Entity::key).collect(Collectors.toSet());
    children.stream().filter(child -> !listed.contains(child.key())).forEach(members::add);
    return field.indexed() ? members : sorted(members, field);
  }

  private List<Entity> locate(List<Key> references) {
    List<Entity> found = new ArrayList<>(references.size());
    if (!references.isEmpty()) {
      for (Entity entity : work.session().locate(references)) {
        if (entity != null) {
          found.add(entity);
        }
      }
    }
    return found;
  }

  private List<Entity> scan(Scan scan) {
    List<Entity> found = new ArrayList<>();
    try (Rows rows = view().scan(scan)) {
      while (rows.next()) {
        found.add(rows.entity());
      }
    }
    return found;
  }

  private static List<Entity> sorted(List<Entity> members, RelationField field) {
    Comparator<Entity> order = field.order();
    if (order != null) {
      members.sort(order);
    }
    return members;
  }

  private ReadView view() {
    if (view == null) {
      view = work.session().view();
    }
    return view;
  }
}
