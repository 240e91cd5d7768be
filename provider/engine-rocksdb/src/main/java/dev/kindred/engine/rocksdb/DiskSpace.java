package dev.kindred.engine.rocksdb;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The room that is left for a store's directory. */
record DiskSpace(Path directory) {
  /** Enough for the small files that opening a database writes. */
  private static final long SLACK_BYTES = 256L << 10;

  private static final int PROBE_BYTES = 4096;

  /** Says true if the file system does not tell. */
  boolean mayHold(long bytes) {
    return directory.toFile().getUsableSpace() >= bytes || directory.toFile().getTotalSpace() == 0;
  }

  /**
   * Tells whether the logs could be turned into a table, and a commit follow. It tries a write too,
   * since a quota or a failing disk does not show in the free space.
   */
  boolean allowsRecovery(long commitBytes) {
    Path probe = directory.resolve("PROBE");
    try {
      if (!mayHold(Math.max(new LogFiles(directory).bytes(), commitBytes) + SLACK_BYTES)) {
        return false;
      }
      try (FileOutputStream out = new FileOutputStream(probe.toFile())) {
        out.write(new byte[PROBE_BYTES]);
        return true;
      } finally {
        Files.deleteIfExists(probe);
      }
    } catch (IOException e) {
      return false;
    }
  }
}
