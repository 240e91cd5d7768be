package dev.kindred.datastore.internal;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.UnavailableException;
import dev.kindred.datastore.spi.Directories;
import dev.kindred.datastore.spi.Storage;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/** A line of text, then an engine's export as gzip, whose checksum shows that the file is whole. */
final class BackupFile {
  private static final byte[] HEADER = "Kindred backup\n".getBytes(StandardCharsets.US_ASCII);
  private static final int BUFFER_BYTES = 64 << 10;

  /** Reads an export. */
  interface Reader<T> {
    T read(InputStream export) throws IOException;
  }

  private final Path path;

  BackupFile(Path path) {
    this.path = path.toAbsolutePath();
  }

  void write(Storage storage) {
    Path directory = path.getParent();
    if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      throw taken();
    } else if (directory == null || !Files.isDirectory(directory)) {
      throw new ConfigurationException(
          directory + " is not a directory; make it before the backup");
    }
    try {
      Path partial = Files.createTempFile(directory, path.getFileName() + ".", ".partial");
      try {
        fill(partial, storage);
        publish(partial);
      } finally {
        Files.deleteIfExists(partial);
      }
      Directories.syncParentOf(path);
    } catch (FileAlreadyExistsException e) {
      throw taken();
    } catch (IOException e) {
      throw new UnavailableException("The backup " + path + " could not be written: " + e, e);
    }
  }

  private ConfigurationException taken() {
    return new ConfigurationException(
        path + " exists, and a backup overwrites nothing; name a new file");
  }

  private static void fill(Path partial, Storage storage) throws IOException {
    try (FileOutputStream file = new FileOutputStream(partial.toFile())) {
      file.write(HEADER);
      Gzip gzip = new Gzip(file);
      try {
        OutputStream export = new BufferedOutputStream(gzip, BUFFER_BYTES);
        storage.export(export);
        export.flush();
        gzip.finish();
        file.getFD().sync();
      } finally {
        gzip.abandon();
      }
    }
  }

  private static final class Gzip extends GZIPOutputStream {
    Gzip(OutputStream out) throws IOException {
      super(out, BUFFER_BYTES);
      def.setLevel(Deflater.BEST_SPEED);
    }

    /** Closing would end an export that failed with a valid checksum. */
    void abandon() {
      def.end();
    }
  }

  /** A link fails if its name is taken, whereas a move looks first and could then overwrite. */
  private void publish(Path partial) throws IOException {
    try {
      Files.createLink(path, partial);
    } catch (FileAlreadyExistsException e) {
      throw e;
    } catch (UnsupportedOperationException | FileSystemException noLinks) {
      Files.move(partial, path);
    }
  }

  /** Reads the whole file, so that nothing is restored from one that is damaged. */
  static BackupFile checked(Path path) {
    BackupFile backup = new BackupFile(path);
    backup.read(export -> export.transferTo(OutputStream.nullOutputStream()));
    return backup;
  }

  <T> T read(Reader<T> reader) {
    if (!Files.isRegularFile(path)) {
      throw notABackup();
    }
    try (InputStream file = new FileInputStream(path.toFile())) {
      if (!Arrays.equals(file.readNBytes(HEADER.length), HEADER)) {
        throw notABackup();
      }
      try (InputStream gzip = new GZIPInputStream(file, BUFFER_BYTES)) {
        return reader.read(new BufferedInputStream(gzip, BUFFER_BYTES));
      }
    } catch (EOFException | ZipException e) {
      throw new CorruptionException(
          "The backup " + path + " is damaged or cut short; use another", null, e);
    } catch (IOException e) {
      throw new UnavailableException("The backup " + path + " could not be read: " + e, e);
    }
  }

  private ConfigurationException notABackup() {
    return new ConfigurationException(
        path + " is not a Kindred backup; name a file that Maintenance.backup wrote");
  }
}
