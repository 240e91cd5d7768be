package dev.kindred.enhancer;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Enhances compiled classes in place. It may be called from several threads. */
public final class Enhancer {
  private Enhancer() {}

  /**
   * Makes the JPA and JDO classes of a directory persistable, and routes every other class's direct
   * access to their fields through the generated accessors. No file changes if a class is refused.
   *
   * @param classes the compiler's output, with the module's XML metadata; it need not exist
   * @param classPath the directories and jars that the classes were compiled against
   * @param workDirectory where the classes are kept as compiled, so that a later run can follow a
   *     change of mapping without a recompile; each directory of classes needs its own
   * @throws EnhancementException if a class cannot be enhanced or a file cannot be used
   */
  public static EnhancementReport enhance(Path classes, List<Path> classPath, Path workDirectory) {
    if (!Files.isDirectory(classes)) {
      return new EnhancementReport(List.of(), List.of());
    }
    try (URLClassLoader files = new URLClassLoader(urls(classes, classPath), null)) {
      ClassPath path = new ClassPath(files);
      ClassDirectory directory = new ClassDirectory(classes, workDirectory);
      MappingFiles mappings = MappingFiles.ofModule(path, directory.jdoFiles());
      return directory.update(Enhancement.ofModule(directory.compiled(), mappings, path));
    } catch (IOException | UncheckedIOException e) {
      throw new EnhancementException(classes.toString(), e);
    }
  }

  private static URL[] urls(Path classes, List<Path> classPath) throws IOException {
    List<URL> urls = new ArrayList<>(List.of(classes.toUri().toURL()));
    for (Path entry : classPath) {
      urls.add(entry.toUri().toURL());
    }
    return urls.toArray(URL[]::new);
  }
}
