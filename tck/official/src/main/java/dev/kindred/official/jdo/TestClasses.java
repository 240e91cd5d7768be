package dev.kindred.official.jdo;

import dev.kindred.official.Outcome;
import dev.kindred.official.Outcome.Status;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import junit.framework.Test;
import junit.framework.TestCase;
import junit.framework.TestSuite;

/** Runs the test classes of one configuration, in a JVM of their own. */
public final class TestClasses {
  private TestClasses() {}

  /** Takes the file for the outcomes, their area, the prefix of their names, and the classes. */
  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    try (PrintWriter results =
        new PrintWriter(Files.newBufferedWriter(Path.of(arguments[0])), true)) {
      for (String name : List.of(arguments).subList(3, arguments.length)) {
        Class<?> type = Class.forName(name);
        List<Test> tests = new ArrayList<>(Collections.list(new TestSuite(type).tests()));
        tests.sort(Comparator.comparing(Test::toString));
        for (Test each : tests) {
          TestCase test = (TestCase) each;
          String title = arguments[2] + type.getSimpleName() + "#" + test.getName();
          results.println(run(test, arguments[1], title).toLine());
        }
        // Some classes have models of their own with the same simple names, and so the same kinds.
        Class.forName("org.apache.jdo.tck.JDO_Test").getMethod("closePMF").invoke(null);
      }
    }
    // A failed test may have left threads behind.
    System.exit(0);
  }

  private static Outcome run(TestCase test, String area, String title) {
    System.out.println("Running " + title);
    try {
      test.runBare();
      String skip = SelfSkips.reasonOf(test);
      return skip == null
          ? new Outcome(area, title, Status.PASSED, "")
          : new Outcome(area, title, Status.SKIPPED, skip);
    } catch (Throwable failure) {
      failure.printStackTrace(System.out);
      return new Outcome(area, title, Status.FAILED, failure.toString());
    }
  }
}
