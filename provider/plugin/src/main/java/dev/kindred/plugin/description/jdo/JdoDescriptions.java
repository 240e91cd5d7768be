package dev.kindred.plugin.description.jdo;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.plugin.description.ClassDescription;
import dev.kindred.plugin.description.ClassDescription.Constraint;
import dev.kindred.plugin.description.ClassDescription.Role;
import dev.kindred.plugin.description.ClassDescription.Tables;
import dev.kindred.plugin.description.Columns;
import dev.kindred.plugin.description.Descriptions;
import dev.kindred.plugin.mapping.MappingException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.NucleusContext;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.datanucleus.metadata.ClassMetaData;
import org.datanucleus.metadata.ClassPersistenceModifier;
import org.datanucleus.metadata.ConstraintMetaData;
import org.datanucleus.metadata.DatastoreIdentityMetaData;
import org.datanucleus.metadata.IdentityType;
import org.datanucleus.metadata.IndexMetaData;
import org.datanucleus.metadata.InheritanceStrategy;
import org.datanucleus.metadata.MetaData;
import org.datanucleus.metadata.UniqueMetaData;
import org.datanucleus.metadata.VersionMetaData;
import org.datanucleus.metadata.VersionStrategy;
import org.jspecify.annotations.Nullable;

/** Describes the classes that JDO maps, and leaves those that JPA maps to another source. */
public record JdoDescriptions(NucleusContext nucleus, Descriptions jpa) implements Descriptions {
  @Override
  public @Nullable ClassDescription of(Class<?> asked) {
    Class<?> type = new PersistentInterfaces(nucleus).implementationOf(asked);
    ClassDescription described = jpa.of(type);
    ClassLoaderResolver classes = nucleus.getClassLoaderResolver(type.getClassLoader());
    if (described != null
        || !(nucleus.getMetaDataManager().getMetaDataForClass(type, classes)
            instanceof ClassMetaData metadata)
        || metadata.getPersistenceModifier() != ClassPersistenceModifier.PERSISTENCE_CAPABLE) {
      return described;
    }
    refuseUnsupported(metadata);
    List<AbstractClassMetaData> levels = new ArrayList<>(List.of(metadata));
    AbstractClassMetaData above = metadata.getSuperAbstractClassMetaData();
    for (;
        above != null && roleOf(above) != Role.ENTITY;
        above = above.getSuperAbstractClassMetaData()) {
      levels.add(above);
    }
    VersionMetaData version = metadata.getVersionMetaDataForClass();
    boolean versioned = version != null && version.getStrategy() != VersionStrategy.NONE;
    Class<?> hiddenVersion =
        !versioned || version.getMemberName() != null
            ? null
            : version.getStrategy() == VersionStrategy.DATE_TIME ? Timestamp.class : Long.class;
    String name =
        metadata.getEntityName().equals(metadata.getName())
            ? simpleNameOf(type, metadata)
            : metadata.getEntityName();
    boolean hasIdClass =
        metadata.getObjectidClass() != null && !metadata.usesSingleFieldIdentityClass();
    DatastoreIdentityMetaData identity = metadata.getBaseDatastoreIdentityMetaData();
    return new ClassDescription(
        classes.classForName(metadata.getFullClassName()),
        roleOf(metadata),
        name,
        false,
        above == null ? null : classes.classForName(above.getFullClassName()),
        new JdoMembers(nucleus, classes)
            .of(
                metadata,
                above == null ? 0 : above.getMemberCount(),
                versioned ? version.getMemberName() : null),
        hasIdClass ? classes.classForName(metadata.getObjectidClass()) : null,
        identity == null
            ? null
            : JdoSequences.named(
                identity.getSequence(), type.getName(), nucleus.getMetaDataManager(), classes),
        hiddenVersion,
        new Tables(
            metadata.getTable() == null ? name : Columns.unquoted(metadata.getTable()),
            List.of(),
            constraints(levels),
            "DISCRIMINATOR",
            type.getName()));
  }

  /**
   * A class without a table of its own only lends its fields to subclasses, unless it is below an
   * entity or gives them all one class of ids.
   */
  private static Role roleOf(AbstractClassMetaData metadata) {
    AbstractClassMetaData above = metadata.getSuperAbstractClassMetaData();
    boolean lends =
        metadata.getInheritanceMetaData() != null
            && metadata.getInheritanceMetaData().getStrategy() == InheritanceStrategy.SUBCLASS_TABLE
            && (above == null || roleOf(above) != Role.ENTITY)
            && (metadata.getObjectidClass() == null || metadata.usesSingleFieldIdentityClass());
    return metadata.isEmbeddedOnly()
        ? Role.EMBEDDABLE
        : lends || metadata.isMappedSuperclass() ? Role.MAPPED_SUPERCLASS : Role.ENTITY;
  }

  /** A generated class goes by the name of what it implements. */
  private static String simpleNameOf(Class<?> type, ClassMetaData metadata) {
    return metadata.isImplementationOfPersistentDefinition()
        ? metadata.getName().replaceAll(".*\\$|" + PersistentInterfaces.SUFFIX + "$", "")
        : type.getSimpleName();
  }

  private static List<Constraint> constraints(List<AbstractClassMetaData> levels) {
    List<Constraint> constraints = new ArrayList<>();
    for (AbstractClassMetaData level : levels) {
      requireNonNullElse(level.getIndexMetaData(), List.<IndexMetaData>of())
          .forEach(index -> constraints.add(constraint(index, index.isUnique())));
      requireNonNullElse(level.getUniqueMetaData(), List.<UniqueMetaData>of())
          .forEach(unique -> constraints.add(constraint(unique, true)));
    }
    return constraints;
  }

  private static Constraint constraint(ConstraintMetaData constraint, boolean unique) {
    String[] names =
        constraint.getNumberOfMembers() > 0
            ? constraint.getMemberNames()
            : constraint.getColumnNames();
    String[] directions =
        requireNonNullElse(
                constraint.getValueForExtension(MetaData.EXTENSION_INDEX_COLUMN_ORDERING), "")
            .split(",");
    return new Constraint(
        IntStream.range(0, names == null ? 0 : names.length)
            .mapToObj(i -> names[i] + " " + (i < directions.length ? directions[i] : ""))
            .toList(),
        unique);
  }

  private static void refuseUnsupported(AbstractClassMetaData metadata) {
    if (metadata.getIdentityType() == IdentityType.NONDURABLE && !metadata.isEmbeddedOnly()) {
      throw new MappingException(metadata.getFullClassName(), "has no id", "Add an id field");
    } else if (metadata.isSoftDelete() || metadata.getMultitenancyMetaData() != null) {
      throw new MappingException(
          metadata.getFullClassName(),
          "uses DataNucleus's soft delete or multitenancy, which Kindred does not have",
          "Use a flag field, or kindred.namespace");
    }
  }
}
