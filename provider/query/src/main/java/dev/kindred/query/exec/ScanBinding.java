package dev.kindred.query.exec;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.Scan;
import dev.kindred.query.tree.Bound;
import dev.kindred.query.tree.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a {@link ScanPath} into the store's scans, with the values of one run. */
final class ScanBinding {
  private final ScanPath path;
  private final Execution run;

  private final Row outer;

  ScanBinding(ScanPath path, Execution run, Row outer) {
    this.outer = outer;
    this.path = path;
    this.run = run;
  }

  /** Returns the real keys of the ancestors that can have descendants. */
  List<Key> ancestors(Points ancestor, StepCounts counts) {
    List<Key> keys = ancestor.keys(run, outer);
    if (!ancestor.isLocated()) {
      return keys;
    }
    List<Key> located = new ArrayList<>(keys.size());
    for (Entity owner : run.view.locate(keys)) {
      if (owner != null) {
        located.add(owner.key());
        counts.entitiesRead++;
      }
    }
    return located;
  }

  /**
   * Returns the scan, or null if nothing can match.
   *
   * @param choice the value to use for the equality that has many
   */
  @Nullable Scan scan(@Nullable Key ancestor, @Nullable Object choice) {
    Scan.Source source = source(ancestor, choice);
    Range keys = keyRange();
    if (source == null || keys == null) {
      return null;
    }
    Key under = source instanceof Scan.OfChildren ? null : ancestor;
    return new Scan(run.namespace, source, under, keys, path.reverse(), null, false, 0);
  }

  private Scan.@Nullable Source source(@Nullable Key ancestor, @Nullable Object choice) {
    String kind = path.variable().kind();
    if (kind == null) {
      return new Scan.OfAnyKind();
    } else if (path.indexes().isEmpty()) {
      return ancestor != null && path.childrenOnly()
          ? new Scan.OfChildren(ancestor, kind)
          : new Scan.OfKind(kind);
    }
    List<Scan.OfIndex> parts = new ArrayList<>(path.indexes().size());
    for (ScanPath.IndexRange part : path.indexes()) {
      List<@Nullable Object> equal = new ArrayList<>(part.equal().size());
      for (Points points : part.equal()) {
        equal.addAll(
            points.isMany() ? Collections.singletonList(choice) : points.values(run, outer));
      }
      Range range = Ranges.of(part.range(), outer);
      if (range == null || equal.size() < part.equal().size()) {
        return null;
      }
      parts.add(new Scan.OfIndex(part.index(), equal, range));
    }
    return parts.size() == 1 ? parts.get(0) : new Scan.OfMerge(parts);
  }

  /** A bound that is no key of this namespace is left to the filter that follows a key range. */
  private @Nullable Range keyRange() {
    Range range = Range.ALL;
    for (int i = 0; range != null && i < path.keyRange().size(); i++) {
      Bound bound = path.keyRange().get(i);
      Object value = bound.operand().evaluate(outer);
      Object key = path.ids() == null ? value : path.ids().keyFor(value, run.namespace);
      if (isLocalKey(key)) {
        range = Ranges.restrict(range, bound.operator(), key);
      }
    }
    return range;
  }

  private boolean isLocalKey(@Nullable Object value) {
    return value instanceof Key key && key.namespace().equals(run.namespace);
  }

  /**
   * Returns scans that together give the rows of a scan from a cursor on. At (a, b, key) come the
   * keys from there with that a and b, then the later b with that a, and then the later a.
   *
   * @param cursor the cursor's values for the first free columns, and after all of them the key
   */
  List<Scan> from(Scan scan, List<@Nullable Object> cursor) {
    if (cursor.isEmpty()) {
      return List.of(scan);
    }
    Object value = cursor.get(0);
    if (!(scan.source() instanceof Scan.OfIndex source) || source.inKeyOrder()) {
      Range keys = Ranges.after(scan.keys(), scan.reverse(), value, true);
      return keys == null || !isLocalKey(value) ? List.of() : List.of(scan.within(keys));
    }
    List<Scan> scans = new ArrayList<>();
    if (Ranges.contains(source.range(), value)) {
      List<@Nullable Object> equal = new ArrayList<>(source.equal());
      equal.add(value);
      Scan ties = with(scan, new Scan.OfIndex(source.index(), equal, Range.ALL));
      scans.addAll(from(ties, cursor.subList(1, cursor.size())));
    }
    boolean descending = source.index().columns().get(source.equal().size()).descending();
    Range later = Ranges.after(source.range(), descending != scan.reverse(), value, false);
    if (later != null) {
      scans.add(with(scan, new Scan.OfIndex(source.index(), source.equal(), later)));
    }
    return scans;
  }

  private static Scan with(Scan scan, Scan.Source source) {
    return new Scan(
        scan.namespace(), source, scan.ancestor(), scan.keys(), scan.reverse(), null, false, 0);
  }
}
