package dev.kindred.plugin.description.jpa;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.plugin.description.ClassDescription;
import dev.kindred.plugin.description.ClassDescription.Constraint;
import dev.kindred.plugin.description.ClassDescription.Role;
import dev.kindred.plugin.description.ClassDescription.Tables;
import dev.kindred.plugin.description.Columns;
import dev.kindred.plugin.description.Descriptions;
import jakarta.persistence.DiscriminatorColumn;
import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.Entity;
import jakarta.persistence.IdClass;
import jakarta.persistence.Index;
import jakarta.persistence.SecondaryTable;
import jakarta.persistence.Table;
import jakarta.persistence.UniqueConstraint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes the classes that JPA maps. */
public final class JpaDescriptions implements Descriptions {
  private final JpaUnit unit;
  private final JpaAttributes attributes;

  /** Describes classes as a unit maps them. */
  public JpaDescriptions(JpaUnit unit) {
    this.unit = unit;
    this.attributes = new JpaAttributes(unit);
  }

  @Override
  public @Nullable ClassDescription of(Class<?> type) {
    Role role = unit.roleOf(type);
    if (role == null) {
      return null;
    }
    List<Class<?>> lineage = unit.lineage(type);
    Class<?> superEntity =
        lineage.stream()
            .filter(above -> above != type && unit.roleOf(above) == Role.ENTITY)
            .reduce((upper, lower) -> lower)
            .orElse(null);
    Annotations inherited =
        lineage.stream()
            .map(unit::annotationsOf)
            .reduce(Annotations.NONE, (upper, lower) -> lower.over(upper));
    IdClass idClass = inherited.get(IdClass.class);
    String name =
        requireNonNullElse(
            unit.annotationsOf(type).text(Entity.class, Entity::name), type.getSimpleName());
    return new ClassDescription(
        type,
        role,
        name,
        true,
        superEntity,
        attributes.of(type, superEntity),
        idClass == null ? null : idClass.value(),
        null,
        null,
        tables(name, unit.annotationsOf(type), inherited));
  }

  private static Tables tables(String name, Annotations own, Annotations inherited) {
    List<Constraint> constraints = new ArrayList<>();
    Table table = own.get(Table.class);
    if (table != null) {
      addConstraints(table.indexes(), table.uniqueConstraints(), constraints);
    }
    List<SecondaryTable> secondary = own.list(SecondaryTable.class);
    secondary.forEach(
        other -> addConstraints(other.indexes(), other.uniqueConstraints(), constraints));
    return new Tables(
        requireNonNullElse(own.text(Table.class, Table::name), name),
        secondary.stream().map(other -> Columns.unquoted(other.name())).toList(),
        constraints,
        requireNonNullElse(
            inherited.text(DiscriminatorColumn.class, DiscriminatorColumn::name), "DTYPE"),
        requireNonNullElse(own.text(DiscriminatorValue.class, DiscriminatorValue::value), name));
  }

  private static void addConstraints(
      Index[] indexes, UniqueConstraint[] unique, List<Constraint> constraints) {
    for (Index index : indexes) {
      constraints.add(new Constraint(List.of(index.columnList().split(",")), index.unique()));
    }
    for (UniqueConstraint constraint : unique) {
      constraints.add(new Constraint(List.of(constraint.columnNames()), true));
    }
  }
}
