package dev.kindred.datastore.query;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A place in the results of one query: the sort values and key of a result. It names no index and
 * no state of the store, so it outlasts restarts, writes and changes of plan.
 *
 * <p>Its text is safe in a URL. It is not encrypted, so whoever holds it can read those values.
 */
public final class Cursor {
  private static final byte FORMAT = 1;

  private final long queryFingerprint;
  private final List<@Nullable Object> position;

  private Cursor(long queryFingerprint, List<@Nullable Object> position) {
    this.queryFingerprint = queryFingerprint;
    this.position = position;
  }

  /** For a {@link QueryEngine}: returns the cursor at some sort values, or at the start if none. */
  public static Cursor at(Query query, List<@Nullable Object> position) {
    return at(CursorCodec.fingerprint(query), position);
  }

  /**
   * For a query language: returns the cursor at some sort values, in the query with a fingerprint.
   */
  public static Cursor at(long queryFingerprint, List<@Nullable Object> position) {
    return new Cursor(queryFingerprint, Collections.unmodifiableList(new ArrayList<>(position)));
  }

  /**
   * For a {@link QueryEngine}: returns the sort values.
   *
   * @throws IllegalArgumentException if the cursor came from another query
   */
  public List<@Nullable Object> positionIn(Query query) {
    return positionIn(CursorCodec.fingerprint(query));
  }

  /** For a query language: like {@link #positionIn(Query)}, for the query with a fingerprint. */
  public List<@Nullable Object> positionIn(long fingerprint) {
    if (fingerprint != queryFingerprint) {
      throw new IllegalArgumentException(
          "The cursor belongs to another query; use it with the same kind, namespace, ancestor,"
              + " filter and order");
    }
    return position;
  }

  /**
   * Reads the form that {@link #toString} prints.
   *
   * @throws IllegalArgumentException if the text is not a cursor
   */
  public static Cursor parse(String text) {
    try {
      ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(text));
      if (bytes.getInt() != checksum(bytes.array()) || bytes.get() != FORMAT) {
        throw new IllegalArgumentException("Wrong checksum or format");
      }
      return new Cursor(bytes.getLong(), Collections.unmodifiableList(CursorCodec.decode(bytes)));
    } catch (IllegalArgumentException | BufferUnderflowException | DateTimeException e) {
      throw new IllegalArgumentException(
          "The cursor is damaged; pass the text of Cursor.toString() unchanged", e);
    }
  }

  private static int checksum(byte[] cursor) {
    CRC32C checksum = new CRC32C();
    checksum.update(cursor, Integer.BYTES, cursor.length - Integer.BYTES);
    return (int) checksum.getValue();
  }

  /** Prints the cursor with letters, digits, {@code -} and {@code _}. */
  @Override
  public String toString() {
    byte[] values = CursorCodec.encode(position);
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + 1 + Long.BYTES + values.length);
    bytes.putInt(0).put(FORMAT).putLong(queryFingerprint).put(values);
    bytes.putInt(0, checksum(bytes.array()));
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.array());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cursor that
        && queryFingerprint == that.queryFingerprint
        && position.equals(that.position);
  }

  @Override
  public int hashCode() {
    return Objects.hash(queryFingerprint, position);
  }
}
