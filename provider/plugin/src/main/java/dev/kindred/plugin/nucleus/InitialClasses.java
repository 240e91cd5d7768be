package dev.kindred.plugin.nucleus;

import dev.kindred.plugin.description.jdo.JdoDescriptions;
import dev.kindred.plugin.description.jpa.JpaDescriptions;
import dev.kindred.plugin.description.jpa.JpaUnit;
import dev.kindred.plugin.mapping.MappingBatch;
import dev.kindred.plugin.mapping.MappingSource;
import java.util.List;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.Configuration;
import org.datanucleus.NucleusContext;
import org.datanucleus.PropertyNames;
import org.datanucleus.metadata.MetaDataUtils;
import org.datanucleus.metadata.PersistenceUnitMetaData;

/** Maps the classes that a factory starts with. */
final class InitialClasses {
  private InitialClasses() {}

  static MappingBatch map(NucleusContext nucleus, String namespace) {
    JpaUnit unit = nucleus instanceof JpaNucleus jpa ? jpa.unit() : JpaUnit.annotated();
    boolean jdo = !(nucleus instanceof JpaNucleus);
    MappingSource source =
        new MappingSource(
            nucleus, new JdoDescriptions(nucleus, new JpaDescriptions(unit)), namespace, jdo);
    return MappingBatch.of(source, jdo ? listedForJdo(nucleus) : unit.classes());
  }

  /**
   * DataNucleus gives a JDO factory every enhanced class that the JVM has loaded, so only listed
   * ones count.
   */
  private static List<Class<?>> listedForJdo(NucleusContext nucleus) {
    Configuration settings = nucleus.getConfiguration();
    ClassLoaderResolver classes = nucleus.getClassLoaderResolver(null);
    String name = settings.getStringProperty(PropertyNames.PROPERTY_PERSISTENCE_UNIT_NAME);
    PersistenceUnitMetaData unit =
        name == null
            ? null
            : MetaDataUtils.getMetaDataForPersistenceUnit(
                nucleus.getPluginManager(),
                settings.getStringProperty(PropertyNames.PROPERTY_PERSISTENCE_XML_FILENAME),
                name,
                false,
                false,
                classes);
    return unit == null || unit.getClassNames() == null
        ? List.of()
        : unit.getClassNames().stream().<Class<?>>map(classes::classForName).toList();
  }
}
