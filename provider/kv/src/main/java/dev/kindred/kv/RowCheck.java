package dev.kindred.kv;

import dev.kindred.Key;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Verification.Problem;
import dev.kindred.datastore.Verification.Type;
import dev.kindred.datastore.rows.IndexRows;
import dev.kindred.datastore.rows.OrderedReader;
import dev.kindred.kv.spi.ByteCursor;
import dev.kindred.kv.spi.ByteSnapshot;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Compares the stored index and kind rows with those that the stored entities call for, byte for
 * byte and past the cache. If the tables hold no more rows than were found, none can be stray.
 */
final class RowCheck {
  private static final int PRINTED_BYTES = 64;

  private final ByteSnapshot bytes;
  private final EntityCodec codec;
  private final Consumer<Problem> problems;
  private final Map<Long, StoredIndex> indexes = new HashMap<>();
  private final IndexSet indexSet;
  private final List<Wanted> wanted = new ArrayList<>();
  private long found;

  /** The entity of the last row that was tested for being stray, and all its rows. */
  private @Nullable Key lastKey;

  private @Nullable Set<ByteBuffer> lastRows;

  /** A row of an entity, in an index or else in the list of its kind. */
  private record Wanted(byte[] row, Key key, @Nullable StoredIndex index) {
    boolean isRequired() {
      return index == null || index.hasPassed(key);
    }
  }

  RowCheck(ByteSnapshot bytes, EntityCodec codec, Consumer<Problem> problems) {
    this.bytes = bytes;
    this.codec = codec;
    this.problems = problems;
    Map<Index, StoredIndex> all = new HashMap<>();
    Tables.forEachNumbered(
        bytes,
        Tables.INDEX_DEFINITIONS,
        (id, record) -> indexes.put(id, StoredIndex.decode(id, record)));
    indexes.values().forEach(index -> all.put(index.index(), index));
    this.indexSet = new IndexSet(0, all);
  }

  /** Returns the number of stored rows. */
  long run() {
    try (ByteCursor entities = Tables.cursor(bytes, Tables.ENTITIES)) {
      for (byte[] stored = entities.next(); stored != null; stored = entities.next()) {
        want(stored, entities.value());
      }
    }
    findWanted();
    long stored = forEachRow(row -> {});
    if (stored != found) {
      forEachRow(this::reportIfStray);
    }
    return stored;
  }

  private void want(byte[] storedKey, byte[] value) {
    OrderedReader reader = new OrderedReader(storedKey, Tables.ENTITIES.length);
    Key key;
    try {
      key = reader.path(reader.string());
    } catch (RuntimeException e) {
      throw new CorruptionException(
          "The stored key " + hex(storedKey) + " is damaged; restore a backup", null, e);
    }
    Entity entity = decode(key, value);
    if (entity == null) {
      problems.accept(new Problem(Type.UNREADABLE, key, "its stored bytes are damaged"));
    } else {
      wanted.addAll(rowsOf(entity));
    }
    if (wanted.size() >= KvSnapshot.PAGE_ROWS) {
      findWanted();
    }
  }

  private @Nullable Entity decode(Key key, byte[] value) {
    try {
      return codec.decode(key, value);
    } catch (CorruptionException e) {
      return null;
    }
  }

  private List<Wanted> rowsOf(Entity entity) {
    Key key = entity.key();
    List<Wanted> rows = new ArrayList<>();
    if (key.parent() != null) {
      rows.add(new Wanted(Tables.kindRow(key), key, null));
    }
    for (StoredIndex index : indexSet.maintained(key.kind())) {
      // A build that comes to such an entity ends there.
      if (index.hasPassed(key) || !IndexRows.explodes(index.index(), entity)) {
        index.rowsOf(entity).forEach(row -> rows.add(new Wanted(row, key, index)));
      }
    }
    return rows;
  }

  private void findWanted() {
    List<byte[]> rows = wanted.stream().map(Wanted::row).toList();
    int next = 0;
    while (next < rows.size()) {
      for (byte[] value : bytes.getFirst(rows.subList(next, rows.size()), Long.MAX_VALUE)) {
        Wanted row = wanted.get(next++);
        if (value != null) {
          found++;
        } else if (row.isRequired()) {
          problems.accept(
              new Problem(Type.MISSING_INDEX_ROW, row.key, nameOf(row.index) + " lacks its row"));
        }
      }
    }
    wanted.clear();
  }

  private long forEachRow(Consumer<byte[]> action) {
    long count = 0;
    for (byte[] table : List.of(Tables.INDEXES, Tables.KINDS)) {
      try (ByteCursor rows = Tables.cursor(bytes, table)) {
        for (byte[] row = rows.next(); row != null; row = rows.next()) {
          action.accept(row);
          count++;
        }
      }
    }
    return count;
  }

  private void reportIfStray(byte[] row) {
    StoredIndex index = null;
    Key key = null;
    try {
      OrderedReader reader = new OrderedReader(row, 1);
      if (row[0] == Tables.KINDS[0]) {
        reader.string();
        key = reader.path(reader.string());
      } else {
        index = indexes.get(reader.integer());
        key = index == null ? null : IndexRows.keyIn(reader.string(), index.index(), reader);
      }
    } catch (RuntimeException garbled) {
      // It is reported below, by its bytes.
    }
    if (key == null) {
      problems.accept(
          new Problem(Type.STRAY_INDEX_ROW, null, "the row " + hex(row) + " fits no index"));
    } else if (!isAccountedFor(key, row)) {
      problems.accept(
          new Problem(
              Type.STRAY_INDEX_ROW,
              key,
              nameOf(index) + " has a row for it that should not be there"));
    }
  }

  /** The rows of an entity that cannot be decoded get the benefit of the doubt. */
  private boolean isAccountedFor(Key key, byte[] row) {
    if (!key.equals(lastKey)) {
      byte[] stored = bytes.get(Tables.entity(key));
      Entity entity = stored == null ? null : decode(key, stored);
      Set<ByteBuffer> rows = new HashSet<>();
      if (entity != null) {
        rowsOf(entity).forEach(own -> rows.add(ByteBuffer.wrap(own.row)));
      }
      lastKey = key;
      lastRows = stored != null && entity == null ? null : rows;
    }
    return lastRows == null || lastRows.contains(ByteBuffer.wrap(row));
  }

  private static String nameOf(@Nullable StoredIndex index) {
    return index == null ? "the list of its kind" : "the index " + index.index();
  }

  private static String hex(byte[] row) {
    return HexFormat.of().formatHex(row, 0, Math.min(row.length, PRINTED_BYTES));
  }
}
