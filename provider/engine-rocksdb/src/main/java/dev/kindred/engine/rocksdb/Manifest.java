package dev.kindred.engine.rocksdb;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/**
 * How far RocksDB's list of tables has got. RocksDB takes a list that was cut short for a whole
 * one, and deletes the tables that it does not name.
 */
record Manifest(long number, long bytes) {
  static final String CURRENT = "CURRENT";

  private static final Pattern NAME = Pattern.compile("/?(MANIFEST-(\\d{1,18}))\n?");

  /** Returns how much of a database's manifest is on disk. */
  static Manifest of(RocksDB db) throws RocksDBException {
    RocksDB.LiveFiles live = db.getLiveFiles(false);
    return live.files.stream()
        .map(NAME::matcher)
        .filter(Matcher::matches)
        .map(name -> new Manifest(Long.parseLong(name.group(2)), live.manifestFileSize))
        .findAny()
        .orElse(new Manifest(0, 0));
  }

  /** Says what is wrong with a directory's manifest, which once got this far, or returns null. */
  @Nullable String damageIn(Path directory) throws IOException {
    Path current = directory.resolve(CURRENT);
    if (!Files.isRegularFile(current)) {
      return CURRENT + " is missing";
    }
    Matcher name = NAME.matcher(Files.readString(current, StandardCharsets.ISO_8859_1));
    if (!name.matches() || Long.parseLong(name.group(2)) < number) {
      return CURRENT + " is damaged";
    }
    Path file = directory.resolve(name.group(1));
    if (!Files.isRegularFile(file)) {
      return name.group(1) + " is missing";
    } else if (Long.parseLong(name.group(2)) == number && Files.size(file) < bytes) {
      return name.group(1) + " is cut short";
    }
    return LogRecords.findDamage(file).isPresent() ? name.group(1) + " is damaged" : null;
  }
}
