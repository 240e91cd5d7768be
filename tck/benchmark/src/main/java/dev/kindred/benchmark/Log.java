package dev.kindred.benchmark;

import dev.kindred.benchmark.report.Markdown;
import dev.kindred.benchmark.report.Result;
import dev.kindred.benchmark.report.Results;
import java.io.PrintWriter;
import java.nio.file.Path;

/** Keeps each measurement as it comes, and shows the progress. */
final class Log {
  private final long start = System.nanoTime();
  private final Results results;
  private final Path file;
  private final PrintWriter progress;

  Log(Results results, Path file, PrintWriter progress) {
    this.results = results;
    this.file = file;
    this.progress = progress;
    say("Results go to " + file.toAbsolutePath());
  }

  void record(Result result, String remark) {
    results.record(result, file);
    say(
        "  "
            + result.row()
            + result.front().suffix()
            + ": "
            + Markdown.number(result.value())
            + remark);
  }

  void say(String words) {
    progress.printf("%7.1f s  %s%n", (System.nanoTime() - start) / 1e9, words).flush();
  }
}
