package dev.kindred.official.jpa;

import static java.util.Objects.requireNonNull;

import dev.kindred.enhancer.Enhancer;
import dev.kindred.official.Run;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes an enhanced copy of the kit. A test links to its entities before it deploys them, so they
 * are enhanced beforehand, under the mapping files that it will deploy: those of its package.
 */
final class EnhancedKit {
  private EnhancedKit() {}

  /** Returns the class path of the copy, with the kit's libraries and Kindred. */
  static List<Path> create(BuiltKit kit, Path output) throws IOException {
    Path annotated = output.resolve("classes").resolve("annotated");
    Map<Path, List<String>> modules = new TreeMap<>();
    for (Path root : kit.classes()) {
      for (Map.Entry<Path, List<Path>> folder : filesByFolder(root).entrySet()) {
        List<String> mappings = mappingFiles(root, folder.getValue());
        Path module = annotated;
        if (!mappings.isEmpty()) {
          module = annotated.resolveSibling("mapped-" + modules.size());
          modules.put(module, mappings);
        }
        for (Path file : folder.getValue()) {
          copy(file, module.resolve(root.relativize(file)));
        }
      }
    }
    List<Path> classPath = new ArrayList<>(Run.ownClassPath());
    classPath.addAll(kit.libraries());
    enhance(annotated, classPath);
    classPath.add(annotated);
    for (Map.Entry<Path, List<String>> module : modules.entrySet()) {
      // The tests deploy units of their own, which this one would hide if it stayed.
      Path unit = writeUnit(module.getKey(), module.getValue());
      enhance(module.getKey(), classPath);
      Files.delete(unit);
    }
    classPath.addAll(modules.keySet());
    return classPath;
  }

  private static Map<Path, List<Path>> filesByFolder(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .filter(Files::isRegularFile)
          .filter(file -> !file.startsWith(root.resolve("META-INF")))
          .collect(Collectors.groupingBy(file -> requireNonNull(file.getParent())));
    }
  }

  private static List<String> mappingFiles(Path root, List<Path> files) throws IOException {
    List<String> names = new ArrayList<>();
    for (Path file : files) {
      if (file.toString().endsWith(".xml")
          && Files.readString(file, StandardCharsets.ISO_8859_1).contains("<entity-mappings")) {
        names.add(root.toUri().relativize(file.toUri()).getPath());
      }
    }
    return names;
  }

  private static void copy(Path file, Path copy) throws IOException {
    Files.createDirectories(copy.getParent());
    Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
  }

  private static Path writeUnit(Path module, List<String> mappings) throws IOException {
    return Files.writeString(
        Files.createDirectories(module.resolve("META-INF")).resolve("persistence.xml"),
        mappings.stream()
            .map("<mapping-file>%s</mapping-file>"::formatted)
            .collect(
                Collectors.joining(
                    "",
                    "<persistence><persistence-unit name='enhanced'>",
                    "</persistence-unit></persistence>")));
  }

  private static void enhance(Path module, List<Path> classPath) {
    Enhancer.enhance(module, classPath, Path.of(module + "-originals"));
  }
}
