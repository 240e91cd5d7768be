package dev.kindred.query.plan;

import dev.kindred.datastore.Index;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.query.tree.Ordering;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Chooses the indexes that a conjunction would best be answered from. Equalities alone want one
 * index each, which any other query can merge; with a range or an order they want one composite.
 */
final class WantedIndexes {
  private WantedIndexes() {}

  static List<Index> of(Restrictions all, Demand demand, KindSchema schema) {
    List<Restriction> equalities = new ArrayList<>();
    Set<String> equal = new LinkedHashSet<>();
    for (Restriction equality : all.equalities) {
      String property = Objects.requireNonNull(equality.property());
      if (!schema.unindexed().contains(property)
          && (!equality.isMany() || Candidate.allowsMany(all, equalities))) {
        equalities.add(equality);
        equal.add(property);
      }
    }
    Predicate<String> free = name -> !equal.contains(name) && !schema.unindexed().contains(name);
    List<Index.Column> tail = orderColumns(demand, equalities, free);
    List<String> ranges = all.ranges.keySet().stream().filter(free).toList();
    if (!ranges.isEmpty() && (tail.isEmpty() || !ranges.contains(tail.get(0).property()))) {
      tail = List.of(new Index.Column(ranges.get(0), false));
    }
    if (tail.isEmpty()) {
      // An entity group is small enough to scan for equalities.
      return all.ancestor != null
          ? List.of()
          : equal.stream().map(property -> Index.of(schema.kind(), property)).toList();
    }
    List<Index.Column> columns = new ArrayList<>();
    equal.stream().sorted().forEach(property -> columns.add(new Index.Column(property, false)));
    columns.addAll(tail);
    return List.of(new Index(schema.kind(), all.ancestor != null, columns));
  }

  /** Directions are given relative to the key's, since an index can be read both ways. */
  private static List<Index.Column> orderColumns(
      Demand demand, List<Restriction> equalities, Predicate<String> free) {
    List<Ordering> orderings = demand.order().orderings();
    Map<String, Index.Column> columns = new LinkedHashMap<>();
    for (Ordering ordering : orderings) {
      if (OrderFit.isFixed(ordering, equalities)) {
        continue;
      }
      String property = Demand.indexedProperty(ordering);
      if (property == null || !free.test(property) || columns.containsKey(property)) {
        break;
      }
      boolean keysDescend = orderings.get(orderings.size() - 1).descending();
      columns.put(property, new Index.Column(property, ordering.descending() != keysDescend));
    }
    return List.copyOf(columns.values());
  }
}
