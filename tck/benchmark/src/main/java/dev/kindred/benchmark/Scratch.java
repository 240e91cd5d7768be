package dev.kindred.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.util.FileSystemUtils;

/** A new directory, which is deleted with all that is in it. */
final class Scratch implements AutoCloseable {
  private final Path path;

  Scratch(Path parent) throws IOException {
    path = Files.createTempDirectory(parent, "kindred-benchmark").toAbsolutePath();
  }

  Path path() {
    return path;
  }

  @Override
  public void close() throws IOException {
    FileSystemUtils.deleteRecursively(path);
  }
}
