package dev.kindred.plugin.mapping;

import dev.kindred.plugin.description.Descriptions;
import dev.kindred.plugin.description.jpa.JpaClassMetaData;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.NucleusContext;
import org.datanucleus.metadata.AbstractClassMetaData;

/**
 * What mappings are made from.
 *
 * @param open whether classes beyond the unit's are mapped when they are met, as under JDO
 */
public record MappingSource(
    NucleusContext nucleus, Descriptions descriptions, String namespace, boolean open) {
  /**
   * Returns DataNucleus's metadata of a class, after checking that the enhancer has processed it.
   */
  AbstractClassMetaData enhancedMetadata(Class<?> type) {
    ClassLoaderResolver classes = nucleus.getClassLoaderResolver(type.getClassLoader());
    AbstractClassMetaData metadata =
        nucleus.getMetaDataManager().getMetaDataForClass(type, classes);
    Class<?> level = type;
    for (AbstractClassMetaData mapped = metadata;
        mapped != null;
        mapped = mapped.getSuperAbstractClassMetaData()) {
      while (!level.getName().equals(mapped.getFullClassName())) {
        level = level.getSuperclass();
      }
      if (!JpaClassMetaData.isEnhanced(level)) {
        throw MappingException.notEnhanced(level);
      }
    }
    // Initialising the class registers it with DataNucleus.
    classes.classForName(type.getName(), type.getClassLoader(), true);
    return metadata;
  }
}
