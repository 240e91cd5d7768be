package dev.kindred.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarkTest {
  private static final String BRIEFLY =
      "--runs=1 --starts=1 --sizes=1000 --seconds=0.01 --jvm=-XX:TieredStopAtLevel=1 ";
  private static final String RATE = " [\\d,.]+ \\|";
  private static final String RATIO = " [\\d,.]+ \\([\\d.]+x?\\) \\|";

  @TempDir Path scratch;
  private final StringWriter errors = new StringWriter();

  @Test
  void everyContenderReadsWhatThePeersDoThroughEveryInterface() {
    String tables = run(0, BRIEFLY + "--tiers=embedded --interfaces=plain,criteria,spring_data");
    assertThat(rows(tables, 0)).hasSize(14).allMatch(row -> has(row, 4, 3));
    assertThat(rows(tables, 1)).hasSize(3).allMatch(row -> has(row, 4, 1));
    assertThat(rows(tables, 2)).hasSize(5).allMatch(row -> has(row, 4, 1));
    assertThat(rows(tables, 3)).hasSize(14).allMatch(row -> row.matches(".*( [\\d.]+x \\|){2}"));
    assertThat(run(0, "--report=" + results())).isEqualTo(tables);
  }

  @Test
  void syncedCommitsStandBesideTheDisk() {
    String tables = run(0, BRIEFLY + "--tiers=synced --workloads=load_owner,mix");
    if (Postgres.isInstalled()) {
      assertThat(rows(tables, 0)).hasSize(2).allMatch(row -> has(row, 1, 1));
    } else {
      assertThat(tables).startsWith("PostgreSQL was not run");
    }
    assertThat(tables).containsPattern("append 512 bytes and sync \\|" + RATE);
  }

  @Test
  void aLoadedStoreIsOpenedAgainInASmallHeap() {
    String tables =
        run(
            0,
            BRIEFLY
                + "--tiers=embedded --bounded-from=1000 --workloads=remove --contenders=eclipselink_hsqldb,jpa");
    assertThat(rows(tables, 0)).hasSize(1).allMatch(row -> has(row, 1, 1));
  }

  @Test
  void aStartIsTimedOnANewAndOnAnExistingStore() {
    String tables = run(0, BRIEFLY + "--tiers=startup --contenders=hibernate_h2,jpa");
    assertThat(rows(tables, 0)).hasSize(2).allMatch(row -> has(row, 1, 1));
  }

  @Test
  void everyHotCounterIsExactAndNoShardedOneConflicts() {
    assertThat(rows(run(0, BRIEFLY + "--tiers=counters"), 0))
        .hasSize(10)
        .filteredOn(row -> row.contains("Sharded"))
        .hasSize(4)
        .allMatch(row -> row.matches(".*`( \\| [\\d,]+ \\| 0){3} \\|"));
  }

  @Test
  void aRatioIsOfMediansAndToTheBestPeer() throws Exception {
    write(
        "HIBERNATE_H2 100 7",
        "ECLIPSELINK_H2 200 7",
        "JPA 900 7",
        "JPA 100 7",
        "JPA 500 7",
        "NATIVE 2000 7");
    Path chart = scratch.resolve("chart.svg");
    assertThat(run(0, "--report=" + results() + " --chart=" + chart))
        .contains("| find | 100 | 200 | 500 (2.5x) | 2,000 (10.0x) |", "| find | 4.0x |");
    assertThat(
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(chart.toFile())
                .getDocumentElement()
                .getTextContent())
        .contains("find", "1,000 objects", "2.5");
  }

  @Test
  void otherChecksumsAreRefused() throws Exception {
    write("HIBERNATE_H2 100 7", "JPA 900 8");
    assertThat(run(1, "--report=" + results()))
        .contains("The checksums differ")
        .doesNotContain("| find |");
  }

  @Test
  void onlyAContenderThatDiffersFromMostLosesItsFigure() throws Exception {
    write("HIBERNATE_H2 300 6", "ECLIPSELINK_H2 100 7", "JPA 900 7");
    assertThat(run(1, "--report=" + results()))
        .contains("| find | 100 | 900 (9.0x) |")
        .containsPattern("The checksums differ.*HIBERNATE_H2");
  }

  private String run(int exitCode, String options) {
    List<String> arguments = new ArrayList<>(List.of(options.split(" (?=--)")));
    arguments.add("--results=" + results());
    // The timed starts have no flags of their own, and from Java 24 on would warn.
    arguments.add("--jvm=--enable-native-access=ALL-UNNAMED");
    StringWriter out = new StringWriter();
    int exit =
        Benchmark.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(errors))
            .execute(arguments.toArray(String[]::new));
    assertThat(exit).as("%s%s", errors, out).isEqualTo(exitCode);
    return out.toString();
  }

  private Path results() {
    return scratch.resolve("results.tsv");
  }

  private void write(String... finds) throws Exception {
    Files.write(
        results(),
        List.of(finds).stream()
            .map(find -> ("EMBEDDED 1000 PLAIN find " + find).replace(' ', '\t'))
            .toList());
  }

  private static List<String> rows(String tables, int table) {
    return tables.split("\\R\\R")[table].lines().skip(2).toList();
  }

  private static boolean has(String row, int peers, int kindreds) {
    return row.matches("\\|[^|]+\\|" + RATE.repeat(peers) + RATIO.repeat(kindreds));
  }
}
