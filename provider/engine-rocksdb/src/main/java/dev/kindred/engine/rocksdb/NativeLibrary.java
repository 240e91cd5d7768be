package dev.kindred.engine.rocksdb;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Objects;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.RocksDB;

/**
 * Loads RocksDB's library, and removes the copy that it unpacks. RocksDB itself does that only at a
 * normal exit, so every killed process would leave 17 MB in the temporary directory.
 */
final class NativeLibrary {
  private static boolean loaded;

  private NativeLibrary() {}

  static synchronized void load() throws IOException {
    // RocksDB's own variable names another place to unpack to.
    if (!loaded && System.getenv("ROCKSDB_SHAREDLIB_DIR") == null) {
      File directory = Files.createTempDirectory("kindred").toFile();
      try {
        NativeLibraryLoader.getInstance().loadLibrary(directory.getPath());
      } finally {
        // Windows cannot delete a loaded library, which does no harm.
        Arrays.stream(Objects.requireNonNull(directory.listFiles())).forEach(File::delete);
        directory.delete();
      }
    }
    RocksDB.loadLibrary();
    loaded = true;
  }
}
