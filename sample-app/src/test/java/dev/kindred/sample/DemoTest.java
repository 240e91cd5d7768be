package dev.kindred.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
  @TempDir Path directory;

  private String run() throws Exception {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Demo.run("kindred:file:" + directory, new PrintStream(output, true, StandardCharsets.UTF_8));
    return output.toString(StandardCharsets.UTF_8);
  }

  @Test
  void theSecondRunFindsWhatTheFirstStored() throws Exception {
    assertThat(run())
        .containsSubsequence(
            "Stored 2 clients",
            "/Client:\"Bob\"/Contract:1",
            "JPQL",
            "Roof",
            "Kitchen",
            "IndexScan",
            "JDOQL",
            "IndexScan",
            "The total is 800.");
    assertThat(run())
        .containsSubsequence(
            "Found 2 clients", "/Client:\"Bob\"/Contract:1", "has 800 votes", "The total is 1600.");
  }
}
