package dev.kindred.enhancer;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that the application sees, without loading any as a class. */
final class ClassPath implements Closeable {
  private final URLClassLoader files;

  ClassPath(List<Path> entries) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : entries) {
      urls.add(entry.toUri().toURL());
    }
    files = new URLClassLoader(urls.toArray(URL[]::new), null);
  }

  static String resourceOf(String className) {
    return className.replace('.', '/') + ".class";
  }

  List<URL> resources(String name) throws IOException {
    return Collections.list(files.findResources(name));
  }

  /** A class file, or null for a class that is missing or belongs to the JDK. */
  byte @Nullable [] classFile(String className) {
    String resource = resourceOf(className);
    if (ClassLoader.getPlatformClassLoader().getResource(resource) != null) {
      return null;
    }
    try (InputStream in = files.getResourceAsStream(resource)) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
