package dev.kindred.official.jpa;

import dev.kindred.datastore.Datastore;
import dev.kindred.jpa.KindredPersistenceProvider;
import dev.kindred.official.Kit;
import dev.kindred.official.Outcome;
import dev.kindred.official.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the Jakarta Persistence kit in its standalone mode, in a JVM of its own. */
public final class JpaKit implements Kit {
  /** The value of the settings for JDBC, which the kit asks for and Kindred has no use for. */
  static final String UNUSED = "none";

  /** Makes the adapter. */
  public JpaKit() {}

  @Override
  public List<Outcome> run(Run run) throws IOException, InterruptedException {
    BuiltKit kit = BuiltKit.in(run.kit());
    // JUnit would only log a bad URL, and then fail every test.
    Datastore.open(run.storeUrl("jpa"), run.properties()).close();
    Path scratch = Files.createDirectories(run.output().resolve("scratch"));
    Map<String, String> system = systemProperties(run, scratch);
    Path log = run.output().resolve("kit.log");
    ProcessBuilder jvm =
        Run.jvm(EnhancedKit.create(kit, run.output()), system, KitLauncher.class, log);
    KitLauncher.describe(run, jvm.environment());
    Process process = jvm.directory(scratch.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    int status = process.waitFor();
    delete(scratch);
    if (status != 0) {
      throw new IOException("The kit stopped before its last test. See " + log);
    }
    return Files.readAllLines(KitLauncher.resultsOf(run)).stream().map(Outcome::ofLine).toList();
  }

  /** The signature test unpacks the whole JDK there. */
  private static void delete(Path scratch) throws IOException {
    try (Stream<Path> files = Files.walk(scratch)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  private static Map<String, String> systemProperties(Run run, Path scratch) {
    Map<String, String> system = new TreeMap<>();
    system.put("platform.mode", "standalone");
    system.put("vehicle", "standalone");
    system.put("persistence.unit.name", "JPATCK");
    system.put("persistence.unit.name.2", "JPATCK2");
    system.put("jakarta.persistence.provider", KindredPersistenceProvider.class.getName());
    system.put("jpa.provider.implementation.specific.properties", joined(run.properties()));
    for (String name :
        List.of(
            "jakarta.persistence.jdbc.driver",
            "jakarta.persistence.jdbc.user",
            "jakarta.persistence.jdbc.password",
            "jdbc.db",
            "Insert_Jpa_Purchase_Order",
            "Select_Jpa_Purchase_Order")) {
      system.put(name, UNUSED);
    }
    // With "false", the tests of either would pass without running. The kit would also stop
    // clearing the persistence context, so other tests would never read from the store.
    system.put("persistence.second.level.caching.supported", "true");
    system.put("db.supports.sequence", "true");
    system.put("java.io.tmpdir", scratch.toString());
    system.put("log.file.location", scratch.toString());
    Path jdk = scratch.resolve("jdk");
    system.put("jimage.dir", jdk.toString());
    system.put("sigTestClasspath", signatureClassPath(jdk));
    return system;
  }

  /** The signature test reads the API's jar, and the JDK's modules after it has unpacked them. */
  private static String signatureClassPath(Path jdk) {
    return Stream.concat(
            Run.ownClassPath().stream()
                .filter(jar -> jar.getFileName().toString().startsWith("jakarta.persistence-api")),
            Stream.of("java.base", "java.sql", "java.rmi", "java.naming").map(jdk::resolve))
        .map(Path::toString)
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static String joined(Map<String, String> properties) {
    properties.forEach(
        (name, value) -> {
          if (!value.matches("[^:=]+")) {
            throw new IllegalArgumentException(
                "The kit cannot pass on --%s: its value is empty, or holds : or =."
                    .formatted(name));
          }
        });
    return properties.entrySet().stream()
        .map(property -> property.getKey() + "=" + property.getValue())
        .collect(Collectors.joining(":"));
  }
}
