package dev.kindred.engine.rocksdb;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.UnavailableException;
import dev.kindred.datastore.rows.Bytes;
import dev.kindred.kv.StorageFormat;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A store's directory, held by this process. A marker file gives the format and carries the lock,
 * so both are checked before RocksDB, which writes as it opens, touches anything.
 */
final class StoreDirectory implements AutoCloseable {
  private static final String MARKER = "KINDRED";
  private static final String RUNNING = "RUNNING";
  private static final String MARKER_START = "Kindred store, format ";
  private static final Pattern MARKER_TEXT = Pattern.compile(MARKER_START + "(\\d{1,9})\r?\n");
  private static final int LONGEST_MARKER = 64;

  /** What file systems and desktops put into a directory that is otherwise empty. */
  private static final Set<String> HARMLESS =
      Set.of("lost+found", ".DS_Store", ".gitkeep", ".gitignore");

  private final Path path;
  private final RandomAccessFile marker;
  private final boolean isNew;
  private final boolean needsLog;

  private StoreDirectory(Path path, RandomAccessFile marker) throws IOException {
    this.path = path;
    this.marker = marker;
    if (!tryLock(marker)) {
      throw new UnavailableException(
          "The store in "
              + path
              + " is open in another process or class loader; close it there, or use another directory",
          null);
    }
    byte[] content = new byte[(int) Math.min(marker.length(), LONGEST_MARKER)];
    marker.readFully(content);
    this.isNew = content.length == 0;
    if (!isNew) {
      Matcher text = MARKER_TEXT.matcher(new String(content, StandardCharsets.US_ASCII));
      if (!text.lookingAt()) {
        throw foreign(path);
      }
      StorageFormat.requireSupported(Long.parseLong(text.group(1)), "The store in " + path);
    }
    this.needsLog = Files.exists(path.resolve(RUNNING));
    if (needsLog && !hasLog()) {
      throw new CorruptionException(
          "The store in "
              + path
              + " was not closed, and the .log file with its latest commits is missing; "
              + remedy(),
          null,
          null);
    }
  }

  private boolean hasLog() throws IOException {
    try (Stream<Path> files = Files.list(path)) {
      return files.anyMatch(file -> file.toString().endsWith(".log"));
    }
  }

  /** Resolves links in the part of the path that exists. */
  static Path canonical(String address) {
    if (address.startsWith("~")) {
      throw new ConfigurationException(
          "The path " + address + " starts with ~, which only a shell expands; write it in full");
    }
    try {
      Path path = Path.of(address).toAbsolutePath();
      Path existing = path;
      Path rest = Path.of("");
      while (!Files.exists(existing) && existing.getParent() != null) {
        rest = existing.getFileName().resolve(rest);
        existing = existing.getParent();
      }
      return existing.toRealPath().resolve(rest).normalize();
    } catch (IOException | InvalidPathException e) {
      throw unusable(address, e);
    }
  }

  /** Locks a directory that holds a store or nothing, making it if need be. */
  static StoreDirectory lock(Path path) {
    try {
      if (Files.exists(path)
          && !Files.isRegularFile(path.resolve(MARKER))
          && !isEmptyDirectory(path)) {
        throw foreign(path);
      }
      Files.createDirectories(path);
      RandomAccessFile marker = new RandomAccessFile(path.resolve(MARKER).toFile(), "rw");
      try {
        return new StoreDirectory(path, marker);
      } catch (IOException | RuntimeException e) {
        marker.close();
        throw e;
      }
    } catch (IOException e) {
      throw unusable(path.toString(), e);
    }
  }

  private static boolean tryLock(RandomAccessFile marker) throws IOException {
    try {
      return marker.getChannel().tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }

  private static boolean isEmptyDirectory(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return false;
    }
    try (Stream<Path> files = Files.list(path)) {
      return files.allMatch(file -> HARMLESS.contains(file.getFileName().toString()));
    }
  }

  private static ConfigurationException foreign(Path path) {
    return new ConfigurationException(
        path + " holds something other than a Kindred store; name a new or empty directory");
  }

  private static ConfigurationException unusable(String path, Exception cause) {
    return new ConfigurationException(path + " cannot be used as a store's directory: " + cause);
  }

  Path path() {
    return path;
  }

  /** Tells whether the store has yet to be made. If not, missing files are damage. */
  boolean isNew() {
    return isNew;
  }

  /**
   * Tells whether the last user did not close the store, so that some commits are only in the log.
   */
  boolean needsLog() {
    return needsLog;
  }

  /** Says what to do about damage that keeps the store from opening. */
  String remedy() {
    return "restore a backup"
        + (needsLog
            ? ", or delete the file " + RUNNING + " to give up the commits that the log has lost"
            : "");
  }

  void markOpened() throws IOException {
    if (isNew) {
      markCreated();
    }
    Files.write(path.resolve(RUNNING), Bytes.EMPTY);
  }

  /** Must be called only once the tables hold every commit. */
  void markFlushed() throws IOException {
    Files.deleteIfExists(path.resolve(RUNNING));
  }

  private void markCreated() throws IOException {
    marker.write((MARKER_START + StorageFormat.VERSION + "\n").getBytes(StandardCharsets.US_ASCII));
    marker.getFD().sync();
  }

  @Override
  public void close() throws IOException {
    marker.close();
  }
}
