package dev.kindred.datastore.rows;

import org.jspecify.annotations.Nullable;

/** A stream of rows in the order of a scan. A remote engine reads ahead inside its sources. */
public interface RowSource extends AutoCloseable {
  /** Returns the next row, or null at the end and ever after. */
  @Nullable Row next();

  /** Returns the number of stored rows that this has looked at. */
  long rowsRead();

  @Override
  void close();

  /** A source that can skip ahead. */
  interface Seekable extends RowSource {
    /**
     * Returns the first row at or beyond a position, which must lie ahead of the last row returned.
     */
    @Nullable Row seek(byte[] position);
  }
}
