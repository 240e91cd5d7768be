package dev.kindred.plugin.description.jpa;

import dev.kindred.plugin.description.Beans;
import dev.kindred.plugin.description.ClassDescription;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.SequenceGenerator;
import jakarta.persistence.TableGenerator;
import java.lang.annotation.Annotation;
import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an application can see of its id generators: where ids start, and when an object counts as
 * inserted.
 */
public final class IdGenerators {
  private final JpaUnit unit;
  private final List<Annotation> global = new ArrayList<>();

  /** Reads the generators, whose names hold in the whole unit wherever they are declared. */
  public IdGenerators(JpaUnit unit, Collection<ClassDescription> entities) {
    this.unit = unit;
    global.addAll(unit.globalAnnotations().all());
    entities.forEach(entity -> global.addAll(near(entity).all()));
  }

  /** Returns the number after which an entity's generated ids start. */
  public long startAfter(ClassDescription entity) {
    Annotations near = near(entity);
    GeneratedValue generated = near.get(GeneratedValue.class);
    if (generated == null || isIdentity(entity)) {
      return 0;
    }
    String wanted = generated.generator().isEmpty() ? entity.name() : generated.generator();
    return Stream.concat(
            global.stream().map(annotation -> startAfter(annotation, wanted)),
            near.all().stream().map(annotation -> startAfter(annotation, "")))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(0L);
  }

  /**
   * Tells whether a relational provider would insert an entity's objects as soon as they are
   * persisted.
   */
  public boolean isIdentity(ClassDescription entity) {
    return near(entity).list(GeneratedValue.class).stream()
        .anyMatch(generated -> generated.strategy() == GenerationType.IDENTITY);
  }

  /** A sequence gives its initial value first, and a table has given it last. */
  private static @Nullable Long startAfter(Annotation annotation, String name) {
    if (annotation instanceof SequenceGenerator sequence && sequence.name().equals(name)) {
      return sequence.initialValue() - 1L;
    }
    return annotation instanceof TableGenerator table && table.name().equals(name)
        ? Long.valueOf(table.initialValue())
        : null;
  }

  /** Returns the annotations of an entity's id, classes and package. */
  private Annotations near(ClassDescription entity) {
    List<Annotation> all = new ArrayList<>();
    for (Class<?> type : unit.lineage(entity.type())) {
      all.addAll(0, unit.annotationsOf(type).all());
      Stream.<Member>concat(
              Beans.fields(type).values().stream(), Beans.getters(type).values().stream())
          .map(unit::annotationsOf)
          .filter(member -> member.has(GeneratedValue.class) && member.has(Id.class))
          .forEach(id -> all.addAll(0, id.all()));
    }
    all.addAll(Annotations.of(entity.type().getPackage()).all());
    return new Annotations(all);
  }
}
