package dev.kindred.kv;

import dev.kindred.Key;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.rows.Bytes;
import dev.kindred.datastore.spi.Mutation;
import dev.kindred.kv.spi.Batch;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Derives the changes of stored bytes that mutations make. */
final class MutationRows {
  /** The entities are on the heap too, and the byte store may copy the batch. */
  private static final long MAX_BATCH_BYTES = Runtime.getRuntime().maxMemory() / 4;

  private static final String REMEDY = "commit the work in parts or raise -Xmx";

  private MutationRows() {}

  static Batch batch(List<Mutation> mutations, IndexSet indexes, EntityCodec codec) {
    try {
      return derive(mutations, indexes, codec);
    } catch (OutOfMemoryError e) {
      // One entity's bytes or rows can pass the limit before they are counted.
      throw new ConstraintViolationException(
          "With its index rows, the commit does not fit in the heap; " + REMEDY, null);
    }
  }

  /** Keeps the rows of each table together, since a sorted store inserts neighbours fastest. */
  private static Batch derive(List<Mutation> mutations, IndexSet indexes, EntityCodec codec) {
    Batch batch = new Batch();
    EntityCodec.Encoder encoder = codec.new Encoder();
    for (Mutation mutation : mutations) {
      Key key = mutation.key();
      Entity after = mutation.after();
      if (after == null) {
        batch.delete(Tables.entity(key));
      } else if (mutation.before() == null) {
        batch.put(Tables.entity(key), encoder.encode(after));
      } else {
        batch.replace(Tables.entity(key), encoder.encode(after));
      }
      requireWithinLimit(batch, key);
    }
    for (Mutation mutation : mutations) {
      Key key = mutation.key();
      Entity after = mutation.after();
      if (key.parent() != null && (after == null || mutation.before() == null)) {
        byte[] row = Tables.kindRow(key);
        if (after == null) {
          batch.delete(row);
        } else {
          batch.put(row, Bytes.EMPTY);
        }
      }
    }
    for (Mutation mutation : mutations) {
      for (StoredIndex index : indexes.maintained(mutation.key().kind())) {
        reindex(index, mutation.before(), mutation.after(), batch);
        requireWithinLimit(batch, mutation.key());
      }
    }
    return batch;
  }

  private static void requireWithinLimit(Batch batch, Key key) {
    if (batch.heapBytes() > MAX_BATCH_BYTES) {
      throw new ConstraintViolationException(
          "With its index rows, the commit passes its limit of "
              + (MAX_BATCH_BYTES >> 20)
              + " MB, a quarter of the heap, at "
              + key
              + "; "
              + REMEDY,
          key);
    }
  }

  /** Writes only the rows that differ, so that one more element in a long list costs one row. */
  static void reindex(
      StoredIndex index, @Nullable Entity before, @Nullable Entity after, Batch batch) {
    if (before != null && after != null && sameColumns(index.index(), before, after)) {
      return;
    }
    Collection<byte[]> obsolete = index.rowsOf(before);
    if (!obsolete.isEmpty() && after != null) {
      Set<byte[]> sorted = new TreeSet<>(Arrays::compareUnsigned);
      sorted.addAll(obsolete);
      obsolete = sorted;
    }
    for (byte[] row : index.rowsOf(after)) {
      if (obsolete.isEmpty() || !obsolete.remove(row)) {
        batch.put(row, Bytes.EMPTY);
      }
    }
    obsolete.forEach(batch::delete);
  }

  private static boolean sameColumns(Index index, Entity before, Entity after) {
    for (Index.Column column : index.columns()) {
      if (!Objects.equals(before.get(column.property()), after.get(column.property()))) {
        return false;
      }
    }
    return true;
  }
}
