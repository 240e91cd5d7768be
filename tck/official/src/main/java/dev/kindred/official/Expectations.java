package dev.kindred.official;

import dev.kindred.official.Outcome.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The tests of one kit that are listed as not passing. */
final class Expectations {
  private final Map<String, String> listed = new TreeMap<>();

  Expectations(String kit, List<String> lines) {
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).replace("\uFEFF", "").strip();
      String[] words = line.split("\\s+", 4);
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      } else if (!line.matches("(jdo|jpa)\\s+(failed|skipped)\\s+\\S+\\s+\\S.*")) {
        throw new IllegalArgumentException(
            "Line %d of the list needs a kit, failed or skipped, a test and a reason: %s"
                .formatted(i + 1, line));
      } else if (words[0].equals(kit)) {
        listed.put(words[2], words[1]);
      }
    }
  }

  /**
   * Describes each difference from the list.
   *
   * @param wanted tells which tests should have run
   */
  List<String> differences(List<Outcome> outcomes, Predicate<String> wanted) {
    Map<String, String> unmet = new TreeMap<>(listed);
    List<String> differences = new ArrayList<>();
    for (Outcome outcome : outcomes) {
      unmet.remove(outcome.test());
      String expected = listed.getOrDefault(outcome.test(), Status.PASSED.toString());
      if (!expected.equals(outcome.status().toString())) {
        differences.add(
            "%s %s, but should have %s. %s"
                .formatted(outcome.test(), outcome.status(), expected, outcome.detail())
                .strip());
      }
    }
    unmet.keySet().stream()
        .filter(wanted)
        .forEach(test -> differences.add(test + " is listed, but did not run."));
    return differences;
  }
}
