package dev.kindred.official;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.official.Outcome.Status;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportingTest {
  private final List<Outcome> outcomes =
      List.of(
          new Outcome("query", "A#fine", Status.PASSED, ""),
          new Outcome("query", "A#sql", Status.SKIPPED, "no SQL"),
          new Outcome("mapping", "B#broken", Status.FAILED, "wrong value"));

  private List<String> differencesFrom(String... lines) {
    return new Expectations("jdo", List.of(lines)).differences(outcomes, test -> true);
  }

  @Test
  void aRunThatMatchesTheListHasNoDifference() {
    assertThat(
            differencesFrom(
                "\uFEFF# notes",
                "",
                "jdo skipped A#sql Needs SQL.",
                "jdo  failed  B#broken  A reason.\r",
                "jpa failed A#fine Of the other kit."))
        .isEmpty();
  }

  @Test
  void everyKindOfDifferenceIsNamed() {
    assertThat(differencesFrom("jdo failed A#fine r", "jdo failed A#sql r", "jdo failed C#gone r"))
        .containsExactly(
            "A#fine passed, but should have failed.",
            "A#sql skipped, but should have failed. no SQL",
            "B#broken failed, but should have passed. wrong value",
            "C#gone is listed, but did not run.");
  }

  @Test
  void aLineWithoutAReasonIsRefused() {
    assertThatThrownBy(() -> differencesFrom("", "jdo failed B#broken"))
        .hasMessageContaining("Line 2");
  }

  @Test
  void theReportCountsByArea() {
    Report report = new Report(outcomes);
    assertThat(report.table()).endsWith("| mapping | 0 | 1 | 0 |\n| query | 1 | 0 | 1 |\n");
    assertThat(report.summary()).isEqualTo("1 passed, 1 failed, 1 skipped");
  }

  @Test
  void eachStoreHasAUrlOfItsOwn() {
    Path any = Path.of("any");
    assertThat(new Run(any, any, "kindred:mongodb://h/db?w=1", Map.of(), null).storeUrl("7"))
        .isEqualTo("kindred:mongodb://h/db-7?w=1");
  }
}
