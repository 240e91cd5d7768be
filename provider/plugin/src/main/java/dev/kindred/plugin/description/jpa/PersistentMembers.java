package dev.kindred.plugin.description.jpa;

import dev.kindred.plugin.description.Beans;
import dev.kindred.plugin.mapping.MappingException;
import jakarta.persistence.Access;
import jakarta.persistence.AccessType;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Id;
import jakarta.persistence.Transient;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which fields and properties of a class JPA stores. */
public record PersistentMembers(JpaUnit unit) {
  /**
   * Returns the fields and getters that an entity or mapped superclass adds to its superclasses'.
   */
  public List<Member> addedBy(Class<?> type) {
    Map<String, Member> added = declaredBy(type, defaultAccess(type, null));
    for (Class<?> above : unit.lineage(type)) {
      if (above != type) {
        // An overriding getter reaches the state through the one that it overrides.
        addedBy(above).stream()
            .filter(Method.class::isInstance)
            .map(Beans::nameOf)
            .filter(name -> added.get(name) instanceof Method)
            .forEach(added::remove);
      }
    }
    return added.values().stream()
        .filter(member -> !Modifier.isAbstract(member.getModifiers()))
        .toList();
  }

  /** Returns the persistent members that a class declares, by name. */
  Map<String, Member> declaredBy(Class<?> type, AccessType fallback) {
    Access explicit = unit.annotationsOf(type).get(Access.class);
    AccessType access =
        type.isRecord() ? AccessType.FIELD : explicit != null ? explicit.value() : fallback;
    Map<String, Field> fields = Beans.fields(type);
    Map<String, Method> getters = Beans.getters(type);
    Set<String> inXml = unit.xmlAttributes(type).keySet();
    Map<String, Member> members = new LinkedHashMap<>();
    fields.forEach(
        (name, field) -> {
          boolean onlyForm = inXml.contains(name) && !getters.containsKey(name);
          if (!Modifier.isTransient(field.getModifiers())
              && (isChosen(field, AccessType.FIELD, access) || onlyForm)) {
            members.put(name, field);
          }
        });
    getters.forEach(
        (name, getter) -> {
          if (isChosen(getter, AccessType.PROPERTY, access)
              || inXml.contains(name) && !fields.containsKey(name)) {
            Member member = withoutSetter(getter, fields.get(name));
            boolean fieldAsked = access == AccessType.PROPERTY && members.containsKey(name);
            if (member != null && !fieldAsked && !isTransient(getter)) {
              members.put(name, member);
            }
          }
        });
    members.values().removeIf(this::isTransient);
    return members;
  }

  /**
   * Returns the access type of a class that names none.
   *
   * @param holder the access type of the class that embeds it, if one does
   */
  AccessType defaultAccess(Class<?> type, @Nullable AccessType holder) {
    List<Class<?>> lineage = unit.lineage(type);
    List<Class<?>> below =
        unit.listed().stream()
            .filter(other -> other != type && type.isAssignableFrom(other))
            .toList();
    Predicate<Annotations> id =
        annotations -> annotations.has(Id.class) || annotations.has(EmbeddedId.class);
    Predicate<Annotations> mapping =
        annotations -> !annotations.all().isEmpty() && !annotations.has(Transient.class);
    AccessType access =
        Stream.<Supplier<@Nullable AccessType>>of(
                () -> placement(lineage, id),
                () -> placement(lineage, mapping),
                () -> placement(below, id),
                () -> unit.defaultAccess(type))
            .map(Supplier::get)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(holder);
    boolean hasProperties =
        lineage.stream()
            .flatMap(level -> Beans.getters(level).values().stream())
            .anyMatch(getter -> Beans.setter(getter) != null);
    return access == null || holder != null && !hasProperties ? AccessType.FIELD : access;
  }

  private @Nullable AccessType placement(List<Class<?>> types, Predicate<Annotations> wanted) {
    for (Class<?> type : types) {
      Predicate<AnnotatedElement> counts =
          member ->
              wanted.test(unit.written(type, member)) && !member.isAnnotationPresent(Access.class);
      boolean onField = Beans.fields(type).values().stream().anyMatch(counts);
      // With annotations in both places, Hibernate takes the getters if they have the id.
      if (Beans.getters(type).values().stream()
          .anyMatch(
              getter ->
                  counts.test(getter) && (!onField || getter.isAnnotationPresent(Id.class)))) {
        return AccessType.PROPERTY;
      } else if (onField) {
        return AccessType.FIELD;
      }
    }
    return null;
  }

  /** A getter without a setter is stored through its field, or else is a derived value. */
  private @Nullable Member withoutSetter(Method getter, @Nullable Field field) {
    if (Beans.setter(getter) != null || Modifier.isAbstract(getter.getModifiers())) {
      return getter;
    } else if (field != null) {
      return Modifier.isTransient(field.getModifiers()) ? null : field;
    }
    Class<?> type = getter.getDeclaringClass();
    boolean inherited =
        type.getSuperclass() != null
            && Beans.member(type.getSuperclass(), Beans.nameOf(getter)) != null;
    if (!unit.annotationsOf(getter).all().isEmpty() && !isTransient(getter) && !inherited) {
      throw new MappingException(
          type.getName() + "." + Beans.nameOf(getter),
          "has a getter but no setter",
          "Add one that returns void, or mark the getter @Transient");
    }
    return null;
  }

  private boolean isChosen(Member member, AccessType form, AccessType ofClass) {
    Access explicit = unit.annotationsOf(member).get(Access.class);
    return (explicit != null ? explicit.value() : ofClass) == form;
  }

  private boolean isTransient(Member member) {
    return unit.annotationsOf(member).has(Transient.class);
  }
}
