package dev.kindred.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarkTest {
  @Test
  void everyContenderReadsWhatThePeersDo(@TempDir Path scratch) throws Exception {
    assertThat(new Benchmark(scratch).table(2000, 1, 1000).lines().skip(2))
        .hasSize(13)
        .allMatch(row -> row.split("\\|").length == 9);
  }
}
