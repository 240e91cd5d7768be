package dev.kindred.enhancer;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.helpers.DefaultHandler;

/** The XML metadata in reach, and the classes that it names. */
final class MappingFiles {
  private final List<URL> ormFiles = new ArrayList<>();
  private final Names jpa = new Names();
  private final Names jdo = new Names();

  /** Where to look for JDO's files beside each class, or null if they are all known. */
  private final @Nullable ClassPath searched;

  private final Set<String> searchedNames = new HashSet<>();

  private MappingFiles(ClassPath path, List<String> mappingFiles, boolean searches) {
    searched = searches ? path : null;
    Names units = new Names();
    units.mappingFiles.addAll(mappingFiles);
    for (URL file : path.resources("META-INF/persistence.xml")) {
      OfflineXml.parse(file, units);
    }
    for (String name : units.mappingFiles) {
      ormFiles.addAll(path.resources(name));
    }
    for (URL file : ormFiles) {
      OfflineXml.parse(file, jpa);
    }
  }

  static MappingFiles ofModule(ClassPath path, List<Path> jdoFiles) throws IOException {
    MappingFiles files = new MappingFiles(path, List.of(), false);
    for (Path file : jdoFiles) {
      OfflineXml.parse(file.toUri().toURL(), files.jdo);
    }
    return files;
  }

  /** A class loader cannot list its files, so JDO's are looked for where JDO says they may be. */
  static MappingFiles ofLoader(ClassPath path, List<String> mappingFiles) {
    return new MappingFiles(path, mappingFiles, true);
  }

  /** Those of dependencies too, since they may map a superclass. */
  List<URL> ormFiles() {
    return ormFiles;
  }

  boolean maps(PersistenceApi api, String className) {
    if (api == PersistenceApi.JDO && searched != null) {
      searchJdoFiles(searched, className.replace('.', '/'));
    }
    return (api == PersistenceApi.JPA ? jpa : jdo).classes.contains(className);
  }

  private void searchJdoFiles(ClassPath path, String internalName) {
    List<String> names =
        new ArrayList<>(List.of("META-INF/package.jdo", "WEB-INF/package.jdo", "package.jdo"));
    for (int end = internalName.indexOf('/'); end > 0; end = internalName.indexOf('/', end + 1)) {
      names.add(internalName.substring(0, end) + "/package.jdo");
    }
    names.add(internalName + ".jdo");
    for (String name : names) {
      if (searchedNames.add(name)) {
        path.resources(name).forEach(file -> OfflineXml.parse(file, jdo));
      }
    }
  }

  /** Collects the classes and further files that JPA and JDO documents name. */
  private static final class Names extends DefaultHandler {
    private static final Set<String> JPA_TYPES = Set.of("entity", "mapped-superclass");

    private final Set<String> classes = new HashSet<>();
    private final Set<String> mappingFiles = new LinkedHashSet<>(List.of("META-INF/orm.xml"));
    private final StringBuilder text = new StringBuilder();
    private String packageName = "";

    @Override
    public void startDocument() {
      packageName = "";
    }

    @Override
    public void startElement(String uri, String element, String qualified, Attributes attributes) {
      text.setLength(0);
      String name = attributes.getValue(JPA_TYPES.contains(element) ? "class" : "name");
      String modifier = attributes.getValue("persistence-modifier");
      if (name == null || (modifier != null && !modifier.equals("persistence-capable"))) {
        return;
      }
      if (element.equals("package")) {
        packageName = name;
      } else if (element.equals("class") || JPA_TYPES.contains(element)) {
        classes.add(packageName.isEmpty() || name.contains(".") ? name : packageName + "." + name);
      }
    }

    @Override
    public void characters(char[] characters, int start, int length) {
      text.append(characters, start, length);
    }

    @Override
    public void endElement(String uri, String element, String qualified) {
      if (element.equals("package")) {
        packageName = text.toString().strip();
      } else if (element.equals("mapping-file")) {
        mappingFiles.add(text.toString().strip());
      }
    }
  }
}
