package dev.kindred.benchmark;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The ways that a log is synced, whose rates bound those of one thread's commits. */
enum DiskSync {
  APPEND("append 512 bytes and sync", 0),
  OVERWRITE("overwrite 512 bytes and sync", 256);

  private static final int RECORD_BYTES = 512;

  final String title;
  private final int reusedRecords;

  DiskSync(String title, int reusedRecords) {
    this.title = title;
    this.reusedRecords = reusedRecords;
  }

  /** Measures the disk of a directory. */
  double perSecond(Path directory, double seconds) throws IOException {
    Path file = directory.resolve("syncs");
    try (FileChannel log = FileChannel.open(file, CREATE_NEW, WRITE)) {
      log.write(ByteBuffer.allocate(reusedRecords * RECORD_BYTES));
      log.force(true);
      long start = System.nanoTime();
      long syncs = 0;
      do {
        long slot = reusedRecords == 0 ? syncs : syncs % reusedRecords;
        log.write(ByteBuffer.allocate(RECORD_BYTES).putLong(0, ++syncs), slot * RECORD_BYTES);
        log.force(false);
      } while (System.nanoTime() - start < 1e9 * seconds);
      return 1e9 * syncs / (System.nanoTime() - start);
    } finally {
      Files.delete(file);
    }
  }

  /** Writes out a directory's files now, which the system would do while a workload is timed. */
  static void flush(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        try (FileChannel channel = FileChannel.open(file, WRITE)) {
          channel.force(false);
        }
      }
    }
  }
}
