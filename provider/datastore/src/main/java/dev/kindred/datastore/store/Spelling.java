package dev.kindred.datastore.store;

import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the name that a user probably meant, for error messages. */
public final class Spelling {
  /** Longer names are compared by their start, which bounds the work. */
  private static final int COMPARED_LENGTH = 100;

  private Spelling() {}

  /**
   * Returns the candidate that the fewest edits make of the name, ignoring case; null if none is
   * given.
   */
  public static @Nullable String nearest(String name, Collection<String> candidates) {
    String nearest = null;
    int least = Integer.MAX_VALUE;
    for (String candidate : candidates) {
      int distance = distance(folded(name), folded(candidate));
      if (distance < least) {
        least = distance;
        nearest = candidate;
      }
    }
    return nearest;
  }

  /** Tells whether a name is a slip or two away from another, ignoring case. */
  public static boolean isNear(String name, String other) {
    return distance(folded(name), folded(other)) <= (other.length() < 5 ? 1 : 2);
  }

  private static String folded(String name) {
    return name.substring(0, Math.min(name.length(), COMPARED_LENGTH)).toLowerCase(Locale.ROOT);
  }

  /** Swapping two neighbours is one edit, as it is one slip of the fingers. */
  private static int distance(String a, String b) {
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        boolean swapped =
            i > 1
                && j > 1
                && a.charAt(i - 1) == b.charAt(j - 2)
                && a.charAt(i - 2) == b.charAt(j - 1);
        edits[i][j] =
            Math.min(
                swapped ? Math.min(replace, edits[i - 2][j - 2] + 1) : replace,
                Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
      }
    }
    return edits[a.length()][b.length()];
  }
}
