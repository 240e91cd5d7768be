package dev.kindred.jpa;

import dev.kindred.plugin.context.LifecycleEvent;
import dev.kindred.plugin.description.jpa.CallbackMethods;
import dev.kindred.plugin.description.jpa.JpaUnit;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.MemberAccessor;
import jakarta.persistence.PostLoad;
import jakarta.persistence.PostPersist;
import jakarta.persistence.PostRemove;
import jakarta.persistence.PostUpdate;
import jakarta.persistence.PrePersist;
import jakarta.persistence.PreRemove;
import jakarta.persistence.PreUpdate;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The lifecycle callbacks and listeners of a unit's entity classes, resolved once. */
final class EntityCallbacks {
  private static final Map<LifecycleEvent, Class<? extends Annotation>> ANNOTATIONS =
      Map.of(
          LifecycleEvent.PRE_PERSIST,
          PrePersist.class,
          LifecycleEvent.POST_INSERT,
          PostPersist.class,
          LifecycleEvent.PRE_UPDATE,
          PreUpdate.class,
          LifecycleEvent.POST_UPDATE,
          PostUpdate.class,
          LifecycleEvent.PRE_REMOVE,
          PreRemove.class,
          LifecycleEvent.POST_REMOVE,
          PostRemove.class,
          LifecycleEvent.POST_LOAD,
          PostLoad.class);

  private final Map<LifecycleEvent, Map<EntityMapping, List<Consumer<Object>>>> byEvent =
      new EnumMap<>(LifecycleEvent.class);
  private final Map<Class<?>, Supplier<Object>> listeners = new HashMap<>();

  EntityCallbacks(Collection<EntityMapping> mappings, JpaUnit unit) {
    CallbackMethods methods = new CallbackMethods(unit);
    for (EntityMapping mapping : mappings) {
      ANNOTATIONS.forEach(
          (event, annotation) -> {
            List<Consumer<Object>> calls =
                methods.of(mapping.type(), annotation).stream()
                    .map(callback -> call(callback, unit))
                    .toList();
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

  private Consumer<Object> call(CallbackMethods.Callback callback, JpaUnit unit) {
    Method method = callback.method();
    method.setAccessible(true);
    if (callback.listener() == null) {
      return entity -> MemberAccessor.call(method, entity);
    }
    Supplier<Object> listener = listeners.computeIfAbsent(callback.listener(), unit::bean);
    return entity -> MemberAccessor.call(method, listener.get(), entity);
  }
}
