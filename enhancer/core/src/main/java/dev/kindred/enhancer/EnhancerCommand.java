package dev.kindred.enhancer;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The enhancer for build tools other than Maven. */
public final class EnhancerCommand {
  private static final String USAGE =
      """
      Usage: java -jar kindred-agent.jar CLASSES WORK_DIRECTORY [CLASS_PATH]

        CLASSES         the compiler's output directory, which is enhanced in place
        WORK_DIRECTORY  where the classes are kept as compiled, for later runs
        CLASS_PATH      the directories and jars that they were compiled against
      """;

  private EnhancerCommand() {}

  /** Exits with 1 if a class cannot be enhanced, and with 2 if the arguments are wrong. */
  public static void main(String[] arguments) {
    if (arguments.length < 2 || arguments.length > 3) {
      exit(2, USAGE);
    } else if (!Files.isDirectory(Path.of(arguments[0]))) {
      exit(2, arguments[0] + " is not a directory of compiled classes.\n\n" + USAGE);
    }
    try {
      List<Path> classPath = arguments.length == 3 ? classPath(arguments[2]) : List.of();
      System.out.println(
          Enhancer.enhance(Path.of(arguments[0]), classPath, Path.of(arguments[1])).summary());
    } catch (EnhancementException e) {
      exit(1, e.getMessage());
    } catch (IOException e) {
      exit(2, "The class path cannot be read: " + e);
    }
  }

  /** As for {@code java}, an entry that ends in {@code *} stands for the jars of a directory. */
  private static List<Path> classPath(String text) throws IOException {
    List<Path> entries = new ArrayList<>();
    for (String entry : text.split(File.pathSeparator)) {
      if (entry.endsWith("*")) {
        try (DirectoryStream<Path> jars =
            Files.newDirectoryStream(Path.of(entry.substring(0, entry.length() - 1)), "*.jar")) {
          jars.forEach(entries::add);
        }
      } else {
        entries.add(Path.of(entry));
      }
    }
    return entries;
  }

  private static void exit(int status, @Nullable String message) {
    System.err.println(message);
    System.exit(status);
  }
}
