package dev.kindred.enhancer;

import java.util.List;

/**
 * What a run did, by class name.
 *
 * @param enhanced the classes whose files were written
 * @param upToDate the classes that an earlier run had already enhanced in the same way
 */
public record EnhancementReport(List<String> enhanced, List<String> upToDate) {
  /** Copies the lists. */
  public EnhancementReport {
    enhanced = List.copyOf(enhanced);
    upToDate = List.copyOf(upToDate);
  }

  /** One line for a build log. */
  public String summary() {
    String count = "Enhanced " + enhanced.size() + (enhanced.size() == 1 ? " class" : " classes");
    return upToDate.isEmpty() ? count : count + ", " + upToDate.size() + " already up to date";
  }
}
