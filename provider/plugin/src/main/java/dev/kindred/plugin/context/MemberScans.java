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
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads the children or the referrers of many holders at once. Both lie in the order of their
 * holders' keys, so one scan serves all holders that are close together.
 */
final class MemberScans {
  /** How many rows of other holders are cheaper to pass over than a new scan is to start. */
  private static final int TOLERATED_GAP = 32;

  private final RelationField field;
  private final boolean owned;
  private final NavigableMap<Key, List<Entity>> members = new TreeMap<>();
  private final List<Key> foundHolders = new ArrayList<>();
  private final List<Key> foundMembers = new ArrayList<>();

  private MemberScans(RelationField field) {
    this.field = field;
    this.owned = field.storage() == RelationField.Storage.CHILDREN;
  }

  /**
   * Returns the members by holder. An owner is given by its whole key, and any other holder by its
   * reference.
   */
  static Map<Key, List<Entity>> read(ReadView view, RelationField field, List<Key> holders) {
    MemberScans scans = new MemberScans(field);
    holders.forEach(holder -> scans.members.put(holder, new ArrayList<>()));
    Key next = holders.isEmpty() ? null : scans.members.firstKey();
    while (next != null) {
      next = scans.scanFrom(view, next);
    }
    Iterator<Key> owners = scans.foundHolders.iterator();
    view.get(scans.foundMembers)
        .forEach(
            member -> requireNonNull(scans.members.get(owners.next())).add(requireNonNull(member)));
    return scans.members;
  }

  /** Returns the index that finds the members which refer to their holder. */
  static Index referrers(RelationField field) {
    return Index.of(field.target().kind(), requireNonNull(field.opposite()).property());
  }

  /** Scans on from one holder, and returns the holder to start again at, or null. */
  private @Nullable Key scanFrom(ReadView view, Key first) {
    Range from = Range.ALL.from(first, true);
    Scan scan =
        owned
            ? Scan.kind(first.namespace(), field.target().kind()).within(from)
            : Scan.index(
                first.namespace(), referrers(field), List.of(), from.to(members.lastKey(), true));
    try (Rows rows = view.scan(scan.withKeysOnly())) {
      int gap = 0;
      while (rows.next()) {
        Key place = owned ? rows.key() : (Key) requireNonNull(rows.value(0));
        Key holder = owned ? place.parent() : place;
        if (holder != null && members.containsKey(holder)) {
          foundHolders.add(holder);
          foundMembers.add(rows.key());
          gap = 0;
        } else if (!(owned && isUnderHolder(holder))
            && (++gap > TOLERATED_GAP || members.higherKey(place) == null)) {
          return members.higherKey(place);
        }
      }
      return null;
    }
  }

  private boolean isUnderHolder(@Nullable Key key) {
    return key != null && (members.containsKey(key) || isUnderHolder(key.parent()));
  }
}
