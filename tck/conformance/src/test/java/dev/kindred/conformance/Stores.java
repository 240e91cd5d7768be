package dev.kindred.conformance;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Gives each test a store of its own. The system property {@code kindred.test.engine} chooses the
 * engine that the suites run on, and is {@code mem} by default.
 */
public enum Stores {
  /** The embedded engine in memory. */
  MEM,
  /** The embedded engine in a temporary directory. */
  FILE;

  private static final AtomicInteger COUNT = new AtomicInteger();

  /** Returns the URL of a new, empty store on the chosen engine. */
  public static String freshUrl() {
    return valueOf(System.getProperty("kindred.test.engine", "mem").toUpperCase(Locale.ROOT))
        .newUrl();
  }

  /** Returns the URL of a new, empty store on this engine. */
  public String newUrl() {
    String name = "store-" + COUNT.incrementAndGet();
    return switch (this) {
      case MEM -> "kindred:mem:" + name;
      case FILE -> "kindred:file:" + Scratch.ROOT.resolve(name);
    };
  }

  /** A directory that is made on first use and removed when the JVM exits. */
  private static final class Scratch {
    static final Path ROOT = create();

    private static Path create() {
      try {
        Path root = Files.createTempDirectory("kindred-test");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(root.toFile())));
        return root;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private static void delete(File file) {
      File[] children = file.listFiles();
      if (children != null) {
        Arrays.stream(children).forEach(Scratch::delete);
      }
      file.delete();
    }
  }
}
