package dev.kindred.conformance.oracle;

import java.util.List;
import java.util.regex.Pattern;

/** The shapes of statement for which Hibernate's rows prove nothing. */
final class OracleFaults {
  private static final List<Pattern> SHAPES =
      List.of(
          // It takes the person of a left-joined desk for the desk's holder, even without a desk.
          Pattern.compile("left join v\\d+\\.desk (v\\d+)\\b.*\\b\\1\\.person"),
          Pattern.compile("\\b(v\\d+)\\.person.*left join v\\d+\\.desk \\1\\b"),
          // Nothing says which of two joins of one reference a path follows.
          Pattern.compile("join (v\\d+\\.(?:assignee|boss|team|badge|desk|person)) .*join \\1 "),
          // It moves a right join up to its holder, ahead of the joins between them.
          Pattern.compile("join \\S+ (v\\d+) .*join .*right join \\1\\."));

  private OracleFaults() {}

  static boolean affect(String jpql) {
    return SHAPES.stream().anyMatch(shape -> shape.matcher(jpql).find());
  }
}
