package dev.kindred.datastore.rows;

import dev.kindred.Key;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.Scan;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stretch of {@link IndexRows} that a scan other than a merge covers. */
public final class RowRange {
  private final Scan scan;
  private final byte[] prefix;
  private byte[] low = Bytes.EMPTY;
  private byte[] high = Bytes.afterAll(Bytes.EMPTY);

  /** Works out the range, and throws IllegalArgumentException if the scan's parts do not fit. */
  public RowRange(Scan scan) {
    this.scan = scan;
    Key ancestor = scan.ancestor();
    OrderedWriter fixed = new OrderedWriter();
    if (scan.source() instanceof Scan.OfIndex source) {
      if (source.index().ancestor()) {
        if (ancestor == null) {
          throw new IllegalArgumentException("A scan of " + source.index() + " needs an ancestor");
        }
        fixed.put(path(ancestor)).put(OrderedWriter.END);
        ancestor = null;
      }
      IndexRows.columns(source.index(), source.equal().toArray(), fixed);
      if (!source.inKeyOrder()) {
        if (ancestor != null || scan.keys().lower() != null || scan.keys().upper() != null) {
          throw new IllegalArgumentException(
              "This scan of " + source.index() + " is not in key order, so it cannot limit keys");
        }
        limitValues(
            source.range(), source.index().columns().get(source.equal().size()).descending());
      }
    } else if (scan.source() instanceof Scan.OfChildren source) {
      limitToPrefix(new OrderedWriter().path(source.parent()).string(source.kind()).toBytes());
    }
    this.prefix = fixed.toBytes();
    if (ancestor != null) {
      limitToPrefix(path(ancestor));
    }
    limitKeys(scan.keys());
    byte[] after = scan.after();
    if (after != null) {
      limit(!scan.reverse(), scan.reverse() ? after : Bytes.justAfter(after));
    }
  }

  /** Returns the least row of the range. */
  public byte[] from() {
    return rowAt(low);
  }

  /** Returns the bound just above the range, which equals {@link #from} if the range is empty. */
  public byte[] to() {
    return rowAt(Bytes.max(low, high));
  }

  /** Returns the bound just before the row at a position, in the direction of the scan. */
  public byte[] seekBound(byte[] position) {
    return rowAt(scan.reverse() ? Bytes.justAfter(position) : position);
  }

  private byte[] rowAt(byte[] position) {
    return Bytes.concat(prefix, position);
  }

  /** Returns the position of a row of this range that lies among some bytes. */
  public byte[] positionIn(byte[] bytes, int start, int end) {
    return Arrays.copyOfRange(bytes, start + prefix.length, end - IndexRows.TRAILER);
  }

  /** Returns the key in a position. */
  public Key keyAt(byte[] position) {
    OrderedReader reader = new OrderedReader(position, 0);
    if (scan.source() instanceof Scan.OfIndex source) {
      List<Index.Column> columns = source.index().columns();
      for (int i = source.equal().size(); i < columns.size(); i++) {
        reader.skipValue(columns.get(i).descending());
      }
    }
    return reader.path(scan.namespace());
  }

  private void limitValues(Range range, boolean descending) {
    limitValue(
        range.lower(), !descending, descending, range.withinFamily() && range.upper() == null);
    limitValue(
        range.upper(), descending, descending, range.withinFamily() && range.lower() == null);
  }

  private void limitValue(
      Range.@Nullable Bound bound, boolean isLow, boolean descending, boolean withinFamily) {
    if (bound != null) {
      byte[] value = new OrderedWriter().value(bound.value(), descending).toBytes();
      limit(isLow, bound.inclusive() == isLow ? value : Bytes.afterAll(value));
      if (withinFamily) {
        limit(!isLow, new byte[] {(byte) (isLow ? value[0] + 1 : value[0])});
      }
    }
  }

  private void limitKeys(Range range) {
    limitKey(range.lower(), true);
    limitKey(range.upper(), false);
  }

  private void limitKey(Range.@Nullable Bound bound, boolean isLow) {
    if (bound == null) {
      return;
    }
    if (!(bound.value() instanceof Key key)) {
      throw new IllegalArgumentException("A range of keys cannot end at " + bound.value());
    }
    int side = key.namespace().compareTo(scan.namespace());
    if (side == 0) {
      limit(isLow, bound.inclusive() == isLow ? path(key) : Bytes.justAfter(path(key)));
    } else if (side > 0 == isLow) {
      high = Bytes.EMPTY;
    }
  }

  private void limitToPrefix(byte[] start) {
    limit(true, start);
    limit(false, Bytes.afterAll(start));
  }

  private void limit(boolean isLow, byte[] bound) {
    if (isLow) {
      low = Bytes.max(low, bound);
    } else {
      high = Bytes.min(high, bound);
    }
  }

  private byte[] path(Key key) {
    if (!key.namespace().equals(scan.namespace())) {
      throw new IllegalArgumentException(
          key + " is not in the scanned namespace \"" + scan.namespace() + "\"");
    }
    return new OrderedWriter().path(key).toBytes();
  }
}
