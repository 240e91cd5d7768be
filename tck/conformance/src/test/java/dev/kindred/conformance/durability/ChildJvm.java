package dev.kindred.conformance.durability;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A program of the test class path in a process of its own, which talks in lines. */
final class ChildJvm implements AutoCloseable {
  private static final String END = "\0";
  private static final long PATIENCE_MINUTES = 3;

  private final Process process;
  private final BlockingQueue<String> unread = new LinkedBlockingQueue<>();
  private final List<String> lines = new ArrayList<>();

  ChildJvm(Class<?> program, List<String> options, Object... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--enable-native-access=ALL-UNNAMED");
    command.add("-Dorg.jboss.logging.provider=slf4j");
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), program.getName()));
    Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    Thread reader = new Thread(this::readLines);
    reader.setDaemon(true);
    reader.start();
  }

  /** Starts a program that runs too briefly to gain from the optimizing compiler. */
  static ChildJvm brief(Class<?> program, String heap, Object... arguments) throws IOException {
    return new ChildJvm(
        program,
        List.of("-Xmx" + heap, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"),
        arguments);
  }

  /** For the child: prints a line in one write, and exits once nobody listens. */
  static void say(String line) {
    byte[] bytes = (line + "\n").getBytes(StandardCharsets.UTF_8);
    System.out.write(bytes, 0, bytes.length);
    if (System.out.checkError()) {
      Runtime.getRuntime().halt(1);
    }
  }

  /** For the child: runs a step over and over in a new thread, and exits if it fails. */
  static void repeatInThread(Runnable step) {
    Thread thread =
        new Thread(
            () -> {
              while (true) {
                step.run();
              }
            });
    thread.setUncaughtExceptionHandler(
        (failed, error) -> {
          error.printStackTrace();
          Runtime.getRuntime().halt(1);
        });
    thread.start();
  }

  /** For the child, on Linux. */
  static long residentMegabytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(line -> line.startsWith("VmRSS:"))
            .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
            .sum()
        >> 10;
  }

  private void readLines() {
    try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
      output.lines().forEach(unread::add);
    } catch (IOException | UncheckedIOException e) {
      unread.add(e.toString());
    } finally {
      unread.add(END);
    }
  }

  /** Returns the next line with a prefix, without the prefix. */
  String await(String prefix) throws InterruptedException {
    for (String line = next(); line != null; line = next()) {
      if (line.startsWith(prefix)) {
        return line.substring(prefix.length());
      }
    }
    throw new AssertionError("The child ended before it said " + prefix + ":\n" + tail());
  }

  private String next() throws InterruptedException {
    String line = unread.poll(PATIENCE_MINUTES, TimeUnit.MINUTES);
    if (line == null) {
      throw new AssertionError("The child hangs:\n" + tail());
    } else if (line.equals(END)) {
      return null;
    }
    lines.add(line);
    return line;
  }

  /** Sends SIGKILL, and returns all that the child said. */
  List<String> kill() throws InterruptedException {
    boolean wasAlive = process.isAlive();
    // Process.destroyForcibly would close the pipe with lines still in it.
    process.toHandle().destroyForcibly();
    drain();
    assertThat(wasAlive).as(this::tail).isTrue();
    return lines;
  }

  /** Waits for a normal exit, and returns all that the child said. */
  List<String> finish() throws InterruptedException {
    drain();
    assertThat(process.exitValue()).as(this::tail).isZero();
    return lines;
  }

  private void drain() throws InterruptedException {
    String line;
    do {
      line = next();
    } while (line != null);
    process.waitFor();
  }

  private String tail() {
    return String.join("\n", lines.subList(Math.max(0, lines.size() - 60), lines.size()));
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
