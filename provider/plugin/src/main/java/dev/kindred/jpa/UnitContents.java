package dev.kindred.jpa;

import dev.kindred.plugin.description.Beans;
import dev.kindred.plugin.description.jpa.JpaUnit;
import jakarta.persistence.PersistenceException;
import java.net.URL;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where the classes and mapping files of a unit are.
 *
 * @param home the URL of the directory or jar that defines the unit, or an empty string for any
 * @param roots the directories and jars whose annotated classes belong to the unit
 */
record UnitContents(
    List<String> classNames,
    List<String> mappingFiles,
    String home,
    List<URL> roots,
    ClassLoader loader) {
  private static final String DEFAULT_FILE = "META-INF/orm.xml";

  JpaUnit read(String name) {
    Map<String, URL> files = new LinkedHashMap<>();
    loader
        .resources(DEFAULT_FILE)
        .filter(
            file ->
                Stream.concat(Stream.of(home), roots.stream().map(URL::toString))
                    .anyMatch(file.toString()::contains))
        .forEach(file -> files.put(file.toString(), file));
    for (String path : mappingFiles) {
      URL file = loader.getResource(path.replaceFirst("^/", ""));
      if (file == null) {
        throw missing(name, "mapping file " + path);
      }
      files.put(file.toString(), file);
    }
    Set<Class<?>> classes = new LinkedHashSet<>();
    for (String className :
        Stream.concat(
                classNames.stream(),
                roots.stream().flatMap(root -> AnnotatedClasses.in(root).stream()))
            .toList()) {
      Class<?> type = Beans.find(className, loader);
      if (type == null) {
        throw missing(name, "class " + className);
      }
      classes.add(type);
    }
    return new JpaUnit(loader, classes, files.values());
  }

  private static PersistenceException missing(String unit, String listed) {
    return new PersistenceException(
        "The unit " + unit + " lists the " + listed + ", which is not on the class path.");
  }
}
