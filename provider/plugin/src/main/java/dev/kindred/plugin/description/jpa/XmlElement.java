package dev.kindred.plugin.description.jpa;

import jakarta.persistence.PersistenceException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of a descriptor, in any namespace. */
public record XmlElement(Element node, URL file) {
  /** Reads a document, without fetching anything that it names. */
  public static XmlElement parse(URL file) {
    return reading(
        file,
        in -> {
          DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
          factory.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
          DocumentBuilder parser = factory.newDocumentBuilder();
          // The default handler also prints each error.
          parser.setErrorHandler(new DefaultHandler());
          return new XmlElement(parser.parse(in).getDocumentElement(), file);
        });
  }

  /** Something that reads a document. */
  interface Reading<T> {
    T from(InputStream in) throws IOException, SAXException, ParserConfigurationException;
  }

  static <T> T reading(URL file, Reading<T> reading) {
    try {
      URLConnection connection = file.openConnection();
      // The JVM would otherwise keep a jar open for good.
      connection.setUseCaches(false);
      try (InputStream in = connection.getInputStream()) {
        return reading.from(in);
      }
    } catch (SAXParseException e) {
      throw new PersistenceException(
          "%s, line %d: %s".formatted(file, e.getLineNumber(), e.getMessage()), e);
    } catch (IOException | SAXException | ParserConfigurationException e) {
      throw new PersistenceException(file + " cannot be read: " + e.getMessage(), e);
    }
  }

  /** Returns the name, without a prefix. */
  public String tag() {
    return node.getLocalName();
  }

  /** Returns the text inside. */
  public String text() {
    return node.getTextContent().strip();
  }

  /** Returns an attribute, or null. */
  public @Nullable String attribute(String name) {
    return node.hasAttribute(name) ? node.getAttribute(name).strip() : null;
  }

  /** Returns the elements at the end of a path of tags, in which {@code *} is any tag. */
  public List<XmlElement> at(String... path) {
    List<XmlElement> found = List.of(this);
    for (String tag : path) {
      List<XmlElement> children = new ArrayList<>();
      for (XmlElement parent : found) {
        for (Node child = parent.node.getFirstChild();
            child != null;
            child = child.getNextSibling()) {
          if (child instanceof Element element
              && (tag.equals("*") || tag.equals(element.getLocalName()))) {
            children.add(new XmlElement(element, file));
          }
        }
      }
      found = children;
    }
    return found;
  }

  /** Returns the text of the first element at a path, or null. */
  public @Nullable String textAt(String... path) {
    return at(path).stream().findFirst().map(XmlElement::text).orElse(null);
  }

  /** Returns the document's element. */
  XmlElement root() {
    return new XmlElement(node.getOwnerDocument().getDocumentElement(), file);
  }

  /** Tells whether an attribute is true. */
  boolean flag(String name) {
    return "true".equals(attribute(name)) || "1".equals(attribute(name));
  }
}
