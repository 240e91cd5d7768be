package dev.kindred.plugin.description.jpa;

import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.datanucleus.metadata.MetaDataManager;
import org.datanucleus.metadata.PackageMetaData;
import org.datanucleus.metadata.annotations.AnnotationReader;
import org.jspecify.annotations.Nullable;

/** Lets a JDO factory use classes with JPA's annotations. */
public final class JpaAnnotationReader implements AnnotationReader {
  private final JpaUnit unit = JpaUnit.annotated();

  /** Called by DataNucleus. */
  public JpaAnnotationReader(MetaDataManager manager) {}

  @Override
  public String[] getSupportedAnnotationPackages() {
    return new String[] {"jakarta.persistence"};
  }

  @Override
  @SuppressWarnings("rawtypes") // The overridden method takes a raw type.
  public @Nullable AbstractClassMetaData getMetaDataForClass(
      Class type, PackageMetaData parent, ClassLoaderResolver classes) {
    return JpaClassMetaData.add(parent, type, unit);
  }

  @Override
  public boolean isPersistenceContext() {
    return true;
  }
}
