package dev.kindred.kv;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.rows.Bytes;
import dev.kindred.kv.spi.ByteCursor;
import dev.kindred.kv.spi.ByteSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks a range of a snapshot's keys: through cached pages where it can, else through storage. */
final class TableCursor implements AutoCloseable {
  /** A scan that has read so many values from storage is unlikely to find the rest cached. */
  private static final int LONG_SCAN = 2048;

  private final ByteSnapshot storage;
  private final PageCache cache;
  private final long version;
  private final boolean reverse;

  /** The length of the table's name, or -1 if the range spans tables. */
  private final int tableLength;

  /** What is left of the range beyond the present stretch. */
  private byte[] from;

  private byte[] to;

  /** The present stretch is some keys of a page, or else a cursor of the storage. */
  private @Nullable Page page;

  private int next;
  private int stop;

  /** How far the page's entities have been fetched, and what {@link Prefetch} returned. */
  private int fetched;

  int prefetched;

  private @Nullable ByteCursor direct;

  /** Follows the keys of pages for their values, and how many moves it is behind. */
  private @Nullable ByteCursor values;

  private long valuesBehind;
  private long valuesRead;

  /** The present key lies in these bytes. */
  byte[] bytes = Bytes.EMPTY;

  int start;
  int end;

  /** Its place in the page. */
  int index;

  TableCursor(
      ByteSnapshot storage,
      PageCache cache,
      long version,
      byte[] from,
      byte[] to,
      boolean reverse) {
    this.storage = storage;
    this.cache = cache;
    this.version = version;
    this.from = from;
    this.to = to;
    this.reverse = reverse;
    int length = Tables.nameLength(from);
    this.tableLength = length > 0 && Arrays.mismatch(from, to) >= length ? length : -1;
  }

  /** Returns the page that the present key is in, or null. */
  @Nullable Page page() {
    return page;
  }

  /**
   * Hears that the entity of a key of a page is wanted, so that the next ones may be too.
   *
   * @param inOrder whether they are likely to lie in memory as in the page, where the processor
   *     finds the rest of each by itself
   */
  void wantsEntity(@Nullable Page wanted, int at, boolean inOrder) {
    if (wanted != null && wanted == page && (reverse ? at < fetched : at >= fetched)) {
      int rows = inOrder ? wanted.size() : Prefetch.ROWS;
      fetched = reverse ? Math.max(stop, at + 1 - rows) : Math.min(stop, at + rows);
      int first = reverse ? fetched : at;
      int beyond = reverse ? at + 1 : fetched;
      prefetched +=
          inOrder
              ? Prefetch.samples(wanted, first, beyond)
              : Prefetch.entities(wanted, first, beyond);
    }
  }

  /** Moves to the next key, or returns false at the end and ever after. */
  boolean next() {
    valuesBehind++;
    do {
      if (page != null && next != stop) {
        index = reverse ? --next : next++;
        bytes = page.bytes;
        start = page.starts[index];
        end = page.starts[index + 1];
        return true;
      } else if (direct != null && arriveAt(direct.next())) {
        return true;
      }
    } while (startStretch());
    return false;
  }

  /** Skips ahead to the first key at or above a bound, or in reverse to the last key below it. */
  boolean seek(byte[] bound) {
    valuesBehind++;
    if (Bytes.compare(bound, reverse ? to : from, reverse) >= 0) {
      endStretch();
      leaveFrom(bound);
    } else if (page != null) {
      int place = page.countUpTo(bound, false);
      next =
          reverse ? Math.max(stop, Math.min(next, place)) : Math.min(stop, Math.max(next, place));
    } else if (direct != null && arriveAt(direct.seek(bound))) {
      return true;
    }
    return next();
  }

  /** Returns the value of the present key. */
  byte[] value() {
    if (++valuesRead == LONG_SCAN && direct != null) {
      // The rest of a long scan is one stretch.
      byte[] value = direct.value();
      byte[] key = bytes;
      endStretch();
      if (reverse) {
        to = key;
      } else {
        from = Bytes.successor(key);
      }
      return value;
    }
    if (direct != null) {
      return direct.value();
    } else if (values == null) {
      Page current = requireNonNull(page);
      values =
          reverse
              ? storage.cursor(from, current.high, true)
              : storage.cursor(current.low, to, false);
      valuesBehind = Integer.MAX_VALUE;
    }
    byte[] key = Arrays.copyOfRange(bytes, start, end);
    byte[] found =
        valuesBehind == 1 ? values.next() : values.seek(reverse ? Bytes.successor(key) : key);
    valuesBehind = 0;
    if (!Arrays.equals(key, found)) {
      throw new CorruptionException("The store has lost a row; restore a backup", null, null);
    }
    return values.value();
  }

  /**
   * Tells whether the scan has read so much that it would only push other things out of a cache.
   */
  boolean isLong() {
    return valuesRead >= LONG_SCAN;
  }

  private boolean arriveAt(byte @Nullable [] key) {
    if (key != null) {
      bytes = key;
      start = 0;
      end = key.length;
    }
    return key != null;
  }

  private boolean startStretch() {
    endStretch();
    if (Arrays.compareUnsigned(from, to) >= 0) {
      close();
      return false;
    }
    byte[] limit = reverse ? from : to;
    if (tableLength > 0 && !(isLong() && !cache.hasRoom())) {
      PageCache.Stretch ahead = cache.at(reverse ? to : from, tableLength, reverse);
      page = ahead.page() == null && cache.wants(version) ? read(ahead.end()) : ahead.page();
      byte[] reach = page == null ? ahead.end() : reverse ? page.low : page.high;
      limit = reverse ? Bytes.max(reach, from) : Bytes.min(reach, to);
    }
    if (page != null && page.version <= version) {
      prefetched += Prefetch.keys(page);
      int first = from == page.low ? 0 : page.countUpTo(from, false);
      int beyond = limit == page.high ? page.size() : page.countUpTo(to, false);
      next = reverse ? beyond : first;
      stop = reverse ? first : beyond;
      fetched = next;
    } else {
      page = null;
      direct = reverse ? storage.cursor(limit, to, true) : storage.cursor(from, limit, false);
      direct = isLong() ? new ReadAheadCursor(direct, reverse) : direct;
    }
    leaveFrom(limit);
    return true;
  }

  /** Reads a page that starts where this cursor is, and goes at most to the end of a gap. */
  private Page read(byte[] gapEnd) {
    long began = System.nanoTime();
    byte[] low = reverse ? gapEnd : from;
    byte[] high = reverse ? to : gapEnd;
    ByteSnapshot.Glance glance = storage.glance(low, high, reverse, PageCache.FRESH_KEYS);
    List<byte[]> keys = new ArrayList<>(glance.keys());
    boolean whole = glance.whole();
    if (keys.isEmpty() && !whole) {
      // The way is slow, so go no further than the scan has to.
      low = Bytes.max(low, from);
      high = Bytes.min(high, to);
      try (ByteCursor patient = storage.cursor(low, high, reverse)) {
        byte[] first = patient.next();
        whole = first == null;
        keys.addAll(first == null ? List.of() : List.of(first));
      }
    }
    if (reverse) {
      Collections.reverse(keys);
      low = whole ? low : keys.get(0);
    } else {
      high = whole ? high : Bytes.successor(keys.get(keys.size() - 1));
    }
    Page read = new Page(low, high, version, new PackedKeys<>(keys));
    cache.offer(read, tableLength, System.nanoTime() - began);
    return read;
  }

  private void leaveFrom(byte[] bound) {
    if (reverse) {
      to = Bytes.max(bound, from);
    } else {
      from = Bytes.min(bound, to);
    }
  }

  private void endStretch() {
    page = null;
    if (direct != null) {
      direct.close();
      direct = null;
    }
  }

  @Override
  public void close() {
    endStretch();
    from = to;
    if (values != null) {
      values.close();
      values = null;
    }
  }
}
