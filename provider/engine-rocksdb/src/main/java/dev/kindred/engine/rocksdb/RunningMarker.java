package dev.kindred.engine.rocksdb;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The file that is there while some commits may be only in the log, and says which were synced. */
final class RunningMarker implements AutoCloseable {
  static final String NAME = "RUNNING";

  private final Path path;
  private @Nullable RandomAccessFile file;
  private long synced;

  RunningMarker(Path directory) throws IOException {
    this.path = directory.resolve(NAME);
    if (exists()) {
      try (RandomAccessFile left = new RandomAccessFile(path.toFile(), "r")) {
        synced = Watermark.read(left, 0, 1)[0];
      }
    }
  }

  boolean exists() {
    return Files.exists(path);
  }

  /** Returns a sequence number that recovery must reach. */
  synchronized long synced() {
    return synced;
  }

  synchronized void create(long sequence) throws IOException {
    if (file == null) {
      file = new RandomAccessFile(path.toFile(), "rw");
    }
    advance(sequence);
  }

  /** Must be called only once the changes up to a sequence number are on disk. */
  synchronized void advance(long sequence) {
    synced = Math.max(synced, sequence);
    try {
      if (file != null) {
        Watermark.write(file, 0, synced);
      }
    } catch (IOException e) {
      // The commits are safe without the mark.
    }
  }

  /** Must be called only once the tables hold every commit. */
  void delete() throws IOException {
    close();
    Files.deleteIfExists(path);
  }

  @Override
  public synchronized void close() throws IOException {
    if (file != null) {
      file.close();
      file = null;
    }
  }
}
