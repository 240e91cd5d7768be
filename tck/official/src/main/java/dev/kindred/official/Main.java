package dev.kindred.official;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.store.Settings;
import dev.kindred.official.jdo.JdoKit;
import dev.kindred.official.jpa.JpaKit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The command behind {@code tck/official/run}. */
public final class Main {
  private static final String USAGE =
      "Usage: run jdo|jpa DIRECTORY [URL] [--only=REGEX] [--kindred.NAME=VALUE ...]";

  private static final Map<String, Kit> KITS = Map.of("jdo", new JdoKit(), "jpa", new JpaKit());

  private Main() {}

  /**
   * Takes this module's directory, and then the user's arguments. Exits with 1 after a difference
   * from the list, and with 2 after a mistake in the arguments.
   */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    try {
      List<String> given = List.of(arguments).subList(1, arguments.length);
      System.exit(run(Path.of(arguments[0]), given) ? 0 : 1);
    } catch (IllegalArgumentException | ConfigurationException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    }
  }

  private static boolean run(Path module, List<String> arguments)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>();
    Map<String, String> options = new TreeMap<>();
    for (String argument : arguments) {
      if (argument.matches("--[\\w.]+=.*")) {
        int equals = argument.indexOf('=');
        options.put(argument.substring(2, equals), argument.substring(equals + 1));
      } else {
        words.add(argument);
      }
    }
    if (words.size() < 2
        || words.size() > 3
        || words.stream().anyMatch(word -> word.startsWith("--"))) {
      throw new IllegalArgumentException(USAGE);
    }
    String name = words.get(0);
    Kit kit = kit(name);
    String only = options.remove("only");
    Settings.fromOnly(options);
    Expectations expected =
        new Expectations(name, Files.readAllLines(module.resolve("not-passing.txt")));
    Run run =
        new Run(
            Path.of(words.get(1)).toAbsolutePath().normalize(),
            Files.createTempDirectory(module.resolve("target"), name + "-"),
            words.size() == 3 ? words.get(2) : null,
            options,
            only == null ? null : Pattern.compile(only));
    return report(run, kit, kit.run(run), expected);
  }

  private static Kit kit(String name) {
    Kit kit = KITS.get(name);
    if (kit == null) {
      throw new IllegalArgumentException(USAGE);
    }
    return kit;
  }

  private static boolean report(Run run, Kit kit, List<Outcome> outcomes, Expectations expected)
      throws IOException {
    if (outcomes.isEmpty()) {
      throw new IllegalArgumentException("No test ran. The logs are in " + run.output());
    }
    Files.write(
        run.output().resolve("results.tsv"), outcomes.stream().map(Outcome::toLine).toList());
    List<String> differences =
        expected.differences(outcomes, test -> run.includes(kit.selectorOf(test)));
    differences.forEach(line -> System.out.printf("%.400s%n", line.replaceAll("\\s+", " ")));
    System.out.printf(
        "%d differences from not-passing.txt. The logs are in %s%n%n",
        differences.size(), run.output());
    Report report = new Report(outcomes);
    System.out.println(report.table());
    System.out.println(report.summary());
    return differences.isEmpty();
  }
}
