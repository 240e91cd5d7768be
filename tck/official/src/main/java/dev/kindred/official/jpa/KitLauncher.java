package dev.kindred.official.jpa;

import dev.kindred.official.Outcome;
import dev.kindred.official.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the tests inside the kit's JVM, and writes their outcomes to a file. */
public final class KitLauncher {
  // These go by the environment, since a URL may hold a password and a command line is public.
  private static final String OUTPUT = "KINDRED_KIT_OUTPUT";
  private static final String URL = "KINDRED_KIT_URL";
  private static final String ONLY = "KINDRED_KIT_ONLY";
  private static final String PROPERTY = "KINDRED_KIT_PROPERTY_";

  private KitLauncher() {}

  /** Puts a run into the environment of the JVM that is to carry it out. */
  static void describe(Run run, Map<String, String> environment) {
    Pattern only = run.only();
    environment.put(OUTPUT, run.output().toAbsolutePath().toString());
    environment.compute(URL, (name, inherited) -> run.url());
    environment.compute(ONLY, (name, inherited) -> only == null ? null : only.pattern());
    run.properties().forEach((name, value) -> environment.put(PROPERTY + name, value));
  }

  private static Run described(Map<String, String> environment) {
    Map<String, String> properties = new TreeMap<>();
    environment.forEach(
        (name, value) -> {
          if (name.startsWith(PROPERTY)) {
            properties.put(name.substring(PROPERTY.length()), value);
          }
        });
    Path output = Path.of(environment.getOrDefault(OUTPUT, ""));
    String only = environment.get(ONLY);
    return new Run(
        output.resolve("classes"),
        output,
        environment.get(URL),
        properties,
        only == null ? null : Pattern.compile(only));
  }

  static Path resultsOf(Run run) {
    return run.output().resolve("outcomes.tsv");
  }

  /** Takes no arguments. */
  public static void main(String[] arguments) throws IOException {
    Run run = described(System.getenv());
    PostDiscoveryFilter wanted =
        test ->
            FilterResult.includedIf(
                KitTest.of(test.getSource()).map(own -> run.includes(own.name())).orElse(true));
    Recorder recorder = new Recorder();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectPackage(KitTest.PACKAGE))
                .filters(ClassNameFilter.includeClassNamePatterns(KitTest.CLASSES), wanted)
                .configurationParameter(
                    "junit.jupiter.testclass.order.default",
                    "org.junit.jupiter.api.ClassOrderer$ClassName")
                .configurationParameter("junit.jupiter.execution.timeout.default", "5m")
                .build(),
            new FreshStores(run),
            recorder);
    Files.write(resultsOf(run), recorder.outcomes().stream().map(Outcome::toLine).toList());
    // Tests leave factories open, whose threads must not keep the JVM alive.
    System.exit(0);
  }
}
