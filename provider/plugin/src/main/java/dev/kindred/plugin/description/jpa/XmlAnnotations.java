package dev.kindred.plugin.description.jpa;

import dev.kindred.plugin.description.Beans;
import dev.kindred.plugin.mapping.MappingException;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Persistence;
import java.lang.annotation.Annotation;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns elements of {@code orm.xml} into the annotations that they stand for. The schema spells
 * nearly every name as the annotations do, so one rule covers them.
 */
record XmlAnnotations(ClassLoader loader) {
  private static final String MAP_KEY = "map-key-";
  private static final Map<String, String> SINGULARS =
      Map.of(
          "indexes",
          "index",
          "attribute-nodes",
          "named-attribute-node",
          "entities",
          "entity-result",
          "classes",
          "constructor-result",
          "fields",
          "field-result");

  /**
   * Returns the annotations for an element that maps a class or an attribute, and for its children.
   */
  Annotations of(XmlElement element) {
    List<Annotation> all = new ArrayList<>();
    add(element, element.tag(), Map.of(), all);
    for (XmlElement child : element.at("*")) {
      String tag = child.tag();
      if (tag.equals("map-key-convert") || tag.equals("map-key-attribute-override")) {
        String member = tag.endsWith("convert") ? "attributeName" : "name";
        String path = child.attribute(spelled(member));
        add(
            child,
            tag.substring(MAP_KEY.length()),
            Map.of(member, path == null ? "key" : "key." + path),
            all);
      } else if (!tag.equals("entity")
          && !tag.equals("embeddable")
          && !tag.equals("mapped-superclass")) {
        add(child, tag, Map.of(), all);
      }
    }
    if (element.flag("id")) {
      add(element, "id", Map.of(), all);
    }
    for (String name : List.of("maps-id", "access", "cacheable")) {
      String value = element.attribute(name);
      if (value != null) {
        add(element, name, Map.of("value", value), all);
      }
    }
    return new Annotations(all);
  }

  /** Returns the full name of a class that an element names. */
  static String className(XmlElement element, String name) {
    String prefix = element.root().textAt("package");
    return prefix == null || name.contains(".") ? name : prefix + "." + name;
  }

  /** Loads a class that an element names. */
  Class<?> load(XmlElement element, String name) {
    for (String candidate : List.of(className(element, name), "java.lang." + name)) {
      Class<?> found = Beans.find(candidate, loader);
      if (found != null) {
        return found;
      }
    }
    throw new MappingException(
        element.file().toString(),
        "names the class " + className(element, name) + ", which is not on the class path",
        "Correct the name");
  }

  private void add(
      XmlElement element, String tag, Map<String, String> given, List<Annotation> all) {
    String name =
        Pattern.compile("(?:^|-)(.)")
            .matcher(tag)
            .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    Class<?> type = Beans.find("jakarta.persistence." + name, Persistence.class.getClassLoader());
    if (type != null && type.isAnnotation()) {
      all.add(annotation(type, element, given));
    }
  }

  private Annotation annotation(Class<?> type, XmlElement element, Map<String, String> given) {
    return (Annotation)
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) ->
                switch (method.getName()) {
                  case "annotationType" -> type;
                  case "equals" -> self == arguments[0];
                  case "hashCode" -> System.identityHashCode(self);
                  case "toString" -> "<" + element.tag() + "> in " + element.file();
                  default -> value(method, element, given.get(method.getName()));
                });
  }

  private @Nullable Object value(Method member, XmlElement element, @Nullable String given) {
    Class<?> type = member.getReturnType();
    String name = spelled(member.getName());
    if (type.isArray()) {
      List<Object> values = values(type.getComponentType(), name, element);
      return values.toArray((Object[]) Array.newInstance(type.getComponentType(), 0));
    } else if (type.isAnnotation()) {
      return element.at(name).isEmpty()
          ? member.getDefaultValue()
          : annotation(type, element.at(name).get(0), Map.of());
    }
    String text =
        given != null
            ? given
            : element.attribute(name) != null ? element.attribute(name) : element.textAt(name);
    if (text == null && name.equals("type")) {
      text = element.attribute("class");
    } else if (text == null && name.equals("value")) {
      text =
          Stream.of("class", "constraint-mode", "name")
              .map(element::attribute)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(element.text());
    }
    return text == null || text.isEmpty() && type != String.class
        ? member.getDefaultValue()
        : parse(type, text, element);
  }

  private List<Object> values(Class<?> type, String plural, XmlElement element) {
    if (type == CascadeType.class) {
      return element.at("cascade", "*").stream()
          .map(
              cascade ->
                  parse(
                      type,
                      cascade.tag().substring("cascade-".length()).toUpperCase(Locale.ROOT),
                      element))
          .toList();
    }
    return element
        .at(
            SINGULARS.getOrDefault(
                plural,
                plural.replaceAll(
                    "e?s$", plural.endsWith("sses") || !plural.endsWith("es") ? "" : "e")))
        .stream()
        .map(
            child ->
                type.isAnnotation()
                    ? annotation(type, child, Map.of())
                    : parse(type, child.text(), element))
        .toList();
  }

  private Object parse(Class<?> type, String text, XmlElement element) {
    if (type == boolean.class) {
      return text.equals("true") || text.equals("1");
    } else if (type == int.class) {
      return Integer.valueOf(text);
    } else if (type == Class.class) {
      return load(element, text);
    } else if (type.isEnum()) {
      return Stream.of(type.getEnumConstants())
          .filter(constant -> constant.toString().equals(text))
          .findAny()
          .orElseThrow();
    }
    return text;
  }

  private static String spelled(String member) {
    return member.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
  }
}
