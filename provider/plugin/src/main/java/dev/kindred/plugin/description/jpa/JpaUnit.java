package dev.kindred.plugin.description.jpa;

import static java.util.Objects.requireNonNull;

import dev.kindred.plugin.description.Beans;
import dev.kindred.plugin.description.ClassDescription.Role;
import jakarta.persistence.AccessType;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.MappedSuperclass;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Member;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The classes and mapping files of a unit. It shows what the files say as annotations. */
public final class JpaUnit {
  private static final String UNIT = "persistence-unit-metadata";
  private static final String DEFAULTS = "persistence-unit-defaults";

  private final Collection<Class<?>> listed;
  private final List<XmlElement> files;
  private final XmlAnnotations xml;
  private final Map<String, XmlElement> classElements = new LinkedHashMap<>();
  private final Map<Class<?>, Annotations> byClass = new ConcurrentHashMap<>();
  private final boolean xmlOnly;
  private @Nullable Function<Class<?>, Object> container;

  /** Reads the mapping files. It loads none of the classes that they name. */
  public JpaUnit(ClassLoader loader, Collection<Class<?>> listed, Collection<URL> mappingFiles) {
    this.listed = listed;
    this.files = mappingFiles.stream().map(OrmSchema::read).toList();
    this.xml = new XmlAnnotations(loader);
    this.xmlOnly = !inFiles(UNIT, "xml-mapping-metadata-complete").isEmpty();
    for (String tag : List.of("mapped-superclass", "entity", "embeddable")) {
      for (XmlElement element : inFiles(tag)) {
        classElements.putIfAbsent(
            XmlAnnotations.className(element, requireNonNull(element.attribute("class"))), element);
      }
    }
  }

  /** Returns a unit that goes by annotations alone. */
  public static JpaUnit annotated() {
    return new JpaUnit(JpaUnit.class.getClassLoader(), List.of(), List.of());
  }

  /** Has a container make the listeners and converters. */
  public void instantiateWith(@Nullable Function<Class<?>, Object> beans) {
    container = beans;
  }

  /**
   * Returns one listener or converter. A container is asked on first use, since its beans may need
   * the factory.
   */
  public Supplier<Object> bean(Class<?> type) {
    Function<Class<?>, Object> beans = container;
    if (beans == null) {
      Object bean = Beans.maker(type).get();
      return () -> bean;
    }
    Map<Class<?>, Object> made = new ConcurrentHashMap<>(1);
    return () -> made.computeIfAbsent(type, beans);
  }

  /** Returns the classes that are listed or that the files map. */
  public Set<Class<?>> classes() {
    Set<Class<?>> classes = new LinkedHashSet<>(listed);
    classElements.forEach((name, element) -> classes.add(xml.load(element, name)));
    return classes;
  }

  /** Returns what a class is mapped as, or null. */
  public @Nullable Role roleOf(Class<?> type) {
    for (Annotation annotation : annotationsOf(type).all()) {
      if (annotation instanceof Entity) {
        return Role.ENTITY;
      } else if (annotation instanceof MappedSuperclass) {
        return Role.MAPPED_SUPERCLASS;
      } else if (annotation instanceof Embeddable) {
        return Role.EMBEDDABLE;
      }
    }
    return null;
  }

  /** Returns the annotations of a class, after those of its XML. */
  public Annotations annotationsOf(Class<?> type) {
    return byClass.computeIfAbsent(
        type,
        unused -> {
          XmlElement element = elementOf(type);
          return element == null ? written(type, type) : xml.of(element).over(written(type, type));
        });
  }

  /**
   * Returns the annotations that count for the whole unit, such as named queries: XML's come first.
   */
  public Annotations globalAnnotations() {
    List<Annotation> all = new ArrayList<>();
    Stream.concat(files.stream(), classElements.values().stream())
        .forEach(element -> all.addAll(xml.of(element).all()));
    classes().stream()
        .flatMap(type -> lineage(type).stream())
        .distinct()
        .forEach(type -> all.addAll(written(type, type).all()));
    return new Annotations(all);
  }

  /** Returns the annotations of a field or getter. XML for its attribute replaces them all. */
  Annotations annotationsOf(Member member) {
    Annotations given = xmlAttributes(member.getDeclaringClass()).get(Beans.nameOf(member));
    return given != null ? given : written(member.getDeclaringClass(), (AnnotatedElement) member);
  }

  /** Returns what XML says about the attributes of a class, by name. */
  Map<String, Annotations> xmlAttributes(Class<?> type) {
    XmlElement element = elementOf(type);
    Map<String, Annotations> attributes = new LinkedHashMap<>();
    for (XmlElement attribute :
        element == null ? List.<XmlElement>of() : element.at("attributes", "*")) {
      if (attribute.attribute("name") != null) {
        attributes.put(attribute.attribute("name"), xml.of(attribute));
      }
    }
    return attributes;
  }

  /**
   * Returns the annotations in the source of a class or its member, unless XML switches them off.
   */
  Annotations written(Class<?> type, AnnotatedElement part) {
    XmlElement element = elementOf(type);
    return xmlOnly || element != null && element.flag("metadata-complete")
        ? Annotations.NONE
        : Annotations.of(part);
  }

  /** Returns a class and its mapped superclasses, from the top down. */
  List<Class<?>> lineage(Class<?> type) {
    List<Class<?>> lineage = new ArrayList<>(List.of(type));
    for (Class<?> above = type.getSuperclass(); above != null; above = above.getSuperclass()) {
      if (roleOf(above) != null) {
        lineage.add(0, above);
      }
    }
    return lineage;
  }

  /** Returns the access type that XML makes the default for a class, or null. */
  @Nullable AccessType defaultAccess(Class<?> type) {
    XmlElement element = elementOf(type);
    return element == null
        ? null
        : Stream.concat(element.root().at("access").stream(), defaults("access").stream())
            .findFirst()
            .map(access -> AccessType.valueOf(access.text()))
            .orElse(null);
  }

  Collection<Class<?>> listed() {
    return listed;
  }

  @Nullable XmlElement elementOf(Class<?> type) {
    return classElements.get(type.getName());
  }

  /** Returns the elements at a path under the unit's defaults. */
  List<XmlElement> defaults(String... path) {
    return inFiles(UNIT, DEFAULTS).stream()
        .flatMap(defaults -> defaults.at(path).stream())
        .toList();
  }

  List<XmlElement> inFiles(String... path) {
    return files.stream().flatMap(file -> file.at(path).stream()).toList();
  }

  /** Loads the class in an element's {@code class} attribute. */
  Class<?> classOf(XmlElement element) {
    return xml.load(element, requireNonNull(element.attribute("class")));
  }
}
