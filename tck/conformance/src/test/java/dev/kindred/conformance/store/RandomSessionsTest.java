package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Key;
import dev.kindred.conformance.Stores;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Session;
import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random writes, commits, rollbacks and scans agree with a map of entities. */
class RandomSessionsTest extends EngineContract {
  private static final List<Index> INDEXES =
      List.of(
          Index.of("A", "x"),
          Index.of("A", "y"),
          Index.of("A", "x").thenDescending("y"),
          new Index("A", false, List.of(new Index.Column("y", true), new Index.Column("x", false))),
          Index.of("A", "y").withAncestor(),
          Index.of("B", "x", "y").withAncestor());

  private Random random;
  private RandomValues values;
  private List<Object> common;

  @ParameterizedTest
  @ValueSource(strings = {"0", "16k", "1m"})
  void sessionsBehaveLikeAMap(String cacheSize) {
    random = new Random(cacheSize.hashCode());
    values = new RandomValues(random);
    common = Stream.generate(values::single).limit(5).toList();
    Settings settings =
        Settings.from(Map.of("kindred.cacheSize", cacheSize, "kindred.durability", "os"));
    reopen(settings);
    Map<Key, Entity> committed = new HashMap<>();
    for (int round = 0; round < 240; round++) {
      if (round % 30 == 0 && round / 30 < INDEXES.size()) {
        store.catalog().request(INDEXES.get(round / 30));
      }
      if (round % 25 == 0 && engine != Stores.MEM) {
        reopen(settings);
      }
      Map<Key, Entity> before = Map.copyOf(committed);
      try (ReadView old = begin().view()) {
        committed = runSession(committed);
        verify(old, before);
      }
    }
  }

  private void reopen(Settings settings) {
    store.close();
    store = Store.open(url, settings);
  }

  private Map<Key, Entity> runSession(Map<Key, Entity> committed) {
    Map<Key, Entity> own = new HashMap<>(committed);
    try (Session session = store.begin(values.oneOf(Isolation.values()))) {
      for (int left = random.nextInt(10); left >= 0; left--) {
        try (ReadView view = session.view()) {
          verify(view, own);
        }
        write(session, own);
        if (random.nextInt(4) == 0) {
          session.check();
        }
      }
      if (random.nextInt(5) == 0) {
        return committed;
      }
      session.commit();
      return own;
    }
  }

  private void write(Session session, Map<Key, Entity> own) {
    Key key = randomKey();
    Entity before = own.get(key);
    assertThat(session.get(key)).isEqualTo(before);
    Entity after =
        random.nextInt(8) == 0 ? entity(key) : entity(key, "x", randomValue(), "y", randomValue());
    switch (random.nextInt(before == null ? 3 : 5)) {
      case 0 -> {
        session.put(after);
        own.put(key, after);
      }
      case 1, 3 -> {
        if (before == null && key.parent() != null) {
          // An insert would follow an earlier move of the parent.
          session.put(after);
        } else if (before == null) {
          session.insert(after);
        } else {
          session.update(before, after);
        }
        own.put(key, after);
      }
      case 2 -> {
        session.delete(key);
        own.remove(key);
      }
      default -> moveOrDelete(session, own, before);
    }
  }

  private void moveOrDelete(Session session, Map<Key, Entity> own, Entity before) {
    Key from = before.key();
    Key to = from.withParent(Key.of("Home", random.nextLong()).inNamespace(from.namespace()));
    if (random.nextInt(4) > 0) {
      session.delete(before);
      own.remove(from);
      return;
    }
    session.move(before, before.withKey(to));
    for (Key key : List.copyOf(own.keySet())) {
      if (key.startsWith(from)) {
        own.put(key.rebase(from, to), own.remove(key).withKey(key.rebase(from, to)));
      }
    }
  }

  private void verify(ReadView view, Map<Key, Entity> entities) {
    Scan scan = randomScan();
    List<ScanModel.Expected> expected = ScanModel.rows(entities.values(), scan);
    int pause = random.nextInt(expected.size() + 1);
    List<ScanModel.Expected> actual = new ArrayList<>();
    byte[] position = read(view, scan, pause, actual);
    read(view, position == null ? scan : scan.after(position), Integer.MAX_VALUE, actual);
    assertThat(actual).as(scan::toString).isEqualTo(expected);
  }

  private static byte[] read(ReadView view, Scan scan, int limit, List<ScanModel.Expected> found) {
    int columns = scan.source() instanceof Scan.OfIndex index ? index.index().columns().size() : 0;
    byte[] position = null;
    try (Rows rows = view.scan(scan)) {
      for (int i = 0; i < limit && rows.next(); i++) {
        List<Object> tuple = IntStream.range(0, columns).mapToObj(rows::value).toList();
        found.add(new ScanModel.Expected(rows.entity(), tuple));
        position = rows.position();
      }
    }
    return position;
  }

  private Scan randomScan() {
    Key key = randomKey();
    String namespace = key.namespace();
    Scan scan =
        switch (random.nextInt(8)) {
          case 0 -> Scan.kind(namespace, key.kind());
          case 1 -> Scan.descendants(key.root());
          case 2 -> Scan.children(key.root(), "A");
          case 3 -> Scan.merge(List.of(equality(namespace, 0), equality(namespace, 1)));
          default -> randomIndexScan(key);
        };
    if (!(scan.source() instanceof Scan.OfIndex index) || index.inKeyOrder()) {
      scan = random.nextInt(4) == 0 ? scan.under(key.root()) : scan;
      scan = random.nextInt(3) == 0 ? scan.within(randomRange(this::randomKey)) : scan;
    }
    scan = random.nextBoolean() ? scan.reversed() : scan;
    return (random.nextBoolean() ? scan.withKeysOnly() : scan).expecting(random.nextInt(4));
  }

  private Scan equality(String namespace, int index) {
    return Scan.index(
        namespace, INDEXES.get(index), Collections.singletonList(commonValue()), Range.ALL);
  }

  private Scan randomIndexScan(Key key) {
    Index index = INDEXES.get(random.nextInt(INDEXES.size()));
    List<Object> equal =
        Stream.generate(this::commonValue)
            .limit(random.nextInt(index.columns().size() + 1))
            .toList();
    Range range =
        equal.size() == index.columns().size()
            ? Range.ALL
            : randomRange(() -> values.oneOf(commonValue(), values.single()));
    Scan scan =
        Scan.index(
            key.namespace(), index, equal, random.nextInt(3) == 0 ? range.sameFamily() : range);
    return index.ancestor() ? scan.under(values.oneOf(key, key.root())) : scan;
  }

  private Range randomRange(Supplier<Object> ends) {
    Range range =
        random.nextBoolean() ? Range.ALL.from(ends.get(), random.nextBoolean()) : Range.ALL;
    return random.nextBoolean() ? range.to(ends.get(), random.nextBoolean()) : range;
  }

  private Key randomKey() {
    Key key = null;
    for (int depth = random.nextInt(3); depth >= 0; depth--) {
      String kind = values.oneOf("A", "A", "B");
      key = values.oneOf(Key.of(kind, 0), Key.of(kind, 256), Key.of(kind, "")).withParent(key);
    }
    return key.inNamespace(values.oneOf("", "", "", "n"));
  }

  private Object randomValue() {
    return values.oneOf(commonValue(), Arrays.asList(commonValue(), commonValue()), values.value());
  }

  private Object commonValue() {
    return common.get(random.nextInt(common.size()));
  }
}
