package dev.kindred.enhancer;

import java.util.List;
import java.util.stream.Collectors;

/**
 * What a run did, by class name.
 *
 * @param enhanced the classes whose files were written
 * @param upToDate the classes that an earlier run had already enhanced in the same way
 */
public record EnhancementReport(List<String> enhanced, List<String> upToDate) {
  private static final int NAMED = 20;

  /** Copies the lists. */
  public EnhancementReport {
    enhanced = List.copyOf(enhanced);
    upToDate = List.copyOf(upToDate);
  }

  /** One line for a build log, with the first few names. */
  public String summary() {
    String count = "Enhanced " + enhanced.size() + (enhanced.size() == 1 ? " class" : " classes");
    String names =
        enhanced.stream()
            .limit(NAMED)
            .map(name -> name.substring(name.lastIndexOf('.') + 1))
            .collect(Collectors.joining(", "));
    return count
        + (names.isEmpty() ? "" : " (" + names + (enhanced.size() > NAMED ? ", ...)" : ")"))
        + (upToDate.isEmpty() ? "" : ", " + upToDate.size() + " already up to date");
  }
}
