package dev.kindred.enhancer;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that the application sees, without loading any as a class. */
record ClassPath(ClassLoader files) {
  static String resourceOf(String className) {
    return className.replace('.', '/') + ".class";
  }

  List<URL> resources(String name) {
    return files.resources(name).toList();
  }

  /** A class file, or null for a class that is missing or belongs to the JDK. */
  byte @Nullable [] classFile(String className) {
    String resource = resourceOf(className);
    if (className.startsWith("java.")
        || ClassLoader.getPlatformClassLoader().getResource(resource) != null) {
      return null;
    }
    try (InputStream in = files.getResourceAsStream(resource)) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
