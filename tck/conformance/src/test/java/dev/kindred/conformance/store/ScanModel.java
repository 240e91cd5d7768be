package dev.kindred.conformance.store;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.ValueType;
import dev.kindred.datastore.Values;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.Scan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What a scan should return, worked out from plain entities with no use of the encoding. */
final class ScanModel {
  private ScanModel() {}

  record Expected(Entity entity, List<Object> values) {}

  static List<Expected> rows(Collection<Entity> entities, Scan scan) {
    List<Expected> rows = new ArrayList<>();
    for (Entity entity : entities) {
      Key key = entity.key();
      if (key.namespace().equals(scan.namespace())
          && (scan.ancestor() == null || key.startsWith(scan.ancestor()))
          && contains(scan.keys(), key)) {
        tuples(entity, scan.source()).forEach(values -> rows.add(new Expected(entity, values)));
      }
    }
    Comparator<Expected> order =
        (a, b) -> {
          for (int i = 0; i < a.values.size(); i++) {
            int sign = Values.compare(a.values.get(i), b.values.get(i));
            if (sign != 0) {
              return ((Scan.OfIndex) scan.source()).index().columns().get(i).descending()
                  ? -sign
                  : sign;
            }
          }
          return a.entity.key().compareTo(b.entity.key());
        };
    rows.sort(scan.reverse() ? order.reversed() : order);
    return rows;
  }

  private static List<List<Object>> tuples(Entity entity, Scan.Source source) {
    boolean matches = true;
    if (source instanceof Scan.OfIndex index) {
      return index.index().kind().equals(entity.key().kind())
          ? tuples(entity, index, List.of())
          : List.of();
    } else if (source instanceof Scan.OfKind kind) {
      matches = kind.kind().equals(entity.key().kind());
    } else if (source instanceof Scan.OfChildren children) {
      matches =
          children.kind().equals(entity.key().kind())
              && children.parent().equals(entity.key().parent());
    } else if (source instanceof Scan.OfMerge merge) {
      matches = merge.parts().stream().noneMatch(part -> tuples(entity, part).isEmpty());
    }
    return matches ? List.of(List.of()) : List.of();
  }

  private static List<List<Object>> tuples(Entity entity, Scan.OfIndex source, List<Object> start) {
    int column = start.size();
    if (column == source.index().columns().size()) {
      return List.of(start);
    }
    Object property = entity.get(source.index().columns().get(column).property());
    List<?> values = property instanceof List<?> list ? list : Collections.singletonList(property);
    List<List<Object>> tuples = new ArrayList<>();
    Set<Object> seen = new TreeSet<>(Values::compare);
    for (Object value : values.isEmpty() ? Collections.singletonList(null) : values) {
      boolean matches =
          column < source.equal().size()
              ? Values.compare(value, source.equal().get(column)) == 0
              : column > source.equal().size() || contains(source.range(), value);
      if (matches && seen.add(value)) {
        List<Object> longer = new ArrayList<>(start);
        longer.add(value);
        tuples.addAll(tuples(entity, source, longer));
      }
    }
    return tuples;
  }

  private static boolean contains(Range range, Object value) {
    return passes(value, range.lower(), 1, range.withinFamily() && range.upper() == null)
        && passes(value, range.upper(), -1, range.withinFamily() && range.lower() == null);
  }

  private static boolean passes(Object value, Range.Bound bound, int side, boolean withinFamily) {
    if (bound == null) {
      return true;
    }
    int order = side * Integer.signum(Values.compare(value, bound.value()));
    return (order > 0 || order == 0 && bound.inclusive())
        && (!withinFamily || ValueType.of(value).family() == ValueType.of(bound.value()).family());
  }
}
