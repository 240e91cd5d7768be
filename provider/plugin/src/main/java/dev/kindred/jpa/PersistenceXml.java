package dev.kindred.jpa;

import dev.kindred.plugin.description.jpa.XmlElement;
import jakarta.persistence.PersistenceException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads units from {@code META-INF/persistence.xml}, of any version, without fetching a schema. */
final class PersistenceXml {
  private static final String PATH = "META-INF/persistence.xml";

  private PersistenceXml() {}

  /** Returns the first unit with a name on a class path, or null. */
  static @Nullable UnitDefinition find(String name, ClassLoader loader) {
    for (URL file : loader.resources(PATH).toList()) {
      for (XmlElement unit : XmlElement.parse(file).at("persistence-unit")) {
        if (Objects.equals(unit.attribute("name"), name)) {
          return read(name, unit, loader);
        }
      }
    }
    return null;
  }

  private static UnitDefinition read(String name, XmlElement unit, ClassLoader loader) {
    String file = unit.file().toString();
    String root = file.substring(0, file.length() - PATH.length()).replaceAll("^jar:(.*)!/$", "$1");
    List<URL> roots = new ArrayList<>();
    if (texts(unit, "exclude-unlisted-classes").stream().allMatch("false"::equalsIgnoreCase)) {
      roots.add(url(URI.create(root)));
    }
    for (String jar : texts(unit, "jar-file")) {
      // A jar is named relative to the directory that holds the root.
      roots.add(url(URI.create(root.replaceAll("/$", "")).resolve(jar)));
    }
    Map<String, Object> properties =
        UnitDefinition.elements(
            unit.textAt("provider"),
            unit.attribute("transaction-type"),
            unit.textAt("validation-mode"));
    for (XmlElement property : unit.at("properties", "property")) {
      properties.put(
          String.valueOf(property.attribute("name")), property.node().getAttribute("value"));
    }
    return new UnitDefinition(
        name,
        new UnitContents(texts(unit, "class"), texts(unit, "mapping-file"), root, roots, loader),
        properties);
  }

  private static URL url(URI place) {
    try {
      return place.toURL();
    } catch (MalformedURLException e) {
      throw new PersistenceException(place + " is not a directory or a jar.", e);
    }
  }

  private static List<String> texts(XmlElement unit, String tag) {
    return unit.at(tag).stream().map(XmlElement::text).toList();
  }
}
