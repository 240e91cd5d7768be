package dev.kindred.kv;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.rows.Bytes;
import dev.kindred.kv.spi.Batch;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Stretches of keys that scans have read, as of the latest commit. A seek in the store costs as
 * much as fifty steps here.
 *
 * <p>A commit replaces the pages that it changes before it touches storage, with ones that carry
 * its number. So a reader may use any page that is no later than its snapshot, and never waits.
 */
final class PageCache {
  /** How many keys a page starts with. */
  static final int FRESH_KEYS = 64;

  private static final int MOST_KEYS_JOINED = 96;
  private static final int MOST_KEYS = 128;
  private static final long MOST_BYTES = 128 << 10;

  /** Keeping a page up through more changes would cost more than reading it again. */
  private static final int USUAL_UNREAD_CHANGES = 8;

  /**
   * A page that was slow to read is worth one change for each such time. Storage wades through
   * every key that was lately deleted, and a queue or a ranking leaves thousands in one page's
   * range.
   */
  private static final long READ_NANOS_PER_CHANGE = 4000;

  /** How many commits a page that is being read can catch up with, and how large each may be. */
  private static final int RECENT_COMMITS = 64;

  private static final long RECENT_COMMIT_BYTES = 16 << 10;

  private final Map<Name, Table> tables = new ConcurrentHashMap<>();

  /** Guards every change of the fields below and of the tables. */
  private final Lock lock = new ReentrantLock();

  private final Set<Slot> slots = ConcurrentHashMap.newKeySet();
  private final Eviction<Slot> eviction;

  private final @Nullable Batch[] recent = new Batch[RECENT_COMMITS];
  private long latest;

  /** The earliest version whose pages can still be brought up to date. */
  private volatile long earliest;

  /** The first bytes of a key, which name its table. */
  private record Name(byte[] key, int length) {
    boolean starts(byte[] other) {
      return other.length >= length && Arrays.equals(key, 0, length, other, 0, length);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Name name && length == name.length && starts(name.key);
    }

    @Override
    public int hashCode() {
      int hash = 0;
      for (int i = 0; i < length; i++) {
        hash = 31 * hash + key[i];
      }
      return hash;
    }
  }

  /** One table's pages, by their low ends. Writes to a table that has none cost no search. */
  private record Table(Name name, PackedMap<Slot> pages) {}

  private static final class Slot extends Eviction.Entry {
    final Table table;
    volatile Page page;

    /** Readers reset this with no lock, since a race only changes what is kept. */
    int unreadChanges;

    /** How long its keys took to read from storage. */
    long readNanos;

    Slot(Table table, Page page, long readNanos) {
      this.table = table;
      this.page = page;
      this.readNanos = readNanos;
    }

    long mostUnreadChanges() {
      return Math.max(USUAL_UNREAD_CHANGES, readNanos / READ_NANOS_PER_CHANGE);
    }
  }

  /**
   * What lies ahead of a scan.
   *
   * @param page the page that it is in, or null if it is between pages
   * @param end where the page or the gap ends, in the direction of the scan
   */
  record Stretch(@Nullable Page page, byte[] end) {}

  PageCache(long maxBytes) {
    eviction = new Eviction<>(maxBytes, slots, this::drop);
  }

  /** Returns the stretch from a bound upwards, or in reverse below it, within its table. */
  Stretch at(byte[] bound, int tableLength, boolean reverse) {
    Table table = tables.get(new Name(bound, tableLength));
    Slot slot = table == null ? null : table.pages.last(bound, !reverse);
    Page page = slot == null ? null : slot.page;
    if (slot != null
        && page != null
        && Arrays.compareUnsigned(bound, page.high) < (reverse ? 1 : 0)) {
      slot.markUsed();
      if (slot.unreadChanges > 0) {
        slot.unreadChanges = 0;
      }
      return new Stretch(page, reverse ? page.low : page.high);
    } else if (reverse) {
      return new Stretch(null, page != null ? page.high : Arrays.copyOf(bound, tableLength));
    }
    byte[] next = table == null ? null : table.pages.keyAbove(bound);
    return new Stretch(
        null, next != null ? next : Bytes.afterAll(Arrays.copyOf(bound, tableLength)));
  }

  /** Tells whether it is worth reading a page from a snapshot of some version. */
  boolean wants(long version) {
    return version >= earliest && eviction.admits();
  }

  boolean hasRoom() {
    return !eviction.isNearlyFull();
  }

  /** Keeps a page that was read from a snapshot, unless that would mean waiting. */
  void offer(Page read, int tableLength, long readNanos) {
    if (read.weight() > MOST_BYTES || !lock.tryLock()) {
      return;
    }
    try {
      if (read.version >= earliest) {
        add(
            tables.computeIfAbsent(
                new Name(Arrays.copyOf(read.low, tableLength), tableLength),
                name -> new Table(name, new PackedMap<>())),
            caughtUp(read),
            readNanos);
        eviction.trim();
      }
    } finally {
      lock.unlock();
    }
  }

  private Page caughtUp(Page read) {
    Page page = read;
    for (long commit = read.version + 1; commit <= latest; commit++) {
      for (Batch.Change change :
          requireNonNull(recent[(int) (commit % RECENT_COMMITS)]).changes()) {
        if (change.action() != Batch.Action.REPLACE && page.covers(change.key())) {
          page = page.changed(change, commit);
        }
      }
    }
    return page;
  }

  /** Joins the page with its neighbours, or scans from ever new places would leave crumbs. */
  private void add(Table table, Page page, long readNanos) {
    Slot before = table.pages.last(page.high, false);
    if (before != null && Arrays.compareUnsigned(before.page.high, page.low) > 0) {
      return;
    }
    Slot after = table.pages.last(page.high, true);
    Page whole = page;
    long wholeNanos = readNanos;
    if (after != null && canJoin(whole, after.page)) {
      whole = whole.followedBy(after.page);
      wholeNanos += after.readNanos;
      unlink(after);
    }
    if (before != null && canJoin(before.page, whole)) {
      replace(before, before.page.followedBy(whole));
      before.readNanos += wholeNanos;
    } else {
      Slot slot = new Slot(table, whole, wholeNanos);
      table.pages.put(whole.low, slot);
      slots.add(slot);
      eviction.add(whole.weight());
    }
  }

  private static boolean canJoin(Page first, Page second) {
    return first.size() + second.size() <= MOST_KEYS_JOINED
        && first.weight() + second.weight() <= MOST_BYTES
        && Arrays.equals(first.high, second.low);
  }

  /** Applies the next commit, which must not have reached storage yet. */
  void commit(long number, Batch batch) {
    lock.lock();
    try {
      boolean small = batch.heapBytes() <= RECENT_COMMIT_BYTES;
      recent[(int) (number % RECENT_COMMITS)] = small ? batch : null;
      latest = number;
      earliest = small ? Math.max(earliest, number - RECENT_COMMITS) : number;
      if (!tables.isEmpty()) {
        apply(number, batch);
        eviction.trim();
      }
    } finally {
      lock.unlock();
    }
  }

  private void apply(long number, Batch batch) {
    Name name = null;
    Table table = null;
    for (Batch.Change change : batch.changes()) {
      byte[] key = change.key();
      if (change.action() == Batch.Action.REPLACE) {
        continue;
      } else if (name == null || !name.starts(key)) {
        name = new Name(key, Tables.nameLength(key));
        table = tables.get(name);
      }
      Slot slot = table == null ? null : table.pages.last(key, true);
      if (slot == null || Arrays.compareUnsigned(key, slot.page.high) >= 0) {
        continue;
      } else if (++slot.unreadChanges > slot.mostUnreadChanges()
          || slot.page.size() >= MOST_KEYS
          || slot.page.weight() + key.length > MOST_BYTES) {
        drop(slot);
      } else {
        replace(slot, slot.page.changed(change, number));
      }
    }
  }

  private void replace(Slot slot, Page page) {
    eviction.add(page.weight() - slot.page.weight());
    slot.page = page;
  }

  /** A round of eviction may come upon a slot that is gone. */
  private void drop(Slot slot) {
    if (!slots.contains(slot)) {
      return;
    }
    unlink(slot);
    if (slot.table.pages.isEmpty()) {
      tables.remove(slot.table.name);
    }
  }

  private void unlink(Slot slot) {
    slot.table.pages.remove(slot.page.low);
    slots.remove(slot);
    eviction.add(-slot.page.weight());
  }

  /** Forgets all pages, and takes no more from snapshots before a version. */
  void clear(long version) {
    lock.lock();
    try {
      earliest = version;
      tables.clear();
      slots.forEach(slot -> eviction.add(-slot.page.weight()));
      slots.clear();
    } finally {
      lock.unlock();
    }
  }
}
