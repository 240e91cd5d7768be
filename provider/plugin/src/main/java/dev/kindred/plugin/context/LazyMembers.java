package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.plugin.mapping.RelationField;
import jakarta.persistence.PersistenceException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The contents of a {@link LazyCollection}. After serialization it has no owner. */
public final class LazyMembers implements Serializable {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable ManagedObject owner;
  private final transient @Nullable RelationField field;
  private final String fieldName;

  @SuppressWarnings("serial") // The JDK's collections are serializable.
  private @Nullable Collection<@Nullable Object> loaded;

  /** Members that were added before loading, which appending need not wait for. */
  private final ArrayList<@Nullable Object> appended = new ArrayList<>();

  private LazyMembers(ManagedObject owner, RelationField field) {
    this.owner = owner;
    this.field = field;
    this.fieldName = field.name();
  }

  /** Returns an unloaded collection for a field, or null if its type is not a plain interface. */
  static @Nullable LazyCollection collectionFor(ManagedObject owner, RelationField field) {
    if (field.type() == List.class || field.type() == Collection.class) {
      return new LazyList(new LazyMembers(owner, field));
    }
    return field.type() == Set.class ? new LazySet(new LazyMembers(owner, field)) : null;
  }

  /** Tells whether the members are there. */
  public boolean isLoaded() {
    return loaded != null;
  }

  /** Returns the members, loading them if need be. */
  public Collection<@Nullable Object> read() {
    if (loaded != null) {
      return loaded;
    } else if (owner == null || field == null || !owner.isConnected()) {
      throw unloaded(owner == null ? fieldName : owner.mapping().kind() + "." + fieldName);
    }
    List<Object> stored = owner.unitOfWork().loader().members(owner, field);
    Collection<@Nullable Object> members = field.newCollection();
    members.addAll(stored);
    if (!appended.isEmpty()) {
      Set<Object> present = Collections.newSetFromMap(new IdentityHashMap<>());
      present.addAll(stored);
      appended.stream().filter(member -> !present.contains(member)).forEach(members::add);
      appended.clear();
    }
    loaded = members;
    return members;
  }

  /**
   * Returns the error for a read of something that was not loaded before its object was detached.
   */
  public static PersistenceException unloaded(String field) {
    return new PersistenceException(
        field
            + " was not loaded before its object was detached. Read it while the EntityManager is open, or make it eager.");
  }

  /** Applies a change to the members. */
  <T extends @Nullable Object> T change(Function<Collection<@Nullable Object>, T> change) {
    T result = changeStep(change);
    if (isCurrent()) {
      requireNonNull(owner).afterChange();
    }
    return result;
  }

  /** Applies a change that may be one step of several, and so must not be stored by itself. */
  <T extends @Nullable Object> T changeStep(Function<Collection<@Nullable Object>, T> change) {
    Collection<@Nullable Object> members = read();
    if (isCurrent()) {
      requireNonNull(owner).beforeChange(requireNonNull(field));
    }
    return change.apply(members);
  }

  /** Adds a member without loading the others, and tells whether that was possible. */
  boolean append(@Nullable Object member) {
    if (loaded != null
        || field == null
        || field.indexed()
        || field.storage() == RelationField.Storage.REFERENCES
        || !isCurrent()) {
      return false;
    }
    appended.add(member);
    return true;
  }

  /** Returns the members that are in memory, without loading any. */
  Collection<@Nullable Object> inMemory() {
    return loaded != null ? loaded : appended;
  }

  /** Forgets the appended members, once loading would find them. */
  void flushed() {
    appended.clear();
  }

  /** Tells whether this is the unloaded collection that a field was given when it was read. */
  boolean isUnloadedValueOf(ManagedObject object, RelationField relation) {
    return loaded == null && owner == object && field == relation;
  }

  private boolean isCurrent() {
    return owner != null
        && field != null
        && owner.isConnected()
        && field.get(owner.instance()) instanceof LazyCollection current
        && current.members() == this;
  }
}
