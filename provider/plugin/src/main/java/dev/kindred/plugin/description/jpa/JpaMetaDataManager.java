package dev.kindred.plugin.description.jpa;

import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.NucleusContext;
import org.datanucleus.api.jdo.metadata.JDOMetaDataManager;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.datanucleus.metadata.FileMetaData;
import org.datanucleus.metadata.MetaDataFileType;
import org.jspecify.annotations.Nullable;

/** Gives DataNucleus the classes of a JPA unit, beside any that JDO maps. */
public final class JpaMetaDataManager extends JDOMetaDataManager {
  private static final long serialVersionUID = 1L;

  private final transient JpaUnit unit;

  /** Serves a unit to a context. */
  public JpaMetaDataManager(NucleusContext nucleus, JpaUnit unit) {
    super(nucleus);
    this.unit = unit;
    // JDO's XML is for JDO factories, and searching for it would slow every start.
    setAllowXML(false);
    allowORM = false;
  }

  @Override
  @SuppressWarnings("rawtypes") // The overridden method takes a raw type.
  protected @Nullable AbstractClassMetaData loadMetaDataForClass(
      Class type, ClassLoaderResolver classes) {
    if (unit.roleOf(type) == null) {
      return Annotations.of(type).all().isEmpty()
          ? super.loadMetaDataForClass(type, classes)
          : null;
    }
    FileMetaData file = new FileMetaData();
    file.setType(MetaDataFileType.ANNOTATIONS);
    AbstractClassMetaData metadata =
        JpaClassMetaData.add(file.newPackageMetaData(type.getPackageName()), type, unit);
    if (metadata != null) {
      registerFile("unit:" + type.getName(), file, classes);
      populateFileMetaData(file, classes, type.getClassLoader());
    }
    return metadata;
  }
}
