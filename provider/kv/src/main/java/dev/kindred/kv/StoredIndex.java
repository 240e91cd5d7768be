package dev.kindred.kv;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.rows.IndexRows;
import dev.kindred.datastore.rows.OrderedReader;
import dev.kindred.datastore.rows.OrderedWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An index as the catalog records it.
 *
 * @param id the number in its rows' prefix
 * @param index its definition
 * @param declared whether it was declared, rather than asked for by a query
 * @param state how far it is
 * @param builtThrough while it is being built, the last key that the build has passed, if any
 */
record StoredIndex(
    long id, Index index, boolean declared, State state, @Nullable Key builtThrough) {
  /** The order of these is part of the storage format. */
  enum State {
    /** Commits keep it up, but queries do not use it. */
    BUILDING,
    READY,
    /** It has no rows, since an entity would have had too many. */
    ABANDONED
  }

  static StoredIndex decode(long id, byte[] record) {
    OrderedReader in = new OrderedReader(record, 0);
    State state = State.values()[(int) in.integer()];
    boolean declared = in.integer() != 0;
    String kind = in.string();
    boolean ancestor = in.integer() != 0;
    List<Index.Column> columns = new ArrayList<>();
    for (long left = in.integer(); left > 0; left--) {
      columns.add(new Index.Column(in.string().intern(), in.integer() != 0));
    }
    return new StoredIndex(
        id,
        new Index(kind, ancestor, columns),
        declared,
        state,
        in.offset() < record.length ? in.key() : null);
  }

  byte[] encode() {
    OrderedWriter out = new OrderedWriter().integer(state.ordinal()).integer(declared ? 1 : 0);
    out.string(index.kind()).integer(index.ancestor() ? 1 : 0).integer(index.columns().size());
    index
        .columns()
        .forEach(column -> out.string(column.property()).integer(column.descending() ? 1 : 0));
    return (builtThrough == null ? out : out.key(builtThrough)).toBytes();
  }

  byte[] recordKey() {
    return Tables.numbered(Tables.INDEX_DEFINITIONS, id);
  }

  StoredIndex at(State state, @Nullable Key builtThrough) {
    return new StoredIndex(id, index, declared, state, builtThrough);
  }

  /** Tells whether the index must have the rows of a key by now. */
  boolean hasPassed(Key key) {
    return state == State.READY || builtThrough != null && key.compareTo(builtThrough) <= 0;
  }

  List<byte[]> rowsOf(@Nullable Entity entity) {
    return entity == null
        ? List.of()
        : IndexRows.of(Tables.index(id, entity.key().namespace()), index, entity);
  }
}
