package dev.kindred.engine.rocksdb;

import dev.kindred.datastore.spi.Directories;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files in a store's directory that hold the commits which are not yet in a table. */
record LogFiles(Path directory) {
  private static final Pattern NAME = Pattern.compile("\\d+\\.log");

  /** Returns the logs, oldest first. */
  List<Path> list() throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .filter(file -> NAME.matcher(file.getFileName().toString()).matches())
          .sorted(
              Comparator.comparingInt((Path file) -> file.toString().length())
                  .thenComparing(Comparator.naturalOrder()))
          .toList();
    }
  }

  long bytes() throws IOException {
    return list().stream().mapToLong(log -> log.toFile().length()).sum();
  }

  /** Says what keeps the logs from being replayed, or returns null. */
  @Nullable String damage() throws IOException {
    List<Path> logs = list();
    for (Path log : logs) {
      OptionalLong damage = LogRecords.findDamage(log);
      if (damage.isPresent()) {
        return log.getFileName() + " is damaged at byte " + damage.getAsLong();
      }
    }
    return logs.isEmpty() ? "the .log file with its latest commits is missing" : null;
  }

  /** Drops everything from the first damage on, so that no commit outlives an earlier one. */
  void cutAtDamage() throws IOException {
    List<Path> logs = list();
    for (int i = 0; i < logs.size(); i++) {
      OptionalLong damage = LogRecords.findDamage(logs.get(i));
      if (damage.isPresent()) {
        for (int later = logs.size() - 1; later > i; later--) {
          Files.delete(logs.get(later));
        }
        try (RandomAccessFile log = new RandomAccessFile(logs.get(i).toFile(), "rw")) {
          log.setLength(damage.getAsLong());
        }
        return;
      }
    }
  }

  /** Syncs the logs without RocksDB, which will not once it has failed to append to one. */
  void sync() throws IOException {
    for (Path path : list()) {
      try (RandomAccessFile log = new RandomAccessFile(path.toFile(), "r")) {
        log.getFD().sync();
        Directories.syncParentOf(path);
      } catch (FileNotFoundException e) {
        // A log goes only once its commits are in a synced table.
        if (Files.exists(path)) {
          throw e;
        }
      }
    }
  }
}
