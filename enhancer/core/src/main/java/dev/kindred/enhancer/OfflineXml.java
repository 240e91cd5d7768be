package dev.kindred.enhancer;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Parses metadata without fetching its DTD or schema. An external entity is an error. */
final class OfflineXml {
  private static final String LOAD_DTD =
      "http://apache.org/xml/features/nonvalidating/load-external-dtd";

  private OfflineXml() {}

  static void parse(URL file, DefaultHandler handler) {
    try (InputStream in = open(file)) {
      SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
      factory.setFeature(LOAD_DTD, false);
      SAXParser parser = factory.newSAXParser();
      parser.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      parser.parse(in, handler);
    } catch (IOException | SAXException | ParserConfigurationException e) {
      throw new EnhancementException("the classes of " + file, e);
    }
  }

  private static InputStream open(URL file) throws IOException {
    URLConnection connection = file.openConnection();
    // The JVM would otherwise keep a jar open for good.
    connection.setUseCaches(false);
    return connection.getInputStream();
  }
}
