package dev.kindred.plugin.description.jpa;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.plugin.mapping.MappingException;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.ExcludeDefaultListeners;
import jakarta.persistence.ExcludeSuperclassListeners;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the lifecycle callbacks of entity classes, in annotations and XML. */
public record CallbackMethods(JpaUnit unit) {
  /** A method, and the listener class that it is called on, or null for the entity itself. */
  public record Callback(@Nullable Class<?> listener, Method method) {}

  /** A class with callbacks, and the XML that may name them. */
  private record Source(Class<?> type, @Nullable XmlElement element) {}

  /**
   * Default listeners come first, then listeners and then methods, each from the superclass down.
   */
  public List<Callback> of(Class<?> entity, Class<? extends Annotation> event) {
    List<Source> defaults =
        new ArrayList<>(sources(unit.defaults("entity-listeners", "entity-listener")));
    List<Source> listeners = new ArrayList<>();
    Map<Object, Callback> own = new LinkedHashMap<>();
    for (Class<?> level : unit.lineage(entity)) {
      Annotations annotations = unit.annotationsOf(level);
      if (annotations.has(ExcludeDefaultListeners.class)) {
        defaults.clear();
      }
      if (annotations.has(ExcludeSuperclassListeners.class)) {
        listeners.clear();
      }
      listeners.addAll(listenersOf(level));
      for (Method method : methods(new Source(level, unit.elementOf(level)), event, null)) {
        // Calling a method that is overridden would run the overriding one twice.
        Object identity = Modifier.isPrivate(method.getModifiers()) ? method : method.getName();
        own.remove(identity);
        own.put(identity, new Callback(null, method));
      }
    }
    List<Callback> callbacks = new ArrayList<>();
    for (Source source : Stream.concat(defaults.stream(), listeners.stream()).toList()) {
      methods(source, event, entity)
          .forEach(method -> callbacks.add(new Callback(source.type, method)));
    }
    callbacks.addAll(own.values());
    return callbacks;
  }

  private List<Source> listenersOf(Class<?> type) {
    XmlElement element = unit.elementOf(type);
    if (element != null && !element.at("entity-listeners").isEmpty()) {
      return sources(element.at("entity-listeners", "entity-listener"));
    }
    EntityListeners annotation = unit.annotationsOf(type).get(EntityListeners.class);
    return annotation == null
        ? List.of()
        : Stream.<Class<?>>of(annotation.value())
            .map(listener -> new Source(listener, null))
            .toList();
  }

  private List<Source> sources(List<XmlElement> elements) {
    return elements.stream().map(element -> new Source(unit.classOf(element), element)).toList();
  }

  /**
   * Returns a source's methods for an event. A listener's take the entity, and may be inherited.
   */
  private List<Method> methods(
      Source source, Class<? extends Annotation> event, @Nullable Class<?> entity) {
    String tag = event.getSimpleName().replaceAll("(?<=.)[A-Z]", "-$0").toLowerCase(Locale.ROOT);
    String name =
        source.element == null
            ? null
            : source.element.at(tag).stream()
                .findFirst()
                .map(named -> named.attribute("method-name"))
                .orElse(null);
    List<Method> named = new ArrayList<>();
    boolean inherits = entity != null || name != null;
    for (Class<?> type = source.type;
        type != null && named.isEmpty();
        type = inherits ? type.getSuperclass() : null) {
      for (Method method : type.getDeclaredMethods()) {
        if (!method.isSynthetic()
            && (name != null
                ? method.getName().equals(name)
                : unit.written(type, method).has(event))) {
          named.add(method);
        }
      }
    }
    List<Method> fitting =
        named.stream()
            .filter(
                method ->
                    entity == null
                        ? method.getParameterCount() == 0
                        : method.getParameterCount() == 1
                            && method.getParameterTypes()[0].isAssignableFrom(entity))
            .sorted(Comparator.comparing(Method::getName))
            .toList();
    if (fitting.isEmpty() && (name != null || !named.isEmpty())) {
      throw new MappingException(
          source.type.getName() + "." + (name != null ? name : named.get(0).getName()),
          "cannot be a callback of " + requireNonNullElse(entity, source.type).getName(),
          entity == null
              ? "Declare it with no parameters"
              : "Declare it with one parameter, for the entity");
    }
    return fitting;
  }
}
