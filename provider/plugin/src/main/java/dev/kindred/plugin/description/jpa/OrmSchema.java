package dev.kindred.plugin.description.jpa;

import jakarta.persistence.Persistence;
import java.net.URL;
import javax.xml.XMLConstants;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.transform.sax.SAXSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/**
 * Checks a mapping file of any version against the newest schema, so that no mistake is ignored.
 */
final class OrmSchema extends XMLFilterImpl {
  private static final String NAMESPACE = "https://jakarta.ee/xml/ns/persistence/orm";
  private static @Nullable Schema schema;

  private OrmSchema() {}

  static XmlElement read(URL file) {
    XmlElement root = XmlElement.parse(file);
    return XmlElement.reading(
        file,
        in -> {
          SAXParser parser = SAXParserFactory.newDefaultNSInstance().newSAXParser();
          parser.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
          OrmSchema upgrade = new OrmSchema();
          upgrade.setParent(parser.getXMLReader());
          schema().newValidator().validate(new SAXSource(upgrade, new InputSource(in)));
          return root;
        });
  }

  private static synchronized Schema schema() throws SAXException {
    if (schema == null) {
      schema =
          SchemaFactory.newDefaultInstance()
              .newSchema(Persistence.class.getResource("orm_3_2.xsd"));
    }
    return schema;
  }

  @Override
  public void startElement(String uri, String name, String qualified, Attributes attributes)
      throws SAXException {
    AttributesImpl version = new AttributesImpl();
    version.addAttribute("", "version", "version", "CDATA", "3.2");
    super.startElement(
        NAMESPACE, name, qualified, name.equals("entity-mappings") ? version : attributes);
  }

  @Override
  public void endElement(String uri, String name, String qualified) throws SAXException {
    super.endElement(NAMESPACE, name, qualified);
  }
}
