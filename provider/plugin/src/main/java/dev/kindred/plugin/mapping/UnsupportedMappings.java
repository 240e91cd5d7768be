package dev.kindred.plugin.mapping;

import dev.kindred.Counter;
import dev.kindred.ShardedCounter;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import jakarta.persistence.Convert;
import jakarta.persistence.MapsId;
import jakarta.persistence.Transient;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.datanucleus.metadata.AbstractMemberMetaData;
import org.datanucleus.metadata.FieldPersistenceModifier;
import org.datanucleus.metadata.IdentityType;
import org.datanucleus.metadata.InheritanceMetaData;
import org.datanucleus.metadata.InheritanceStrategy;
import org.datanucleus.metadata.MetaDataFileType;
import org.datanucleus.metadata.MetaDataManager;
import org.datanucleus.metadata.PropertyMetaData;

/** Refuses the mappings that Kindred cannot honour, so that none is silently ignored. */
final class UnsupportedMappings {
  private UnsupportedMappings() {}

  static void checkEntity(Class<?> type, AbstractClassMetaData metadata, MetaDataManager all) {
    String name = type.getName();
    boolean jpa = Members.isJpa(metadata, type);
    checkClass(type, metadata, jpa);
    for (AbstractClassMetaData parent = metadata.getSuperAbstractClassMetaData();
        parent != null;
        parent = parent.getSuperAbstractClassMetaData()) {
      if (!isMappedSuperclass(parent)) {
        throw inheritance(name, parent.getFullClassName());
      }
    }
    String[] subclasses = all.getSubclassesForClass(name, false);
    if (subclasses != null && subclasses.length > 0) {
      throw inheritance(subclasses[0], name);
    } else if (Modifier.isAbstract(type.getModifiers())) {
      throw new MappingException(
          name, "is an abstract entity", "Make it concrete, or a mapped superclass");
    } else if (metadata.getNoOfPrimaryKeyMembers() > 1
        || metadata.getIdentityType() == IdentityType.APPLICATION
            && !metadata.usesSingleFieldIdentityClass()) {
      throw new MappingException(
          name,
          "has a composite id, which Kindred cannot store yet",
          "Give it one id field, and a unique constraint on the former id fields");
    } else if (metadata.getIdentityType() == IdentityType.NONDURABLE
        || jpa && metadata.getIdentityType() != IdentityType.APPLICATION) {
      throw new MappingException(name, "has no id", "Add an id field");
    } else if (metadata.isSoftDelete() || metadata.getMultitenancyMetaData() != null) {
      throw new MappingException(
          name,
          "uses DataNucleus's soft delete or multitenancy, which Kindred does not have",
          "Use a flag field, or kindred.namespace");
    }
  }

  static void checkEmbeddable(Class<?> type, AbstractClassMetaData metadata, boolean jpa) {
    if (type.isRecord()) {
      throw new MappingException(
          type.getName(),
          "is an embedded record, which Kindred cannot store yet",
          "Make it a class");
    }
    checkClass(type, metadata, jpa);
  }

  /** Tells whether a class only lends its fields to subclasses. */
  static boolean isMappedSuperclass(AbstractClassMetaData metadata) {
    InheritanceMetaData inheritance = metadata.getInheritanceMetaData();
    return metadata.isMappedSuperclass()
        || inheritance != null && inheritance.getStrategy() == InheritanceStrategy.SUBCLASS_TABLE;
  }

  static void check(AbstractMemberMetaData member) {
    if (member.isSerialized() && ScalarTypes.of(member.getType()) == null) {
      throw new MappingException(
          member,
          "asks for Java serialization, which Kindred does not use",
          "Give it an attribute converter to byte[] or String");
    } else if (member.getMapsIdAttribute() != null
        || Members.annotation(member, MapsId.class) != null) {
      throw new MappingException(
          member, "has @MapsId, which Kindred cannot store yet", "Give the class an id of its own");
    } else if (member.getValueStrategy() != null && !member.isPrimaryKey()) {
      throw new MappingException(
          member, "is generated but is not the id", "Set it in a callback before it is stored");
    } else if (member.getPersistenceModifier() == FieldPersistenceModifier.TRANSACTIONAL) {
      throw new MappingException(
          member, "is transactional but not persistent", "Make it persistent, or transient");
    } else if (member.isCreateTimestamp()
        || member.isUpdateTimestamp()
        || member.isCreateUser()
        || member.isUpdateUser()) {
      throw new MappingException(
          member, "uses DataNucleus's auditing", "Set it in a callback before it is stored");
    } else if (!Members.insertable(member) && !member.isPrimaryKey() && !member.hasContainer()) {
      throw new MappingException(
          member,
          "is not insertable, so nothing would ever give it a value",
          "Remove insertable = false, or derive the value in a transient getter");
    } else if (member.getType() == Counter.class
        && Members.annotation(member, ShardedCounter.class) == null) {
      throw new MappingException(
          member, "is a Counter without @ShardedCounter", "Add the annotation");
    } else if (member.isPrimaryKey() && Members.annotation(member, ShardedCounter.class) != null) {
      throw new MappingException(
          member, "is both the id and a @ShardedCounter", "Count in another field");
    }
    checkConversions(member);
  }

  private static void checkConversions(AbstractMemberMetaData member) {
    for (Convert convert :
        ((AnnotatedElement) member.getMemberRepresented()).getAnnotationsByType(Convert.class)) {
      if (!convert.attributeName().isEmpty() && !member.hasMap()) {
        throw new MappingException(
            member,
            "converts its part " + convert.attributeName() + ", which Kindred cannot do yet",
            "Put @Convert on that field of the embeddable");
      }
    }
  }

  private static void checkClass(Class<?> type, AbstractClassMetaData metadata, boolean jpa) {
    for (AbstractClassMetaData level = metadata;
        level != null;
        level = level.getSuperAbstractClassMetaData()) {
      Class<?> declaring = type;
      while (!declaring.getName().equals(level.getFullClassName())) {
        declaring = declaring.getSuperclass();
      }
      if (!isEnhanced(declaring)) {
        throw MappingException.notEnhanced(declaring);
      } else if (jpa && !level.isMetaDataComplete() && !usesProperties(level)) {
        requireEveryFieldMapped(declaring, level);
      }
    }
  }

  /** A subclass inherits the interface, but only the enhancer gives it this method. */
  private static boolean isEnhanced(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods())
        .anyMatch(method -> method.getName().equals("dnProvideField"));
  }

  private static boolean usesProperties(AbstractClassMetaData metadata) {
    return Boolean.FALSE.equals(metadata.getAccessViaField())
        || Arrays.stream(metadata.getManagedMembers()).anyMatch(PropertyMetaData.class::isInstance);
  }

  /**
   * JPA stores every field that is not transient, while DataNucleus skips types it does not know.
   */
  private static void requireEveryFieldMapped(Class<?> type, AbstractClassMetaData metadata) {
    for (Field field : type.getDeclaredFields()) {
      boolean exempt =
          (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) != 0
              || field.isSynthetic()
              || field.isAnnotationPresent(Transient.class)
              || field.getName().equals("dnDetachedState")
              || metadata.getPackageMetaData().getFileMetaData().getType()
                  == MetaDataFileType.JPA_MAPPING_FILE;
      if (!exempt && metadata.getRelativePositionOfMember(field.getName()) < 0) {
        throw ConverterChooser.unsupported(type.getName() + "." + field.getName(), field.getType());
      }
    }
  }

  private static MappingException inheritance(String subclass, String superclass) {
    return new MappingException(
        subclass,
        "extends the entity " + superclass + ", and Kindred cannot store entity hierarchies yet",
        "Make the superclass a @MappedSuperclass, or under JDO give it the SUBCLASS_TABLE strategy");
  }
}
