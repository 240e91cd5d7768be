package dev.kindred.plugin.description.jpa;

import dev.kindred.plugin.description.Association;
import dev.kindred.plugin.description.LinkTable;
import dev.kindred.plugin.mapping.Cascade;
import jakarta.persistence.CascadeType;
import jakarta.persistence.ConstraintMode;
import jakarta.persistence.FetchType;
import jakarta.persistence.ForeignKey;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.JoinColumns;
import jakarta.persistence.JoinTable;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MapsId;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import jakarta.persistence.PrimaryKeyJoinColumn;
import java.lang.annotation.Annotation;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the four annotations for relations have in common. */
record RelationAnnotation(
    Class<?> target,
    List<CascadeType> cascades,
    FetchType fetch,
    String mappedBy,
    boolean removesOrphans,
    boolean optional,
    boolean shared,
    boolean many) {
  /** Returns the relation among a member's annotations, or null. */
  static @Nullable RelationAnnotation in(Annotations annotations) {
    for (Annotation annotation : annotations.all()) {
      if (annotation instanceof OneToOne a) {
        return new RelationAnnotation(
            a.targetEntity(),
            List.of(a.cascade()),
            a.fetch(),
            a.mappedBy(),
            a.orphanRemoval(),
            a.optional(),
            false,
            false);
      } else if (annotation instanceof ManyToOne a) {
        return new RelationAnnotation(
            a.targetEntity(),
            List.of(a.cascade()),
            a.fetch(),
            "",
            false,
            a.optional(),
            true,
            false);
      } else if (annotation instanceof OneToMany a) {
        return new RelationAnnotation(
            a.targetEntity(),
            List.of(a.cascade()),
            a.fetch(),
            a.mappedBy(),
            a.orphanRemoval(),
            true,
            false,
            true);
      } else if (annotation instanceof ManyToMany a) {
        return new RelationAnnotation(
            a.targetEntity(),
            List.of(a.cascade()),
            a.fetch(),
            a.mappedBy(),
            false,
            true,
            true,
            true);
      }
    }
    return null;
  }

  Association association(
      Annotations annotations, boolean alwaysPersists, @Nullable LinkTable joinTable) {
    Set<Cascade> passed = EnumSet.allOf(Cascade.class);
    passed.removeIf(
        cascade ->
            !cascades.contains(CascadeType.ALL)
                && !cascades.contains(CascadeType.valueOf(cascade.name()))
                && !(cascade == Cascade.REMOVE && removesOrphans)
                && !(cascade == Cascade.PERSIST && alwaysPersists));
    MapsId mapsId = annotations.get(MapsId.class);
    boolean sharesId =
        annotations.has(PrimaryKeyJoinColumn.class)
            && mapsId == null
            && !many
            && mappedBy.isEmpty()
            && !annotations.has(Id.class);
    boolean enforced =
        !sharesId
            && annotations.all().stream()
                .flatMap(RelationAnnotation::foreignKeys)
                .noneMatch(key -> key.value() == ConstraintMode.NO_CONSTRAINT);
    return new Association(
        mappedBy.isEmpty() ? null : mappedBy,
        passed,
        removesOrphans,
        fetch == FetchType.EAGER,
        shared,
        enforced,
        mapsId == null ? null : mapsId.value(),
        sharesId,
        joinTable);
  }

  private static Stream<ForeignKey> foreignKeys(Annotation annotation) {
    if (annotation instanceof JoinColumn column) {
      return Stream.of(column.foreignKey());
    } else if (annotation instanceof JoinColumns columns) {
      return Stream.of(columns.foreignKey());
    } else if (annotation instanceof JoinTable table) {
      return Stream.concat(
          Stream.of(table.inverseForeignKey()),
          Stream.of(table.inverseJoinColumns()).map(JoinColumn::foreignKey));
    }
    return annotation instanceof ForeignKey key ? Stream.of(key) : Stream.empty();
  }
}
