package dev.kindred.jpa;

import dev.kindred.plugin.context.LifecycleEvent;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.MappingException;
import dev.kindred.plugin.mapping.MemberAccessor;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.PostLoad;
import jakarta.persistence.PostPersist;
import jakarta.persistence.PostRemove;
import jakarta.persistence.PostUpdate;
import jakarta.persistence.PrePersist;
import jakarta.persistence.PreRemove;
import jakarta.persistence.PreUpdate;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.datanucleus.metadata.EventListenerMetaData;

/** The lifecycle callbacks and listeners of a unit's entity classes, resolved once. */
final class EntityCallbacks {
  private static final Map<LifecycleEvent, Class<? extends Annotation>> ANNOTATIONS =
      Map.of(
          LifecycleEvent.PRE_PERSIST, PrePersist.class,
          LifecycleEvent.POST_INSERT, PostPersist.class,
          LifecycleEvent.PRE_UPDATE, PreUpdate.class,
          LifecycleEvent.POST_UPDATE, PostUpdate.class,
          LifecycleEvent.PRE_REMOVE, PreRemove.class,
          LifecycleEvent.POST_REMOVE, PostRemove.class,
          LifecycleEvent.POST_LOAD, PostLoad.class);

  private final Map<LifecycleEvent, Map<EntityMapping, List<Consumer<Object>>>> byEvent =
      new EnumMap<>(LifecycleEvent.class);
  private final Map<Class<?>, Object> listeners = new HashMap<>();
  private final ClassLoaderResolver classes;

  EntityCallbacks(
      Collection<EntityMapping> mappings,
      List<EventListenerMetaData> defaults,
      ClassLoaderResolver classes) {
    this.classes = classes;
    for (EntityMapping mapping : mappings) {
      List<EventListenerMetaData> declared = declaredFor(mapping, defaults);
      ANNOTATIONS.forEach(
          (event, annotation) -> {
            List<Consumer<Object>> calls = resolve(mapping, declared, annotation);
            if (!calls.isEmpty()) {
              byEvent.computeIfAbsent(event, unused -> new HashMap<>()).put(mapping, calls);
            }
          });
    }
  }

  /** Runs the callbacks of an event, and tells whether there were any. */
  boolean run(LifecycleEvent event, EntityMapping mapping, Object instance) {
    List<Consumer<Object>> calls = byEvent.getOrDefault(event, Map.of()).get(mapping);
    if (calls == null) {
      return false;
    }
    calls.forEach(call -> call.accept(instance));
    return true;
  }

  /**
   * Default listeners come first, then listeners and then methods, each from the superclass down.
   */
  private static List<EventListenerMetaData> declaredFor(
      EntityMapping mapping, List<EventListenerMetaData> defaults) {
    List<EventListenerMetaData> external = new ArrayList<>();
    List<EventListenerMetaData> own = new ArrayList<>();
    boolean withDefaults = true;
    boolean withInherited = true;
    for (AbstractClassMetaData level = mapping.metadata();
        level != null;
        level = level.getSuperAbstractClassMetaData()) {
      List<EventListenerMetaData> ofLevel = new ArrayList<>();
      for (EventListenerMetaData listener :
          Objects.requireNonNullElse(level.getListeners(), List.<EventListenerMetaData>of())) {
        if (listener.getClassName().equals(level.getFullClassName())) {
          own.add(0, listener);
        } else if (withInherited) {
          ofLevel.add(listener);
        }
      }
      external.addAll(0, ofLevel);
      withDefaults &= !level.isExcludeDefaultListeners();
      withInherited &= !level.isExcludeSuperClassListeners();
    }
    return Stream.of(withDefaults ? defaults : List.<EventListenerMetaData>of(), external, own)
        .flatMap(List::stream)
        .toList();
  }

  private List<Consumer<Object>> resolve(
      EntityMapping mapping,
      List<EventListenerMetaData> declared,
      Class<? extends Annotation> annotation) {
    List<Consumer<Object>> calls = new ArrayList<>();
    Set<String> overridable = new HashSet<>();
    for (EventListenerMetaData listener : declared) {
      String name = listener.getMethodNameForCallbackClass(annotation.getName());
      if (name == null) {
        continue;
      }
      Class<?> type = classes.classForName(listener.getClassName());
      boolean onEntity = type.isAssignableFrom(mapping.type());
      Method method = method(name, onEntity, mapping);
      if (!onEntity) {
        Object instance = listeners.computeIfAbsent(type, EntityCallbacks::instantiate);
        calls.add(entity -> MemberAccessor.call(method, instance, entity));
      } else if (overridable.add(
          java.lang.reflect.Modifier.isPrivate(method.getModifiers()) ? name : method.getName())) {
        calls.add(entity -> MemberAccessor.call(method, entity));
      }
    }
    return calls;
  }

  private Method method(String qualifiedName, boolean onEntity, EntityMapping mapping) {
    int dot = qualifiedName.lastIndexOf('.');
    for (Method method :
        classes.classForName(qualifiedName.substring(0, dot)).getDeclaredMethods()) {
      boolean fits =
          onEntity
              ? method.getParameterCount() == 0
              : method.getParameterCount() == 1
                  && method.getParameterTypes()[0].isAssignableFrom(mapping.type());
      if (fits && method.getName().equals(qualifiedName.substring(dot + 1))) {
        method.setAccessible(true);
        return method;
      }
    }
    throw new MappingException(
        qualifiedName,
        "cannot be a callback of " + mapping,
        onEntity ? "Give it no parameters" : "Give it one parameter, for the entity");
  }

  private static Object instantiate(Class<?> type) {
    try {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      return constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new PersistenceException(
          "The listener " + type.getName() + " needs a constructor without parameters.", e);
    }
  }
}
