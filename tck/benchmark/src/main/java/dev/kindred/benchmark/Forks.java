package dev.kindred.benchmark;

import dev.kindred.benchmark.driver.Contender;
import dev.kindred.benchmark.driver.Software;
import dev.kindred.benchmark.driver.Store;
import dev.kindred.enhancer.Enhancer;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** Starts each contender in a JVM of its own. */
final class Forks {
  /** The kinds of JVM. */
  enum Jvm {
    /** A small young generation makes pauses short and many, so that no single one decides. */
    ROOMY("-Xms3g", "-Xmx3g", "-Xmn256m"),
    BOUNDED("-Xms512m", "-Xmx512m"),
    /** Fills a store that is too large for the others to fill quickly. */
    LOADER("-Xmx8g", "-XX:+UseParallelGC"),
    /** As an application would start: with no flags, and with its own libraries alone. */
    BARE;

    private final List<String> flags;

    Jvm(String... flags) {
      this.flags = List.of(flags);
    }
  }

  private static final String RESULT_MARK = "= ";

  private final Path compiled = locationOf(Forks.class);
  private final List<Path> libraries =
      Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
          .map(entry -> Path.of(entry).toAbsolutePath())
          .filter(entry -> !entry.equals(compiled))
          .toList();
  private final Path enhanced;
  private final Path noLogging;
  private final List<String> extraFlags;
  private final List<String> failures = new ArrayList<>();

  Forks(Path scratch, List<String> extraFlags) throws IOException {
    this.extraFlags = extraFlags;
    // Hibernate announces itself, and each of its conflicts, at length.
    noLogging = Files.createFile(scratch.resolve("logging.properties"));
    // The peers get the classes as they were compiled, and Kindred a copy that it has enhanced.
    enhanced = scratch.resolve("classes");
    FileSystemUtils.copyRecursively(compiled, enhanced);
    Enhancer.enhance(enhanced, libraries, scratch.resolve("enhancer"));
  }

  /** Returns the command that runs a main class for a contender on a store. */
  List<String> command(Jvm jvm, Class<?> main, Contender contender, Store store, List<?> more) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvm.flags);
    if (jvm != Jvm.BARE) {
      command.addAll(List.of("-XX:+ExitOnOutOfMemoryError", "--enable-native-access=ALL-UNNAMED"));
    }
    command.add("-Djava.util.logging.config.file=" + noLogging);
    if (contender.uses(Software.ECLIPSELINK)) {
      command.add("-javaagent:" + locationOf(org.eclipse.persistence.Version.class));
    }
    command.addAll(extraFlags);
    command.addAll(List.of("-cp", classPath(jvm, contender), main.getName()));
    Stream.concat(Stream.of(contender, store), more.stream())
        .map(String::valueOf)
        .forEach(command::add);
    return command;
  }

  /**
   * Runs a command, and hands on each line of results, without its mark. Other lines, such as those
   * of a profiler, go to standard error. A failure is noted, so that it does not end a long run.
   *
   * @return whether it succeeded
   */
  boolean run(String title, List<String> command, Consumer<String> reader)
      throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (BufferedReader output = process.inputReader()) {
      output
          .lines()
          .forEach(
              line -> {
                if (line.startsWith(RESULT_MARK)) {
                  reader.accept(line.substring(RESULT_MARK.length()));
                } else {
                  System.err.println(line);
                }
              });
      if (process.waitFor() != 0) {
        failures.add(title + " failed with exit code " + process.exitValue());
      }
      return process.exitValue() == 0;
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  List<String> failures() {
    return failures;
  }

  private String classPath(Jvm jvm, Contender contender) {
    return Stream.concat(
            Stream.of(contender.isPeer() || contender == Contender.NATIVE ? compiled : enhanced),
            libraries.stream().filter(library -> jvm != Jvm.BARE || needs(contender, library)))
        .map(Path::toString)
        .collect(Collectors.joining(File.pathSeparator));
  }

  /** What no listed software brings is shared. A directory is one of Kindred's modules. */
  private static boolean needs(Contender contender, Path library) {
    String name = Files.isDirectory(library) ? "kindred-" : library.toFile().getName();
    List<Software> owners = Stream.of(Software.values()).filter(each -> each.brings(name)).toList();
    return owners.isEmpty() || owners.stream().anyMatch(contender::uses);
  }

  private static Path locationOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
