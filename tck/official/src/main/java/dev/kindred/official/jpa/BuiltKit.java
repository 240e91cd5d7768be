package dev.kindred.official.jpa;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the kit's own build has left in its directory.
 *
 * @param classes the directories of its tests and their entities
 * @param libraries the jars of its harness
 */
record BuiltKit(List<Path> classes, List<Path> libraries) {
  /** Takes the root of the kit's repository, or its {@code tck} folder. */
  static BuiltKit in(Path directory) throws IOException {
    Path root = Files.isDirectory(directory.resolve("tck")) ? directory.resolve("tck") : directory;
    if (!Files.isDirectory(root.resolve("spec-tests"))) {
      throw new IllegalArgumentException(
          directory
              + " does not hold the Jakarta Persistence kit: it has neither spec-tests nor"
              + " tck/spec-tests. Name a checkout of jakartaee/persistence at 3.2.1-TCK-RELEASE.");
    }
    Path tests = root.resolve("spec-tests/target");
    List<Path> classes = List.of(root.resolve("common/target/classes"), tests.resolve("classes"));
    for (Path compiled : classes) {
      if (!Files.isDirectory(compiled)) {
        throw unbuilt(compiled.toString(), root);
      }
    }
    try (Stream<Path> files = Files.list(tests)) {
      List<Path> libraries =
          files.filter(file -> nameOf(file).matches("(?!persistence-tck).*\\.jar")).toList();
      if (libraries.stream().noneMatch(jar -> nameOf(jar).startsWith("common-"))) {
        throw unbuilt(tests + File.separator + "common-*.jar", root);
      }
      return new BuiltKit(classes, libraries);
    }
  }

  private static String nameOf(Path file) {
    return file.getFileName().toString();
  }

  private static IllegalArgumentException unbuilt(String missing, Path root) {
    return new IllegalArgumentException(
        "%s is missing. Build the kit in %s as far as Maven's package phase."
            .formatted(missing, root));
  }
}
