package dev.kindred.official.jpa;

import dev.kindred.official.Outcome;
import dev.kindred.official.Outcome.Status;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Collects the outcomes, and marks in the log where each test begins and ends. */
final class Recorder implements TestExecutionListener {
  private final Map<String, Outcome> outcomes = new LinkedHashMap<>();
  private final JdbcWatch jdbc = new JdbcWatch();

  List<Outcome> outcomes() {
    return List.copyOf(outcomes.values());
  }

  /** A test has failed until it reports, since none does if its class cannot be set up. */
  @Override
  public void testPlanExecutionStarted(TestPlan plan) {
    Logger.getLogger("").addHandler(jdbc);
    plan.getRoots().stream()
        .flatMap(root -> plan.getDescendants(root).stream())
        .forEach(node -> record(node, Status.FAILED, "It did not run."));
  }

  @Override
  public void executionStarted(TestIdentifier node) {
    jdbc.wanted = false;
    KitTest.of(node.getSource()).ifPresent(test -> System.err.println("Started " + test.name()));
  }

  @Override
  public void executionSkipped(TestIdentifier node, String reason) {
    record(node, Status.SKIPPED, reason);
  }

  @Override
  public void executionFinished(TestIdentifier node, TestExecutionResult result) {
    Status status =
        switch (result.getStatus()) {
          case SUCCESSFUL -> jdbc.wanted ? Status.SKIPPED : Status.PASSED;
          case ABORTED -> Status.SKIPPED;
          case FAILED -> Status.FAILED;
        };
    result.getThrowable().ifPresent(Throwable::printStackTrace);
    KitTest.of(node.getSource())
        .ifPresent(test -> System.err.println("Finished " + test.name() + ": " + status));
    record(
        node,
        status,
        result
            .getThrowable()
            .map(Throwable::toString)
            .orElse(jdbc.wanted ? "It went on without JDBC." : ""));
  }

  private void record(TestIdentifier node, Status status, String detail) {
    KitTest.of(node.getSource())
        .ifPresent(
            test ->
                outcomes.put(test.name(), new Outcome(test.area(), test.name(), status, detail)));
  }

  /** Some tests only log that they could not connect, and then pass without their data. */
  private static final class JdbcWatch extends Handler {
    volatile boolean wanted;

    @Override
    public void publish(LogRecord entry) {
      if (entry.getThrown() instanceof ClassNotFoundException missing
          && JpaKit.UNUSED.equals(missing.getMessage())) {
        wanted = true;
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
