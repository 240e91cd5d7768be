package dev.kindred.datastore.spi;

import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;

/** Makes the names in a directory durable, which syncing the files themselves does not. */
public final class Directories {
  private Directories() {}

  /** Syncs the directory that holds a path, unless the system does not let it be opened. */
  public static void syncParentOf(Path path) throws IOException {
    // An interrupt would close a FileChannel.
    try (AsynchronousFileChannel directory =
        AsynchronousFileChannel.open(path.toAbsolutePath().getParent())) {
      directory.force(true);
    } catch (AccessDeniedException e) {
      // Windows opens no directory, and needs no sync of one.
    }
  }
}
