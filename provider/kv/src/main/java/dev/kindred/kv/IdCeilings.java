package dev.kindred.kv;

import dev.kindred.Key;
import dev.kindred.datastore.rows.Bytes;
import dev.kindred.datastore.rows.OrderedReader;
import dev.kindred.datastore.rows.OrderedWriter;
import dev.kindred.kv.spi.ByteCursor;
import dev.kindred.kv.spi.ByteSnapshot;
import dev.kindred.kv.spi.ByteStore;
import java.util.HashMap;
import java.util.Map;

/**
 * The highest root id under which anything is stored, per namespace and kind. New entities mostly
 * lie above it, which proves their keys free without a read. Used only under the commit lock.
 */
final class IdCeilings {
  /** Beyond this many, all are forgotten and found again as needed. */
  private static final int MAX_CEILINGS = 10_000;

  private final ByteStore store;
  private final Map<Roots, Ceiling> ceilings = new HashMap<>();

  private record Roots(String namespace, String kind) {}

  private static final class Ceiling {
    long id;

    Ceiling(long id) {
      this.id = id;
    }
  }

  IdCeilings(ByteStore store) {
    this.store = store;
  }

  boolean provesAbsent(Key key) {
    Key root = key.root();
    return !root.hasName() && root.id() > ceiling(root).id;
  }

  /** Must be called before an entity with a new key is written. */
  void raise(Key key) {
    Key root = key.root();
    Ceiling ceiling = ceilings.get(new Roots(root.namespace(), root.kind()));
    if (ceiling != null && !root.hasName()) {
      ceiling.id = Math.max(ceiling.id, root.id());
    }
  }

  private Ceiling ceiling(Key root) {
    if (ceilings.size() > MAX_CEILINGS) {
      ceilings.clear();
    }
    return ceilings.computeIfAbsent(new Roots(root.namespace(), root.kind()), this::find);
  }

  private Ceiling find(Roots roots) {
    byte[] prefix =
        new OrderedWriter().put(Tables.entities(roots.namespace)).string(roots.kind).toBytes();
    byte[] end = Bytes.afterAll(new OrderedWriter().put(prefix).integer(Long.MAX_VALUE).toBytes());
    try (ByteSnapshot snapshot = store.snapshot();
        ByteCursor cursor = snapshot.cursor(prefix, end, true)) {
      byte[] last = cursor.next();
      return new Ceiling(
          last == null ? Long.MIN_VALUE : new OrderedReader(last, prefix.length).integer());
    }
  }
}
