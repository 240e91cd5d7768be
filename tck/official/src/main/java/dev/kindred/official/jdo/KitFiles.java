package dev.kindred.official.jdo;

import static java.util.Objects.requireNonNull;

import dev.kindred.enhancer.Enhancer;
import dev.kindred.official.Run;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * The files of a built kit.
 *
 * @param module the kit's folder {@code tck}
 */
record KitFiles(Path module) {
  private static final String PACKAGE = "org/apache/jdo/tck";

  static KitFiles in(Path directory) {
    return Stream.of(directory.resolve("tck"), directory)
        .filter(
            module -> Files.exists(module.resolve("target/classes/" + PACKAGE + "/JDO_Test.class")))
        .map(KitFiles::new)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    directory + " does not hold a built JDO kit. Compile its module tck first."));
  }

  /**
   * Returns the kit's own build of the API, which its tests call and whose signatures it checks.
   */
  Path api() {
    return module.resolveSibling("api/target/classes");
  }

  Path conf(String name) {
    return module.resolve("src/main/resources/conf").resolve(name);
  }

  Properties properties(String name) {
    try (InputStream in = Files.newInputStream(conf(name))) {
      Properties properties = new Properties();
      properties.load(in);
      return properties;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<String> configurations() {
    return List.of(
        properties("configurations.list").getProperty("jdo.tck.cfglist").strip().split("\\s+"));
  }

  /** Copies the classes with the metadata of one identity type, and enhances the copy. */
  void enhanceInto(Path target, Identity identity) throws IOException {
    Path resources = module.resolve("src/main/resources");
    copy(module.resolve("target/classes/" + PACKAGE), target.resolve(PACKAGE));
    copy(resources.resolve("jdo").resolve(identity.word), target);
    copy(resources.resolve("orm").resolve(identity.word), target);
    Enhancer.enhance(
        target, Run.ownClassPath(), target.resolveSibling(identity.word + "-compiled"));
  }

  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = to.resolve(from.relativize(file));
        Files.createDirectories(requireNonNull(copy.getParent()));
        Files.copy(file, copy);
      }
    }
  }
}
