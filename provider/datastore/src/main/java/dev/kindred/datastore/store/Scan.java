package dev.kindred.datastore.store;

import dev.kindred.Key;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable description of rows to read. Scans are exact: they give every matching row and no
 * other, in the order of {@link Values#compare} and then of keys.
 *
 * <p>A scan is <em>in key order</em> unless it is an index scan with a column beyond its
 * equalities.
 *
 * @param namespace the namespace whose entities are read
 * @param source where the rows come from
 * @param ancestor if not null, only this key and those below it
 * @param keys only these keys; for scans in key order
 * @param reverse whether the whole order is reversed, that of keys among equal values too
 * @param after if not null, only rows that come after this {@link Rows#position}
 * @param keysOnly a hint that {@link Rows#entity} will seldom be called
 * @param expectedRows a hint of how many rows will be taken, which bounds reading ahead; or 0
 */
public record Scan(
    String namespace,
    Source source,
    @Nullable Key ancestor,
    Range keys,
    boolean reverse,
    byte @Nullable [] after,
    boolean keysOnly,
    int expectedRows) {

  /** Where the rows of a scan come from. */
  public sealed interface Source {}

  /** The entities of a kind, at any depth. */
  public record OfKind(String kind) implements Source {}

  /** The entities of every kind. */
  public record OfAnyKind() implements Source {}

  /** The entities of a kind directly below a parent. */
  public record OfChildren(Key parent, String kind) implements Source {}

  /** The rows of an index whose first columns equal some values and whose next lies in a range. */
  public record OfIndex(Index index, List<@Nullable Object> equal, Range range) implements Source {
    /** Tells whether every column has an equality, which puts the rows in key order. */
    public boolean inKeyOrder() {
      return equal.size() == index.columns().size();
    }
  }

  /** The entities that every one of several index scans in key order has. */
  public record OfMerge(List<OfIndex> parts) implements Source {}

  private static Scan of(String namespace, Source source) {
    return new Scan(namespace, source, null, Range.ALL, false, null, false, 0);
  }

  /** Scans every entity of a namespace in key order. */
  public static Scan all(String namespace) {
    return of(namespace, new OfAnyKind());
  }

  /** Scans a kind in key order. */
  public static Scan kind(String namespace, String kind) {
    return of(namespace, new OfKind(kind));
  }

  /** Scans an entity and all below it, of any kind, in key order. */
  public static Scan descendants(Key ancestor) {
    return all(ancestor.namespace()).under(ancestor);
  }

  /** Scans the direct children of one kind in key order, seeking past their own descendants. */
  public static Scan children(Key parent, String kind) {
    return of(parent.namespace(), new OfChildren(parent, kind));
  }

  /**
   * Scans an index. An entity has one row per distinct matching value of a list.
   *
   * @param equal the values of the first columns: null or single values, not lists
   * @param range the values of the next column, or {@link Range#ALL}
   */
  public static Scan index(
      String namespace, Index index, List<? extends @Nullable Object> equal, Range range) {
    int free = index.columns().size() - equal.size();
    if (free < 0 || free == 0 && (range.lower() != null || range.upper() != null)) {
      throw new IllegalArgumentException(
          "The scan has more conditions than " + index + " has columns");
    }
    List<@Nullable Object> values = new ArrayList<>(equal.size());
    for (Object value : equal) {
      values.add(Values.normalize(value));
    }
    return of(namespace, new OfIndex(index, values, range));
  }

  /**
   * Intersects index scans of one kind that are in key order, by a zigzag join that seeks. Only the
   * index and the equalities of each part count: set the ancestor and the rest on the result.
   */
  public static Scan merge(List<Scan> parts) {
    List<OfIndex> sources = new ArrayList<>(parts.size());
    for (Scan part : parts) {
      if (!(part.source instanceof OfIndex source) || !source.inKeyOrder()) {
        throw new IllegalArgumentException(
            "Only index scans in key order can be merged, not " + part.source);
      }
      sources.add(source);
    }
    return of(parts.get(0).namespace, new OfMerge(sources));
  }

  /** Returns the kind of the rows, or null if they may be of any. */
  public @Nullable String kind() {
    if (source instanceof OfKind all) {
      return all.kind;
    } else if (source instanceof OfChildren children) {
      return children.kind;
    }
    Source first = source instanceof OfMerge merge ? merge.parts.get(0) : source;
    return first instanceof OfIndex rows ? rows.index.kind() : null;
  }

  /**
   * Keeps only this key and those below it. An ancestor index needs this; any other index allows it
   * when the scan is in key order.
   */
  public Scan under(Key ancestor) {
    return new Scan(namespace, source, ancestor, keys, reverse, after, keysOnly, expectedRows);
  }

  /** Keeps only keys in a range, whose ends are keys. The scan must be in key order. */
  public Scan within(Range keys) {
    return new Scan(namespace, source, ancestor, keys, reverse, after, keysOnly, expectedRows);
  }

  /** Reads another source with the same bounds, direction and hints. */
  public Scan from(Source source) {
    return new Scan(namespace, source, ancestor, keys, reverse, after, keysOnly, expectedRows);
  }

  /** Turns the order around. */
  public Scan reversed() {
    return new Scan(namespace, source, ancestor, keys, !reverse, after, keysOnly, expectedRows);
  }

  /** Resumes after a position that the same scan gave. Any bytes are safe to pass. */
  public Scan after(byte[] position) {
    return new Scan(namespace, source, ancestor, keys, reverse, position, keysOnly, expectedRows);
  }

  /** Reads no entity until one is asked for. */
  public Scan withKeysOnly() {
    return new Scan(namespace, source, ancestor, keys, reverse, after, true, expectedRows);
  }

  /** Says how many rows the caller expects to take. It may take more. */
  public Scan expecting(int rows) {
    return new Scan(namespace, source, ancestor, keys, reverse, after, keysOnly, rows);
  }
}
