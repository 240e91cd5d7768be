package dev.kindred.enhancer;

import dev.kindred.plugin.description.jpa.JpaMetaDataManager;
import dev.kindred.plugin.description.jpa.JpaUnit;
import dev.kindred.plugin.nucleus.PackagedPlugins;
import java.net.URL;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.api.jdo.metadata.JDOMetaDataManager;
import org.datanucleus.api.jdo.metadata.JDOXmlMetaDataHandler;
import org.datanucleus.enhancer.EnhancementNucleusContextImpl;
import org.datanucleus.metadata.ClassMetaData;
import org.datanucleus.metadata.ClassPersistenceModifier;
import org.datanucleus.metadata.FileMetaData;
import org.datanucleus.metadata.MetaDataManagerImpl;
import org.datanucleus.metadata.xml.AbstractXmlMetaDataHandler;

/** DataNucleus's reading of one API's annotations and XML. */
final class MetadataContext extends EnhancementNucleusContextImpl {

  private final ClassLoaderResolver resolver;
  private final Predicate<String> mapped;

  MetadataContext(
      PersistenceApi api, ClassLoader loader, Supplier<JpaUnit> unit, Predicate<String> mapped) {
    super("JDO", PackagedPlugins.addedTo(Map.of()));
    this.mapped = mapped;
    resolver = getClassLoaderResolver(loader);
    metaDataManager =
        api == PersistenceApi.JPA ? new JpaMetaDataManager(this, unit.get()) : jdoManager();
  }

  ClassLoaderResolver resolver() {
    return resolver;
  }

  /** The mapping of a class, if it is to be made persistable. */
  Optional<ClassMetaData> read(Class<?> type) {
    return metaDataManager.getMetaDataForClass(type, resolver) instanceof ClassMetaData mapping
            && mapping.getPersistenceModifier() == ClassPersistenceModifier.PERSISTENCE_CAPABLE
        ? Optional.of(mapping)
        : Optional.empty();
  }

  private MetaDataManagerImpl jdoManager() {
    return new JDOMetaDataManager(this) {
      private static final long serialVersionUID = 1L;

      @Override
      @SuppressWarnings("rawtypes") // The inherited signature is raw.
      public boolean isFieldTypePersistable(Class type) {
        return willBePersistable(type);
      }

      @Override
      protected FileMetaData parseXmlFile(URL file) {
        return parse(file, new JDOXmlMetaDataHandler(this, file.toString(), null));
      }
    };
  }

  /**
   * Decides whether a field is persistent by default, and so how fields are numbered. It must be
   * the answer given at run time; the stock one depends on the order in which classes are read.
   */
  private boolean willBePersistable(Class<?> type) {
    return mapped.test(type.getName()) || getApiAdapter().isPersistable(type);
  }

  /** DataNucleus's own parser downloads any DTD that it does not bundle. */
  private static FileMetaData parse(URL file, AbstractXmlMetaDataHandler handler) {
    OfflineXml.parse(file, handler);
    return (FileMetaData) handler.getMetaData();
  }
}
