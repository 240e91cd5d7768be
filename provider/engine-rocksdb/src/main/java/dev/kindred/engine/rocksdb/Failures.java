package dev.kindred.engine.rocksdb;

import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.OutcomeUnknownException;
import dev.kindred.datastore.UnavailableException;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;

/**
 * Turns RocksDB's errors into typed ones.
 *
 * @param store how messages name the store
 */
record Failures(String store) {
  static final String RESTORE = "restore a backup";

  static Failures of(@Nullable StoreDirectory directory) {
    return new Failures(
        directory == null ? "The store in memory" : "The store in " + directory.path());
  }

  static IllegalStateException closed() {
    return new IllegalStateException("The store, or this view of it, is closed");
  }

  /** Returns the error for an operation that changed nothing. */
  DatastoreException failed(String verb, Exception cause) {
    return failed(verb, cause, RESTORE);
  }

  DatastoreException failed(String verb, Exception cause, String remedyForDamage) {
    String message = store + " could not be " + verb + ": " + cause.getMessage();
    return isDamage(cause)
        ? new CorruptionException(message + "; " + remedyForDamage, null, cause)
        : new UnavailableException(message, cause);
  }

  private static boolean isDamage(Exception error) {
    return switch (codeOf(error)) {
      // A missing file or a garbled field of one may be reported as any of these.
      case Corruption, InvalidArgument, NotSupported, NotFound -> true;
      case IOError -> String.valueOf(error.getMessage()).endsWith("No such file or directory");
      default -> false;
    };
  }

  /**
   * Tells whether a write failed because the disk would not take it or an earlier one. Its record
   * is then missing from the log or cut short, so that no recovery applies it.
   */
  static boolean isRefusedByDisk(RocksDBException error) {
    return codeOf(error) == Status.Code.IOError || codeOf(error) == Status.Code.Incomplete;
  }

  private static Status.Code codeOf(Exception error) {
    return error instanceof RocksDBException rocks && rocks.getStatus() != null
        ? rocks.getStatus().getCode()
        : Status.Code.Undefined;
  }

  DatastoreException unwritable(String reason, @Nullable Throwable cause) {
    return new UnavailableException(
        store
            + " cannot be written: "
            + reason
            + ". Nothing was applied; commits work again once its disk has room",
        cause);
  }

  /** Returns the error for any other failed write. Damage stops writes before they are logged. */
  DatastoreException failedWrite(RocksDBException cause) {
    return isDamage(cause) ? failed("written", cause) : uncertain(cause);
  }

  /** Returns the error for a write whose log record may have reached the disk. */
  DatastoreException uncertain(Exception cause) {
    return new OutcomeUnknownException(
        store + " could not be written: " + cause.getMessage(), cause);
  }

  DatastoreException reopened() {
    return new UnavailableException(
        store + " has recovered from a failed write since this read began; begin again", null);
  }

  DatastoreException diverged() {
    return new CorruptionException(
        store + " has other commits on disk than this process has seen; close it and open it again",
        null,
        null);
  }
}
