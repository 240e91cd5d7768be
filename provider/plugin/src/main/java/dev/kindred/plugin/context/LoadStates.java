package dev.kindred.plugin.context;

import dev.kindred.plugin.mapping.FieldMapping;
import org.datanucleus.enhancement.Persistable;
import org.jspecify.annotations.Nullable;

/** Tells what is loaded in an object, whether it is new, managed or detached. */
public final class LoadStates {
  private LoadStates() {}

  /** Tells whether an object has its state, rather than only an id. */
  public static boolean isLoaded(Object instance) {
    ManagedObject object = ManagedObject.of(instance);
    if (object != null) {
      return !object.isHollow();
    }
    DetachedState detached = DetachedState.of(instance);
    return detached == null || !detached.hollow();
  }

  /**
   * Loads an object if it is hollow. Enhanced code calls this before it uses the fields behind
   * properties.
   */
  public static void load(Object instance) {
    ManagedObject object = ManagedObject.of(instance);
    if (object != null && object.instance() == instance) {
      object.load();
    }
  }

  /** Tells whether a field and what it holds are loaded. */
  public static boolean isLoaded(Object instance, FieldMapping field) {
    return isAssigned(instance, field) && holdsLoaded(field.get(instance));
  }

  /** Tells whether a field's value is there to be used. */
  public static boolean holdsLoaded(@Nullable Object value) {
    if (value instanceof LazyCollection lazy) {
      return lazy.members().isLoaded();
    }
    return !(value instanceof Persistable) || isLoaded(value);
  }

  /** Tells whether a field has its value, although that may be a lazy collection or a reference. */
  static boolean isAssigned(Object instance, FieldMapping field) {
    ManagedObject object = ManagedObject.of(instance);
    if (object != null) {
      return object.isFieldLoaded(field.number());
    }
    DetachedState detached = DetachedState.of(instance);
    return detached == null || detached.loaded().get(field.number());
  }
}
