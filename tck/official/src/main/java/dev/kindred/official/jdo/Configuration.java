package dev.kindred.official.jdo;

import dev.kindred.datastore.Datastore;
import dev.kindred.jdo.KindredPersistenceManagerFactory;
import dev.kindred.official.Outcome;
import dev.kindred.official.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import javax.jdo.Constants;
import javax.naming.Context;
import org.datanucleus.PropertyNames;

/** One of the kit's configurations, under one identity type. */
final class Configuration {
  private static final int LONGEST_MINUTES = 20;
  private static final String KITS_FACTORY = "org.datanucleus.api.jdo.JDOPersistenceManagerFactory";
  private static final String KITS_URL = "jdbc:derby:jdotckdb";

  private final Run run;
  private final KitFiles files;
  private final Identity identity;
  private final Path classes;
  private final String name;
  private final Properties settings;
  private final Path directory;

  Configuration(Run run, KitFiles files, Identity identity, Path classes, String file) {
    this.run = run;
    this.files = files;
    this.identity = identity;
    this.classes = classes;
    this.name = file.replaceFirst("\\.conf$", "");
    this.settings = files.properties(file);
    this.directory = run.output().resolve(identity.prefix + "-" + name);
  }

  boolean isWanted() {
    return (identity == Identity.APPLICATION || !Boolean.parseBoolean(setting("runOnce")))
        && (run.only() == null || !tests().isEmpty());
  }

  /** Returns the names of the classes to run, each after its configuration's prefix. */
  private List<String> tests() {
    return List.of(setting("jdo.tck.classes").split("\\s+")).stream()
        .filter(type -> run.includes(prefix() + type.substring(type.lastIndexOf('.') + 1)))
        .toList();
  }

  private String prefix() {
    return identity.prefix + "/" + name + "/";
  }

  private String storeUrl() {
    return run.storeUrl(identity.prefix + "-" + name);
  }

  /** Clears a store at the user's URL. A bad URL fails here, and not in every test. */
  void prepareStore() {
    if (run.url() != null) {
      try (Datastore store = Datastore.open(storeUrl(), run.properties())) {
        Run.empty(store);
      }
    }
  }

  List<Outcome> run() {
    try {
      Path results = directory.resolve("results.tsv");
      Path log = directory.resolve("log.txt");
      writeSettings();
      List<Path> classPath = new ArrayList<>(List.of(directory, classes, files.api()));
      classPath.addAll(Run.ownClassPath());
      ProcessBuilder jvm = Run.jvm(classPath, systemProperties(), TestClasses.class, log);
      jvm.command().addAll(List.of(results.toString(), area(), prefix()));
      jvm.command().addAll(tests());
      Process process = jvm.directory(directory.toFile()).start();
      boolean ended = process.waitFor(LONGEST_MINUTES, TimeUnit.MINUTES);
      process.destroyForcibly();
      List<Outcome> outcomes = new ArrayList<>();
      if (Files.exists(results)) {
        Files.readAllLines(results).forEach(line -> outcomes.add(Outcome.ofLine(line)));
      }
      if (!ended || process.exitValue() != 0) {
        outcomes.add(
            new Outcome(
                area(), prefix(), Outcome.Status.FAILED, "Its JVM ended early; see " + log));
      }
      return outcomes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private String area() {
    Map<String, String> areas =
        Map.of(
            "query|jdoql1?|extents", "Queries and extents",
            "pm", "Persistence manager",
            "pmf|throwOn.*", "Factory",
            "transactions", "Transactions",
            "lifecycle|instancecallbacks", "Lifecycle and callbacks",
            "detach|fetch.*", "Detachment and fetch plans",
            "jdohelper|runonce|enhancement", "JDOHelper and API");
    return areas.keySet().stream()
        .filter(name::matches)
        .map(areas::get)
        .findAny()
        .orElse("Mapping");
  }

  /** The named factories are the reference implementation's, with our class and URL. */
  private void writeSettings() throws IOException {
    String url = storeUrl();
    Files.createDirectories(directory.resolve("META-INF"));
    for (String file : List.of("jdoconfig.xml", "persistence.xml")) {
      Files.writeString(
          directory.resolve("META-INF").resolve(file),
          Files.readString(files.conf("jdori-" + file))
              .replace(KITS_FACTORY, KindredPersistenceManagerFactory.class.getName())
              .replace(
                  KITS_URL,
                  url.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;")));
    }
    for (String file : List.of("enhancement-test.properties", "logging.properties")) {
      Files.copy(files.conf(file), directory.resolve(file));
    }
    String mapping = setting("jdo.tck.mapping");
    Properties factory = new Properties();
    factory.putAll(run.properties());
    factory.put(
        Constants.PROPERTY_PERSISTENCE_MANAGER_FACTORY_CLASS,
        KindredPersistenceManagerFactory.class.getName());
    factory.put(Constants.PROPERTY_CONNECTION_URL, url);
    factory.put(Constants.PROPERTY_CONNECTION_USER_NAME, "kit");
    factory.put(Constants.PROPERTY_CONNECTION_PASSWORD, "kit");
    factory.put(Constants.PROPERTY_MAPPING_SCHEMA, identity.word + mapping);
    factory.put(Constants.PROPERTY_MAPPING, "standard" + (mapping.equals("0") ? "" : mapping));
    // The kit expects the specification's semantics outside transactions, and these defaults.
    factory.put(PropertyNames.PROPERTY_TRANSACTION_NONTX_ATOMIC, "false");
    factory.put(Constants.PROPERTY_NONTRANSACTIONAL_READ, "false");
    factory.put(Constants.PROPERTY_NONTRANSACTIONAL_WRITE, "false");
    try (OutputStream out = Files.newOutputStream(directory.resolve("iut-pmf.properties"))) {
      factory.store(out, null);
    }
  }

  private Map<String, String> systemProperties() {
    Map<String, String> system = new HashMap<>();
    for (String own :
        List.of("testdata", "standarddata", "mapping.companyfactory", "requiredOptions")) {
      system.put("jdo.tck." + own, setting("jdo.tck." + own));
    }
    system.put("jdo.tck.identitytype", identity.word);
    system.put("jdo.tck.schemaname", identity.word + setting("jdo.tck.mapping"));
    system.put("jdo.tck.signaturefile", files.conf("jdo-signatures.txt").toString());
    system.put("PMFProperties", directory.resolve("iut-pmf.properties").toString());
    system.put("PMF2Properties", directory.resolve("iut-pmf.properties").toString());
    system.put(Context.INITIAL_CONTEXT_FACTORY, NamesInMemory.class.getName());
    return system;
  }

  private String setting(String key) {
    return settings.getProperty(key, "").strip();
  }
}
