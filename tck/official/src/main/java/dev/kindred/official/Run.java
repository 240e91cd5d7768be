package dev.kindred.official;

import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.query.Query;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the user has asked for.
 *
 * @param kit the directory of the built kit, which a run does not change
 * @param output an empty directory for logs, enhanced classes and stores
 * @param url the URL that those of the stores are made from, or null for the embedded engine
 * @param properties Kindred's properties, for every factory
 * @param only found in the names of the tests to run, or null for all
 */
public record Run(
    Path kit,
    Path output,
    @Nullable String url,
    Map<String, String> properties,
    @Nullable Pattern only) {
  /** Returns the URL of a store of its own, since a kit gives different classes one name. */
  public String storeUrl(String name) {
    if (url == null) {
      return "kindred:file:" + output.resolve("stores").resolve(name);
    }
    int end = url.contains("?") ? url.indexOf('?') : url.length();
    return url.substring(0, end) + "-" + name + url.substring(end);
  }

  /** Deletes all that a store holds. */
  public static void empty(Datastore store) {
    store.delete(
        store.query(Query.anyKind().keysOnly()).toList().stream().map(Entity::key).toList());
  }

  /** Tells whether a test is to run. */
  public boolean includes(String test) {
    return only == null || only.matcher(test).find();
  }

  /** Returns the class path of Kindred and of this adapter. */
  public static List<Path> ownClassPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(Path::of)
        .toList();
  }

  /** Returns a JVM that is still to be started, and that writes its output to a log. */
  public static ProcessBuilder jvm(
      List<Path> classPath, Map<String, String> system, Class<?> main, Path log) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--enable-native-access=ALL-UNNAMED");
    // These JVMs live too briefly for the optimizing compiler to pay.
    command.add("-XX:TieredStopAtLevel=1");
    command.add("-XX:+UseSerialGC");
    system.forEach((name, value) -> command.add("-D" + name + "=" + value));
    command.add(main.getName());
    ProcessBuilder jvm = new ProcessBuilder(command);
    jvm.environment()
        .put(
            "CLASSPATH",
            classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    return jvm.redirectErrorStream(true).redirectOutput(log.toFile());
  }
}
