package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.RelationField.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entities that relations hold. One load shares one view of the store, and what it has
 * read ahead.
 */
final class StoredMembers {
  private record Side(Key holder, RelationField field) {}

  private final UnitOfWork work;
  private Map<Key, @Nullable Entity> located = Map.of();
  private Map<Side, List<Entity>> scanned = Map.of();
  private @Nullable ReadView view;

  StoredMembers(UnitOfWork work) {
    this.work = work;
  }

  /** Returns the entity that a reference names, or null. */
  @Nullable Entity locate(Key reference) {
    return !located.isEmpty() && located.containsKey(reference)
        ? located.get(reference)
        : work.session().locate(reference);
  }

  /** Reads entities in one batch, for later calls to find. */
  void readAhead(Collection<Key> references) {
    List<Key> missing =
        references.stream()
            .filter(reference -> !located.containsKey(reference))
            .distinct()
            .toList();
    if (!missing.isEmpty()) {
      located = located.isEmpty() ? new HashMap<>() : located;
      Iterator<Key> keys = missing.iterator();
      work.session().locate(missing).forEach(entity -> located.put(keys.next(), entity));
    }
  }

  /** Reads the members of one relation for many objects, for later calls to find. */
  void readAhead(List<ManagedObject> holders, RelationField field) {
    List<Key> named = new ArrayList<>();
    List<ManagedObject> scanning = new ArrayList<>();
    for (ManagedObject holder : holders) {
      Entity entity = holder.mapping().layout().mirrored(requireNonNull(holder.stored()));
      List<Key> listed = listed(entity, field);
      named.addAll(listed);
      if (!FieldLoader.isNamed(field) && (field.many() || listed.isEmpty())) {
        scanning.add(holder);
      }
    }
    if (!field.many() && FieldLoader.isNamed(field) && !work.context().managesRelations()) {
      named.removeIf(
          reference ->
              work.known(reference) != null && !requireNonNull(work.known(reference)).isHollow());
    }
    readAhead(named);
    // In a tree of one kind, the children of one owner are not side by side.
    if (scanning.size() > 1
        && (field.storage() == Storage.REFERRERS
            || field.target().root() != field.declaring().root())) {
      scanAhead(scanning, field);
    }
  }

  /** Returns the members' entities, in the field's order. */
  List<Entity> read(ManagedObject object, Entity stored, RelationField field) {
    Entity entity = object.mapping().layout().mirrored(stored);
    List<Entity> members = locate(listed(entity, field));
    members.removeIf(member -> !field.target().includes(member));
    if (FieldLoader.isNamed(field) || !field.many() && !members.isEmpty()) {
      return sorted(members, field);
    }
    List<Entity> found =
        scanned.isEmpty() ? null : scanned.remove(new Side(object.reference(), field));
    found = found != null ? found : scan(object, field);
    found.removeIf(
        member ->
            !(field.storage() == Storage.CHILDREN
                ? field.holds(member)
                : field.target().includes(member)));
    if (members.isEmpty()) {
      return sorted(found, field);
    }
    Set<Key> listed = members.stream().map(Entity::key).collect(Collectors.toSet());
    found.stream().filter(child -> !listed.contains(child.key())).forEach(members::add);
    return field.indexed() ? members : sorted(members, field);
  }

  /** Returns the entities whose references in a field include a member. */
  List<Entity> holders(Key member, RelationField field) {
    return referring(Index.of(field.declaring().kind(), field.property()), member);
  }

  /** Returns the position after a list's last, or -1 if some member has none. */
  long nextPosition(ManagedObject object, RelationField field) {
    Index index = requireNonNull(field.positionIndex());
    boolean owned = field.storage() == Storage.CHILDREN;
    Key owner = owned ? ownerKey(object) : object.reference();
    if (owner == null || requireNonNull(object.stored()).get(field.property()) != null) {
      return -1;
    }
    Scan positions =
        Scan.index(owner.namespace(), index, owned ? List.of() : List.of(owner), Range.ALL)
            .withKeysOnly()
            .expecting(1);
    try (Rows first = view().scan(owned ? positions.under(owner) : positions);
        Rows last = view().scan((owned ? positions.under(owner) : positions).reversed())) {
      int column = index.columns().size() - 1;
      if (!first.next() || !last.next()) {
        return 0;
      }
      return first.value(column) != null && last.value(column) instanceof Long position
          ? position + 1
          : -1;
    }
  }

  void endLoad() {
    located = Map.of();
    scanned = Map.of();
    if (view != null) {
      view.close();
      view = null;
    }
  }

  /** An owner lists its members only where its children alone would not tell them. */
  private static List<Key> listed(Entity entity, RelationField field) {
    List<Key> named = field.namedBy(entity);
    return named != null ? named : field.holder() ? field.listedIn(entity) : List.of();
  }

  private List<Entity> locate(List<Key> references) {
    readAhead(references);
    return references.stream()
        .map(located::get)
        .filter(Objects::nonNull)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** An ancestor may have moved since the owner was read. */
  private @Nullable Key ownerKey(ManagedObject owner) {
    Entity entity = mayHaveMoved(owner) ? locate(owner.reference()) : owner.stored();
    return entity == null ? null : entity.key();
  }

  private static boolean mayHaveMoved(ManagedObject owner) {
    return !owner.mapping().owningRelations().isEmpty()
        || requireNonNull(owner.stored()).key().parent() != null;
  }

  private List<Entity> scan(ManagedObject object, RelationField field) {
    Key holder = field.storage() == Storage.CHILDREN ? ownerKey(object) : object.reference();
    if (holder == null) {
      return new ArrayList<>();
    }
    return field.storage() == Storage.CHILDREN
        ? all(Scan.children(holder, field.target().kind()))
        : referring(MemberScans.referrers(field), holder);
  }

  private List<Entity> referring(Index references, Key target) {
    return all(Scan.index(target.namespace(), references, List.of(target), Range.ALL));
  }

  private List<Entity> all(Scan scan) {
    List<Entity> found = new ArrayList<>();
    try (Rows rows = view().scan(scan)) {
      while (rows.next()) {
        found.add(rows.entity());
      }
    }
    return found;
  }

  private void scanAhead(List<ManagedObject> holders, RelationField field) {
    boolean owned = field.storage() == Storage.CHILDREN;
    if (owned) {
      readAhead(
          holders.stream()
              .filter(StoredMembers::mayHaveMoved)
              .map(ManagedObject::reference)
              .toList());
    }
    List<Key> keys =
        holders.stream()
            .map(holder -> owned ? ownerKey(holder) : holder.reference())
            .filter(Objects::nonNull)
            .toList();
    scanned = scanned.isEmpty() ? new HashMap<>() : scanned;
    MemberScans.read(view(), field, keys)
        .forEach(
            (holder, members) ->
                scanned.put(new Side(field.declaring().id().referenceOf(holder), field), members));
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
