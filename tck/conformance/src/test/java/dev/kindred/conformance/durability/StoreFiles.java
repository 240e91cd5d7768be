package dev.kindred.conformance.durability;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The files of a store's directory. */
final class StoreFiles {
  private StoreFiles() {}

  static String url(Path directory) {
    return "kindred:file:" + directory;
  }

  static List<Path> list(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.sorted().toList();
    }
  }

  static List<Path> endingIn(String suffix, Path directory) throws IOException {
    return list(directory).stream().filter(file -> file.toString().endsWith(suffix)).toList();
  }

  /** Replaces a directory with a copy of another. */
  static Path copy(Path from, Path to) throws IOException {
    delete(to);
    Files.createDirectory(to);
    for (Path file : list(from)) {
      Files.copy(file, to.resolve(file.getFileName()));
    }
    return to;
  }

  static void delete(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      for (Path file : list(path)) {
        delete(file);
      }
    }
    Files.deleteIfExists(path);
  }

  /** Returns bytes that do not compress. */
  static byte[] noise(int length, long seed) {
    byte[] bytes = new byte[length];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }
}
