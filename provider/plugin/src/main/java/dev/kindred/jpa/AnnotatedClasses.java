package dev.kindred.jpa;

import jakarta.persistence.PersistenceException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the classes of a directory or jar that JPA maps, without loading the others. */
final class AnnotatedClasses {
  private static final Pattern MAPPED =
      Pattern.compile("Ljakarta/persistence/(Entity|MappedSuperclass|Embeddable|Converter);");

  private AnnotatedClasses() {}

  static List<String> in(URL root) {
    try {
      Path path = Path.of(root.toURI());
      if (Files.isDirectory(path)) {
        return under(path);
      }
      try (FileSystem jar = FileSystems.newFileSystem(path)) {
        return under(jar.getPath("/"));
      }
    } catch (IOException
        | URISyntaxException
        | FileSystemNotFoundException
        | IllegalArgumentException e) {
      throw new PersistenceException(
          root
              + " cannot be searched for entities. List the classes, and add <exclude-unlisted-classes/>.",
          e);
    }
  }

  private static List<String> under(Path root) throws IOException {
    List<String> names = new ArrayList<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.toList()) {
        String name = root.relativize(file).toString();
        // Annotations are named in the constant pool, as plain text.
        if (name.endsWith(".class")
            && !name.contains("-")
            && MAPPED.matcher(Files.readString(file, StandardCharsets.ISO_8859_1)).find()) {
          names.add(
              name.substring(0, name.length() - ".class".length())
                  .replace(root.getFileSystem().getSeparator(), "."));
        }
      }
    }
    return names;
  }
}
