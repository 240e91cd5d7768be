package dev.kindred.engine.rocksdb;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.UnavailableException;
import dev.kindred.datastore.spi.Directories;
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
  private static final String MARKER_START = "Kindred store, format ";
  private static final Pattern MARKER_TEXT = Pattern.compile(MARKER_START + "(\\d{1,9})\r?\n");
  private static final int LONGEST_MARKER = 64;

  /** What file systems and desktops put into a directory that is otherwise empty. */
  private static final Set<String> HARMLESS =
      Set.of("lost+found", ".DS_Store", ".gitkeep", ".gitignore");

  final LogFiles logs;
  final DiskSpace space;

  private final Path path;
  private final RandomAccessFile marker;
  private final RunningMarker running;

  /** The length of the marker's line, which a watermark follows. It is 0 until there is a store. */
  private int markerLength;

  private StoreDirectory(Path path, RandomAccessFile marker) throws IOException {
    this.path = path;
    this.marker = marker;
    this.logs = new LogFiles(path);
    this.space = new DiskSpace(path);
    if (!tryLock(marker)) {
      throw new UnavailableException(
          "The store in "
              + path
              + " is open in another process or class loader; close it there, or use another directory",
          null);
    }
    this.running = new RunningMarker(path);
    readMarker();
    checkFiles();
  }

  private void readMarker() throws IOException {
    byte[] content = new byte[(int) Math.min(marker.length(), LONGEST_MARKER)];
    marker.readFully(content);
    Matcher text = MARKER_TEXT.matcher(new String(content, StandardCharsets.US_ASCII));
    if (text.lookingAt()) {
      StorageFormat.requireSupported(Long.parseLong(text.group(1)), "The store in " + path);
      markerLength = text.end();
    } else if (content.length > 0) {
      throw Files.exists(path.resolve(Manifest.CURRENT))
          ? damaged(MARKER + " is damaged", Failures.RESTORE)
          : foreign(path);
    }
  }

  /** Finds the damage that RocksDB would overlook, while all the files are still there. */
  private void checkFiles() throws IOException {
    if (!isNew()) {
      long[] reached = Watermark.read(marker, markerLength, 2);
      String damage = new Manifest(reached[0], reached[1]).damageIn(path);
      if (damage != null) {
        throw damaged(damage, Failures.RESTORE);
      }
    }
    if (!needsLog()) {
      logs.cutAtDamage();
      return;
    }
    String damage = logs.damage();
    if (damage != null) {
      throw damaged("it was not closed, and " + damage, remedy());
    }
  }

  private CorruptionException damaged(String damage, String remedy) {
    return new CorruptionException(
        "The store in " + path + " could not be opened: " + damage + "; " + remedy, null, null);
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
    return markerLength == 0;
  }

  /**
   * Tells whether the store is open or was not closed, so that some commits are only in the log.
   */
  boolean needsLog() {
    return running.exists();
  }

  /** RocksDB refuses to track the logs of a database that has none. */
  boolean canTrackLogs() throws IOException {
    return !logs.list().isEmpty() || !Files.exists(path.resolve(Manifest.CURRENT));
  }

  /** Says what to do about damage that keeps the store from opening. */
  String remedy() {
    return Failures.RESTORE
        + (needsLog()
            ? ", or delete the file "
                + RunningMarker.NAME
                + " to give up the commits that the log has lost"
            : "");
  }

  /** Throws if a recovery ended before a change that had been synced. */
  void requireRecovered(long sequence) {
    if (sequence < running.synced()) {
      throw damaged("it was not closed, and its log has lost its end", remedy());
    }
  }

  void markOpened(long sequence, Manifest manifest) throws IOException {
    if (isNew()) {
      markCreated();
    }
    Watermark.write(marker, markerLength, manifest.number(), manifest.bytes());
    running.create(sequence);
  }

  void markSynced(long sequence) {
    running.advance(sequence);
  }

  /** Must be called only once the tables hold every commit. */
  void markFlushed(Manifest manifest) throws IOException {
    Watermark.write(marker, markerLength, manifest.number(), manifest.bytes());
    running.delete();
  }

  private void markCreated() throws IOException {
    byte[] line = (MARKER_START + StorageFormat.VERSION + "\n").getBytes(StandardCharsets.US_ASCII);
    marker.write(line);
    marker.getFD().sync();
    Directories.syncParentOf(path);
    markerLength = line.length;
  }

  @Override
  public void close() {
    try (marker) {
      running.close();
    } catch (IOException e) {
      throw Failures.of(this).failed("closed", e);
    }
  }
}
