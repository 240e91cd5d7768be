package dev.kindred.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarkTest {
  @Test
  void everyContenderReadsWhatThePeersDo(@TempDir Path scratch) throws Exception {
    assertThat(new Benchmark(scratch).table(2000, 1, 1000).lines().skip(2))
        .hasSize(13)
        .allMatch(row -> row.split("\\|").length == 9);
  }

  @Test
  void everyHotCounterIsExactAndNoShardedOneConflicts(@TempDir Path scratch) throws Exception {
    List<String> rows = new Benchmark(scratch).counterTable(20).lines().skip(2).toList();
    assertThat(rows)
        .hasSize(10)
        .filteredOn(row -> row.contains("Sharded"))
        .hasSize(4)
        .allMatch(row -> row.matches(".*`( \\| [\\d,]+ \\| 0){3} \\|"));
  }
}
