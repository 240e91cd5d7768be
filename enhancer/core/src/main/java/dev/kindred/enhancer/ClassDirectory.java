package dev.kindred.enhancer;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A compiler's output directory. A class's enhancement depends on other classes and on XML, so each
 * run starts again from the classes as compiled, which are filed under a digest of what they
 * became.
 */
final class ClassDirectory {
  private static final String CLASS = ".class";
  private static final String ORIGINAL = ".original";

  private final Path root;
  private final Path workDirectory;
  private final Map<String, byte[]> onDisk = new HashMap<>();
  private final Map<String, byte[]> compiled = new TreeMap<>();

  ClassDirectory(Path root, Path workDirectory) throws IOException {
    this.root = root;
    this.workDirectory = workDirectory;
    for (Path file : filesEndingIn(root, CLASS)) {
      String path = root.relativize(file).toString();
      String name = path.substring(0, path.length() - CLASS.length()).replace(File.separator, ".");
      if (!name.startsWith("META-INF.")) {
        byte[] bytes = Files.readAllBytes(file);
        Path original = originalOf(bytes);
        onDisk.put(name, bytes);
        compiled.put(name, Files.exists(original) ? Files.readAllBytes(original) : bytes);
      }
    }
  }

  /** The classes by name, as the compiler left them. */
  Map<String, byte[]> compiled() {
    return compiled;
  }

  List<Path> jdoFiles() throws IOException {
    return filesEndingIn(root, ".jdo");
  }

  /** Makes the directory hold these enhanced classes, and every other class as it was compiled. */
  EnhancementReport update(Map<String, byte[]> enhanced) throws IOException {
    List<String> written = new ArrayList<>();
    List<String> upToDate = new ArrayList<>();
    Set<Path> obsolete = new HashSet<>(filesEndingIn(workDirectory, ORIGINAL));
    for (Map.Entry<String, byte[]> entry : enhanced.entrySet()) {
      Path original = originalOf(entry.getValue());
      byte[] source = compiled.get(entry.getKey());
      if (!obsolete.remove(original) && source != null) {
        replace(original, source);
      }
      (store(entry.getKey(), entry.getValue()) ? written : upToDate).add(entry.getKey());
    }
    for (Map.Entry<String, byte[]> entry : compiled.entrySet()) {
      if (!enhanced.containsKey(entry.getKey())) {
        store(entry.getKey(), entry.getValue());
      }
    }
    for (Path original : obsolete) {
      Files.delete(original);
    }
    return new EnhancementReport(written, upToDate);
  }

  private boolean store(String name, byte[] bytes) throws IOException {
    boolean differs = !Arrays.equals(onDisk.get(name), bytes);
    if (differs) {
      replace(root.resolve(ClassPath.resourceOf(name)), bytes);
    }
    return differs;
  }

  private Path originalOf(byte[] enhanced) {
    return workDirectory.resolve(UUID.nameUUIDFromBytes(enhanced) + ORIGINAL);
  }

  /** An interrupted build must not leave half a class that the compiler takes for up to date. */
  private static void replace(Path file, byte[] bytes) throws IOException {
    Files.createDirectories(file.getParent());
    Path draft = Files.write(file.resolveSibling(file.getFileName() + ".tmp"), bytes);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  private static List<Path> filesEndingIn(Path directory, String suffix) throws IOException {
    if (!Files.isDirectory(directory)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(directory)) {
      return files.filter(f -> f.toString().endsWith(suffix) && Files.isRegularFile(f)).toList();
    }
  }
}
