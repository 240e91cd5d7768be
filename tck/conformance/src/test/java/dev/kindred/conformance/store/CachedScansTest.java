package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Transaction;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scans over many pages of keys give the same rows whatever the cache holds, and however old. */
class CachedScansTest extends EngineContract {
  private static final int ROOTS = 1500;
  private static final Index BY_X = Index.of("A", "x");
  private static final Index BY_Y = Index.of("A", "y");

  private final Map<Key, Entity> committed = new HashMap<>();

  /** A scan that is read a little at a time, while commits go on. */
  private record Reader(
      ReadView view, Scan scan, Rows rows, Iterator<ScanModel.Expected> expected) {}

  private void reopen(String cacheSize) {
    store.close();
    store =
        Store.open(
            engine.newUrl(),
            Settings.from(Map.of("kindred.cacheSize", cacheSize, "kindred.durability", "os")));
    datastore = store.datastore();
    datastore.declareIndex(BY_X);
    datastore.declareIndex(BY_Y);
  }

  @ParameterizedTest
  @ValueSource(strings = {"40k", "400k", "64m"})
  void eachViewSeesItsOwnState(String cacheSize) {
    reopen(cacheSize);
    Random random = new Random(cacheSize.hashCode());
    change(random, 3000);
    List<Reader> readers = new ArrayList<>();
    for (int round = 0; round < 500; round++) {
      Scan scan = randomScan(random);
      ReadView view = begin().view();
      readers.add(
          new Reader(
              view, scan, view.scan(scan), ScanModel.rows(committed.values(), scan).iterator()));
      // Some readers wait for a hundred commits, and some start at once.
      readers.removeIf(
          reader ->
              random.nextInt(1 + reader.scan.expectedRows()) == 0 && !advance(reader, random));
      if (round % 100 == 99) {
        removeMost(random);
      } else {
        change(random, round % 20 == 0 ? 300 : random.nextInt(4));
      }
    }
    readers.forEach(reader -> reader.view.close());
  }

  private static boolean advance(Reader reader, Random random) {
    for (int left = random.nextInt(400); left > 0; left--) {
      assertThat(reader.rows.next()).as(reader.scan::toString).isEqualTo(reader.expected.hasNext());
      if (!reader.expected.hasNext()) {
        reader.view.close();
        return false;
      }
      Entity expected = reader.expected.next().entity();
      assertThat(reader.rows.key()).as(reader.scan::toString).isEqualTo(expected.key());
      if (random.nextInt(8) > 0) {
        assertThat(reader.rows.entity()).isEqualTo(expected);
      }
    }
    return true;
  }

  private void change(Random random, int writes) {
    commit(
        session -> {
          for (int i = 0; i < writes; i++) {
            Key root = Key.of("A", random.nextInt(ROOTS));
            Key key =
                random.nextInt(3) > 0 ? root : Key.of("A", root.id() % 5).child("A", root.id());
            if (random.nextInt(4) == 0) {
              session.delete(key);
              committed.remove(key);
            } else {
              Entity entity =
                  entity(
                      key,
                      "x",
                      random.nextInt(12),
                      "y",
                      random.nextInt(3),
                      "pad",
                      "p".repeat(random.nextInt(200) == 0 ? 70_000 : 1));
              session.put(entity);
              committed.put(key, entity);
            }
          }
        });
  }

  /** Leaves long runs of deleted keys. */
  private void removeMost(Random random) {
    List<Key> doomed = committed.keySet().stream().filter(key -> key.id() % 700 > 20).toList();
    datastore.delete(doomed);
    doomed.forEach(committed::remove);
    change(random, 5);
    assertThat(keys(Scan.kind("", "A"))).hasSize(committed.size());
    assertThat(keys(Scan.index("", BY_X, List.of(), Range.ALL).reversed()))
        .hasSize(committed.size());
    change(random, 3000);
  }

  private static Scan randomScan(Random random) {
    Key key = Key.of("A", random.nextInt(ROOTS));
    Scan ofX = Scan.index("", BY_X, List.of(random.nextInt(13)), Range.ALL);
    Scan scan =
        switch (random.nextInt(6)) {
          case 0 ->
              Scan.kind("", "A")
                  .within(Range.ALL.from(key, true).to(Key.of("A", key.id() + 300), false));
          case 1 -> Scan.children(Key.of("A", random.nextInt(6)), "A");
          case 2 -> Scan.descendants(Key.of("A", random.nextInt(6)));
          case 3 -> Scan.merge(List.of(ofX, Scan.index("", BY_Y, List.of(1), Range.ALL)));
          case 4 -> ofX.within(Range.ALL.from(key, random.nextBoolean()));
          default -> Scan.index("", BY_X, List.of(), Range.ALL.from(random.nextLong(8, 13), true));
        };
    return (random.nextBoolean() ? scan.reversed() : scan)
        .expecting(random.nextInt(4) == 0 ? 80 : random.nextInt(3));
  }

  /** Each commit swaps one entity for another, so every state has the same count and sum. */
  @ParameterizedTest
  @ValueSource(strings = {"100k", "64m"})
  void scansBesideCommitsSeeWholeStates(String cacheSize) {
    reopen(cacheSize);
    int size = 600;
    datastore.put(
        IntStream.range(0, size).mapToObj(i -> entity(Key.of("A", i), "x", i, "y", 1)).toList());
    AtomicInteger writers = new AtomicInteger(2);
    inParallel(
        4,
        thread -> {
          if (thread >= 2) {
            for (int round = 0; writers.get() > 0; round++) {
              Scan scan =
                  round % 3 == 0 ? Scan.kind("", "A") : Scan.index("", BY_X, List.of(), Range.ALL);
              assertThat(sumOfX(round % 2 == 0 ? scan : scan.reversed()))
                  .isEqualTo(size * (size - 1L) / 2);
            }
            return;
          }
          Random random = new Random(thread);
          try {
            for (int round = 0; round < 6000; round++) {
              Key from = Key.of("A", random.nextInt(2 * size));
              Key to = Key.of("A", random.nextInt(2 * size));
              datastore.runInTransaction(
                  transaction -> shift(transaction, from, to, random.nextInt(50)));
            }
          } finally {
            writers.decrementAndGet();
          }
        });
  }

  /** Moves an amount to another entity, or the whole entity if there is none. */
  private static void shift(Transaction transaction, Key from, Key to, long amount) {
    Entity source = transaction.get(from);
    Entity target = transaction.get(to);
    if (source != null && target == null) {
      transaction.delete(from);
      transaction.put(source.withKey(to));
    } else if (source != null && !from.equals(to)) {
      transaction.put(entity(from, "x", source.require("x", Long.class) - amount));
      transaction.put(entity(to, "x", target.require("x", Long.class) + amount));
    }
  }

  private long sumOfX(Scan scan) {
    long sum = 0;
    try (ReadView view = begin().view();
        Rows rows = view.scan(scan)) {
      while (rows.next()) {
        sum += rows.entity().require("x", Long.class);
      }
    }
    return sum;
  }
}
