package dev.kindred.official;

import dev.kindred.official.Outcome.Status;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The counts of a run. */
record Report(List<Outcome> outcomes) {
  /** Returns a Markdown table by area. */
  String table() {
    StringBuilder table =
        new StringBuilder("| Area | Passed | Failed | Skipped |\n|---|--:|--:|--:|\n");
    outcomes.stream()
        .collect(Collectors.groupingBy(Outcome::area, TreeMap::new, Collectors.toList()))
        .forEach(
            (area, own) ->
                table.append("| " + area + new Report(own).counts(" | %d | %d | %d |\n")));
    return table.toString();
  }

  String summary() {
    return counts("%d passed, %d failed, %d skipped");
  }

  private String counts(String format) {
    return format.formatted(count(Status.PASSED), count(Status.FAILED), count(Status.SKIPPED));
  }

  private long count(Status status) {
    return outcomes.stream().filter(outcome -> outcome.status() == status).count();
  }
}
