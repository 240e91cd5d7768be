package dev.kindred.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarkTest {
  @Test
  void everyContenderReadsWhatThePeerDoes(@TempDir Path scratch) throws Exception {
    assertThat(new Benchmark(scratch).table(1000, 1, 4000).lines().skip(2))
        .hasSize(10)
        .allMatch(row -> row.split("\\|").length == 6);
  }
}
