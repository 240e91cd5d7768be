package dev.kindred.kv;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.UnavailableException;
import dev.kindred.kv.spi.ByteCursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/**
 * A cursor whose values are all wanted. Once it has gone far, another core reads the next rows
 * while the caller decodes these.
 */
final class ReadAheadCursor implements ByteCursor {
  private static final int STEPS_ALONE = 4096;
  private static final int BATCH_ROWS = 2048;
  private static final int BATCH_BYTES = 256 << 10;

  /** Rows that are larger on average cost more to hold than to wait for. */
  private static final int LARGEST_ROW = 8 << 10;

  private final ByteCursor source;
  private final boolean reverse;
  private long steps;
  private long bytes;

  /** The rows that were read ahead, of which the present one is the last taken. */
  private Rows rows = new Rows();

  private int taken;
  private @Nullable Reading reading;
  private boolean ahead;

  private static final class Rows {
    final List<byte[]> keys = new ArrayList<>();

    /** Its size is the number of rows, since a failure may leave a key without its value. */
    final List<byte[]> values = new ArrayList<>();

    boolean large;

    /** It is thrown only if the scan gets this far. */
    @Nullable Throwable failure;
  }

  /** Whoever asks first does the work, so a busy pool holds up no scan. */
  private final class Reading {
    private @Nullable Rows result;
    private boolean done;

    synchronized void run() {
      if (!done) {
        result = read();
        done = true;
      }
    }

    /** Lets go of the rows, since a busy pool may keep this in its queue for long. */
    synchronized Rows take() {
      run();
      Rows read = requireNonNull(result);
      cancel();
      return read;
    }

    synchronized void cancel() {
      done = true;
      result = null;
    }
  }

  ReadAheadCursor(ByteCursor source, boolean reverse) {
    this.source = source;
    this.reverse = reverse;
  }

  @Override
  public byte @Nullable [] next() {
    while (taken == rows.values.size()) {
      if (reading == null && (steps < STEPS_ALONE || bytes / steps > LARGEST_ROW)) {
        requireNoFailure();
        ahead = false;
        steps++;
        return source.next();
      }
      rows = reading == null ? read() : reading.take();
      taken = 0;
      steps = 0;
      bytes = 0;
      boolean full = !rows.values.isEmpty() && !rows.large && rows.failure == null;
      reading = null;
      if (full) {
        reading = new Reading();
        ForkJoinPool.commonPool().execute(reading::run);
      }
    }
    ahead = true;
    return rows.keys.get(taken++);
  }

  private Rows read() {
    Rows batch = new Rows();
    try {
      long size = 0;
      for (byte[] key;
          batch.keys.size() < BATCH_ROWS && size < BATCH_BYTES && (key = source.next()) != null; ) {
        byte[] value = source.value();
        batch.keys.add(key);
        batch.values.add(value);
        size += (long) key.length + value.length;
      }
      batch.large = size > (long) LARGEST_ROW * batch.keys.size();
    } catch (RuntimeException | Error e) {
      // The source has moved on, so reading again would skip rows. Nothing here may need memory.
      batch.failure = e;
    }
    return batch;
  }

  private void requireNoFailure() {
    if (rows.failure instanceof OutOfMemoryError e) {
      throw new UnavailableException("A scan ran out of memory; raise -Xmx", e);
    } else if (rows.failure instanceof Error e) {
      throw e;
    } else if (rows.failure instanceof RuntimeException e) {
      throw e;
    }
  }

  /** A scan that seeks passes over rows, so this goes back to reading only what is asked for. */
  @Override
  public byte @Nullable [] seek(byte[] bound) {
    while (true) {
      while (taken < rows.values.size()) {
        byte[] key = rows.keys.get(taken++);
        if (Arrays.compareUnsigned(key, bound) < 0 == reverse) {
          ahead = true;
          return key;
        }
      }
      if (reading == null) {
        requireNoFailure();
        ahead = false;
        steps = 0;
        bytes = 0;
        return source.seek(bound);
      }
      rows = reading.take();
      taken = 0;
      reading = null;
    }
  }

  @Override
  public byte[] value() {
    if (ahead) {
      return rows.values.get(taken - 1);
    }
    byte[] value = source.value();
    bytes += value.length;
    return value;
  }

  @Override
  public void close() {
    if (reading != null) {
      reading.cancel();
      reading = null;
    }
    rows = new Rows();
    taken = 0;
    source.close();
  }
}
