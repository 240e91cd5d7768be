package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.value.Container;
import jakarta.persistence.PersistenceException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The contents of a {@link LazyCollection}. After serialization it has no owner. */
public final class LazyMembers implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final ClassValue<Boolean> EQUAL_BY_IDENTITY =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Stream.of(type.getMethods())
              .noneMatch(
                  method ->
                      method.getName().equals("equals")
                          && method.getDeclaringClass() != Object.class);
        }
      };

  private final transient @Nullable ManagedObject owner;
  private final transient @Nullable RelationField field;
  private final String fieldName;

  @SuppressWarnings("serial") // The JDK's collections and maps are serializable.
  private @Nullable Object loaded;

  /** Members that were added before loading, which appending need not wait for. */
  private final ArrayList<@Nullable Object> appended = new ArrayList<>();

  private transient @Nullable Set<Object> appendedOnce;
  private transient @Nullable Iterations iterations;

  /** The stored members when the owner was detached, if they are known. */
  @SuppressWarnings("serial") // The JDK's lists are serializable.
  @Nullable List<Key> detachedWith;

  private LazyMembers(ManagedObject owner, RelationField field) {
    this.owner = owner;
    this.field = field;
    this.fieldName = field.name();
  }

  /** Tells whether a field's type is a plain interface, which a lazy collection implements. */
  static boolean canHold(RelationField field) {
    Class<?> type = field.type();
    return type == List.class || type == Collection.class || type == Set.class || type == Map.class;
  }

  /** Returns an unloaded collection for a field that can hold one. */
  static LazyCollection collectionFor(ManagedObject owner, RelationField field) {
    LazyMembers members = new LazyMembers(owner, field);
    return field.isMap()
        ? new LazyMap(members)
        : field.type() == Set.class ? new LazySet(members) : new LazyList(members);
  }

  /** Returns a loaded collection that works on one of the application's. */
  static LazyCollection around(ManagedObject owner, RelationField field, Object contents) {
    LazyCollection lazy = collectionFor(owner, field);
    lazy.members().loaded = contents;
    return lazy;
  }

  /** Tells whether the members are there. */
  public boolean isLoaded() {
    return loaded != null;
  }

  /** Returns the members, loading them if need be. */
  @SuppressWarnings("unchecked") // The members are objects.
  public Collection<@Nullable Object> read() {
    return (Collection<@Nullable Object>) Container.values(contents());
  }

  /** Returns the collection or map behind the lazy one, loading it if need be. */
  Object contents() {
    if (loaded != null) {
      return loaded;
    } else if (owner == null || field == null || !owner.isConnected()) {
      throw unloaded(owner == null ? fieldName : owner.mapping().name() + "." + fieldName);
    }
    Object contents = owner.unitOfWork().loader().container(owner, field);
    // A callback or a hash code may have asked for the members meanwhile.
    if (loaded == null) {
      loaded = contents;
    }
    if (!appended.isEmpty()) {
      Set<Object> present = Collections.newSetFromMap(new IdentityHashMap<>());
      present.addAll(read());
      appended.stream().filter(member -> !present.contains(member)).forEach(read()::add);
      flushed();
    }
    return loaded;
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
    if (!isCurrent()) {
      return change.apply(members);
    }
    ManagedObject holder = requireNonNull(owner);
    return holder
        .unitOfWork()
        .context()
        .alone(
            () -> {
              holder.beforeChange(requireNonNull(field));
              return change.apply(members);
            });
  }

  /** Gives the collection other members, without disturbing a loop over it. */
  void replace(Object members) {
    changeStep(
        current -> {
          if (iterations != null) {
            iterations.outlive(contents());
            iterations = null;
          }
          return Container.refill(contents(), members);
        });
  }

  /** Returns an iterator that outlasts {@link #replace}, given how to remove a member after it. */
  <T extends @Nullable Object> Iterator<T> steady(Iterator<T> live, Consumer<T> removal) {
    Iterations current = iterations == null ? new Iterations() : iterations;
    iterations = current;
    return current.of(live, removal);
  }

  /** Returns a view of an iterator over the contents, whose removals count as changes. */
  <T extends @Nullable Object> Iterator<T> reporting(Iterator<T> iterator, UnaryOperator<T> view) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return iterator.hasNext();
      }

      @Override
      public T next() {
        return view.apply(iterator.next());
      }

      @Override
      public void remove() {
        change(
            all -> {
              iterator.remove();
              return all;
            });
      }
    };
  }

  /** Adds a member without loading the others, and tells whether that was possible. */
  boolean append(@Nullable Object member) {
    if (loaded != null || member == null || field == null || !isCurrent()) {
      return false;
    }
    boolean isSet = field.type() == Set.class;
    // Where it matters whether the member is already there, only a new object is sure not to be.
    if (isSet || field.indexed() || field.storage() == RelationField.Storage.REFERENCES) {
      appendedOnce =
          appendedOnce == null ? Collections.newSetFromMap(new IdentityHashMap<>()) : appendedOnce;
      ManagedObject managed = ManagedObject.of(member);
      if (managed != null && !managed.isUnsaved()
          || isSet && !EQUAL_BY_IDENTITY.get(member.getClass())
          || field.positionsOnMembers() && field.positionIndex() == null
          || !appendedOnce.add(member)) {
        return false;
      }
    }
    return appended.add(member);
  }

  /** Returns the members that are in memory, loading none. */
  Collection<@Nullable Object> inMemory() {
    return loaded != null ? read() : appended;
  }

  /** Forgets the appended members, once loading would find them. */
  void flushed() {
    appended.clear();
    appendedOnce = null;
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
