package dev.kindred.jpa;

import jakarta.persistence.PersistenceException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads units from {@code META-INF/persistence.xml}, of any version, without fetching a schema. */
final class PersistenceXml {
  private static final String PATH = "META-INF/persistence.xml";

  private PersistenceXml() {}

  /** Returns the first unit with a name on a class path, or null. */
  static @Nullable UnitDefinition find(String name, ClassLoader loader) {
    for (URL file : loader.resources(PATH).toList()) {
      try (InputStream in = file.openStream()) {
        for (Element unit : elements(parser().parse(in).getDocumentElement(), "persistence-unit")) {
          if (unit.getAttribute("name").equals(name)) {
            return read(unit, file, loader);
          }
        }
      } catch (SAXParseException e) {
        throw new PersistenceException(
            "%s, line %d: %s".formatted(file, e.getLineNumber(), e.getMessage()), e);
      } catch (IOException | SAXException | ParserConfigurationException e) {
        throw new PersistenceException(file + " cannot be read: " + e.getMessage(), e);
      }
    }
    return null;
  }

  private static UnitDefinition read(Element unit, URL file, ClassLoader loader)
      throws IOException {
    String text = file.toString();
    URL root =
        URI.create(
                text.substring(0, text.length() - PATH.length()).replaceAll("^jar:(.*)!/$", "$1"))
            .toURL();
    List<URL> roots = new ArrayList<>();
    if (texts(unit, "exclude-unlisted-classes").stream().allMatch("false"::equalsIgnoreCase)) {
      roots.add(root);
    }
    for (String jar : texts(unit, "jar-file")) {
      // A jar is named relative to the directory that holds the root.
      roots.add(URI.create(root.toString().replaceAll("/$", "")).resolve(jar).toURL());
    }
    String transactionType = unit.getAttribute("transaction-type");
    Map<String, Object> properties =
        UnitDefinition.elements(
            first(unit, "provider"),
            transactionType.isEmpty() ? null : transactionType,
            first(unit, "validation-mode"));
    for (Element property : elements(unit, "property")) {
      properties.put(property.getAttribute("name").strip(), property.getAttribute("value"));
    }
    return new UnitDefinition(
        unit.getAttribute("name"),
        texts(unit, "class"),
        texts(unit, "mapping-file"),
        roots,
        properties,
        loader);
  }

  private static DocumentBuilder parser() throws ParserConfigurationException {
    DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
    factory.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
    DocumentBuilder parser = factory.newDocumentBuilder();
    // The default handler also prints each error.
    parser.setErrorHandler(new DefaultHandler());
    return parser;
  }

  private static @Nullable String first(Element unit, String name) {
    return texts(unit, name).stream().findFirst().orElse(null);
  }

  private static List<String> texts(Element unit, String name) {
    return elements(unit, name).stream().map(element -> element.getTextContent().strip()).toList();
  }

  private static List<Element> elements(Element parent, String name) {
    NodeList nodes = parent.getElementsByTagNameNS("*", name);
    return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i)).toList();
  }
}
