package dev.kindred.plugin.mapping;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.datanucleus.metadata.AbstractMemberMetaData;
import org.datanucleus.metadata.ColumnMetaData;
import org.datanucleus.metadata.MetaDataFileType;
import org.datanucleus.metadata.NullValue;
import org.jspecify.annotations.Nullable;

/** Answers about a member that DataNucleus's metadata spreads over several places. */
final class Members {
  private Members() {}

  /** A column name wins, so that a field can be renamed over its data. */
  static String propertyName(AbstractMemberMetaData member) {
    ColumnMetaData column = member.hasContainer() ? null : column(member);
    return column == null || column.getName() == null
        ? member.getName()
        : unquoted(column.getName());
  }

  static String unquoted(String identifier) {
    return identifier.replaceAll("^[\"`\\[]|[\"`\\]]$", "");
  }

  static @Nullable ColumnMetaData column(AbstractMemberMetaData member) {
    return first(member.getColumnMetaData());
  }

  static @Nullable ColumnMetaData first(ColumnMetaData @Nullable [] columns) {
    return columns == null || columns.length == 0 ? null : columns[0];
  }

  static <A extends Annotation> @Nullable A annotation(
      AbstractMemberMetaData member, Class<A> type) {
    return ((AnnotatedElement) member.getMemberRepresented()).getAnnotation(type);
  }

  static boolean isJpa(AbstractClassMetaData metadata, Class<?> type) {
    return type.isAnnotationPresent(jakarta.persistence.Entity.class)
        || metadata.getPackageMetaData().getFileMetaData().getType()
            == MetaDataFileType.JPA_MAPPING_FILE;
  }

  /** Only JPA names the kind of a relation. */
  static boolean isJpaRelation(AbstractMemberMetaData member) {
    return member.getRelationTypeString() != null;
  }

  static boolean required(AbstractMemberMetaData member) {
    ColumnMetaData column = column(member);
    return member.getNullValue() == NullValue.EXCEPTION
        || column != null && !member.hasContainer() && Boolean.FALSE.equals(column.getAllowsNull());
  }

  static boolean updatable(AbstractMemberMetaData member) {
    ColumnMetaData column = column(member);
    return column == null || column.getUpdateable();
  }

  static boolean insertable(AbstractMemberMetaData member) {
    ColumnMetaData column = column(member);
    return column == null || column.getInsertable();
  }

  static boolean unique(AbstractMemberMetaData member) {
    ColumnMetaData column = column(member);
    return member.isUnique()
        || member.getUniqueMetaData() != null
        || member.getIndexMetaData() != null && member.getIndexMetaData().isUnique()
        || column != null && column.getUnique();
  }

  static boolean removesOrphans(AbstractMemberMetaData member) {
    if (isJpaRelation(member)) {
      return member.isCascadeRemoveOrphans();
    }
    return member.isDependent()
        || member.hasCollection() && member.getCollection().isDependentElement();
  }

  static Set<Cascade> cascades(AbstractMemberMetaData member) {
    Map<Cascade, Boolean> declared =
        Map.of(
            Cascade.PERSIST, member.isCascadePersist(),
            Cascade.MERGE, member.isCascadeAttach(),
            Cascade.REMOVE, member.isCascadeDelete() || removesOrphans(member),
            Cascade.REFRESH, member.isCascadeRefresh(),
            Cascade.DETACH, member.isCascadeDetach());
    Set<Cascade> cascades = EnumSet.allOf(Cascade.class);
    cascades.removeIf(cascade -> !declared.getOrDefault(cascade, false));
    return cascades;
  }

  /** Returns the name of the class that a member holds, or that its elements or map values have. */
  static String heldClassName(AbstractMemberMetaData member) {
    if (member.hasCollection()) {
      return member.getCollection().getElementType();
    } else if (member.hasMap()) {
      return member.getMap().getValueType();
    } else if (member.hasArray()) {
      return member.getType().getComponentType().getName();
    }
    return member.getTargetClassName() == null ? member.getTypeName() : member.getTargetClassName();
  }
}
