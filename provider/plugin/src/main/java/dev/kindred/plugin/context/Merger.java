package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.plugin.mapping.Cascade;
import dev.kindred.plugin.mapping.CounterField;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.Substitution;
import dev.kindred.plugin.mapping.UnstoredField;
import dev.kindred.plugin.mapping.ValueField;
import dev.kindred.plugin.mapping.VersionMapping;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.datanucleus.enhancement.Persistable;
import org.jspecify.annotations.Nullable;

/** Copies the state of detached and new objects onto managed ones: JPA's merge, JDO's attach. */
public final class Merger {
  /** An object of the application, and the one that takes its state. */
  record Copy(EntityMapping mapping, Object source, Object target) {}

  private final UnitOfWork work;
  private final Map<Object, Object> targets = new IdentityHashMap<>();
  private final Map<Key, Object> newTargets = new HashMap<>();
  private final Map<Object, Object> detachedSources = new IdentityHashMap<>();
  private final List<Copy> copies = new ArrayList<>();

  /** Starts one merge. */
  public Merger(UnitOfWork work) {
    this.work = work;
  }

  /** Merges an object and all that it cascades to, and returns its managed counterpart. */
  public Object merge(Object root) {
    enqueue(root);
    // All targets exist before any field is copied, so a reference finds them in any order.
    for (int i = 0; i < copies.size(); i++) {
      enqueueMembers(copies.get(i));
    }
    // Collections come last, since a set needs the values that its members are hashed by.
    for (Copy copy : copies) {
      copyFields(copy, false);
    }
    Map<Boolean, List<Copy>> byNewness =
        copies.stream()
            .collect(Collectors.partitioningBy(copy -> work.managed(copy.target) == null));
    persist(requireNonNull(byNewness.get(true)));
    requireNonNull(byNewness.get(false)).forEach(copy -> copyFields(copy, true));
    return copies.get(0).target;
  }

  /** New objects get their collections first, since callbacks may read and change them. */
  private void persist(List<Copy> added) {
    // Members before their holders, since a hash code may cover a member's own collections.
    for (int i = added.size() - 1; i >= 0; i--) {
      copyFields(added.get(i), true);
    }
    for (Copy copy : added) {
      if (work.managed(copy.target) == null) {
        work.cascades().persist(copy.target);
      }
    }
    // The members have their ids now, so sets hash them again.
    for (Copy copy : added) {
      for (FieldMapping field : copy.mapping.fields()) {
        if (field.gathersEntities() && copy.source != copy.target) {
          Object rehashed = field.copy(field.get(copy.target), Substitution.NONE);
          assign(copy, field, rehashed, work.managed(copy.target));
        }
      }
    }
  }

  /** Gives a managed object's collection other members, keeping the collection where it can. */
  static void replaceMembers(ManagedObject object, RelationField field, Object members) {
    if (object.read(field) instanceof LazyCollection lazy) {
      lazy.members().replace(members);
    } else {
      object.write(field, members);
    }
  }

  private void enqueue(Object source) {
    if (!targets.containsKey(source)) {
      EntityMapping mapping = work.mappingOf(source.getClass());
      Object target = targetFor(mapping, source);
      if (source != target && LoadStates.isLoaded(source) && !work.context().managesRelations()) {
        Object twin = detachedSources.putIfAbsent(target, source);
        if (twin != null) {
          MergedTwins.requireAgreement(mapping, twin, source);
        }
      }
      targets.put(source, target);
      copies.add(new Copy(mapping, source, target));
    }
  }

  private void enqueueMembers(Copy copy) {
    for (RelationField field : copy.mapping.relations()) {
      if (field.cascades(Cascade.MERGE) && LoadStates.isAssigned(copy.source, field)) {
        Collection<?> members = Cascades.membersInMemory(field, field.get(copy.source));
        ManagedObject target = work.managed(copy.target);
        if (field.many()
            && target != null
            && !target.isUnsaved()
            && LoadStates.isLoaded(copy.source, field)
            && target.read(field) instanceof LazyCollection lazy) {
          // One scan, rather than a read for each member.
          lazy.members().read();
        }
        members.stream().filter(Objects::nonNull).toList().forEach(this::enqueue);
      }
    }
  }

  private Object targetFor(EntityMapping mapping, Object source) {
    boolean attachesOnly = work.context().managesRelations();
    ManagedObject target = work.managed(source);
    if (target == null && attachesOnly && DetachedState.of(source) == null) {
      return source;
    }
    boolean identified =
        target != null || mapping.derivedIds().stream().allMatch(derived -> derived.apply(source));
    Key reference = identified ? work.referenceOf(mapping, source) : null;
    if (target == null && reference != null) {
      target =
          LoadStates.isLoaded(source)
              ? work.loader().find(mapping, reference)
              : work.loader().reference(mapping, reference);
    }
    if (target != null && target.isRemoved() && target.isUnsaved() && target.instance() != source) {
      // The removal has been flushed, so a copy stands for an object that is not in the store.
      target = null;
    }
    if (target != null && target.isRemoved()) {
      throw new IllegalArgumentException(target + " is removed, so it cannot be merged.");
    } else if (target != null) {
      requireSameVersion(source, target);
      return target.instance();
    } else if (reference != null && (attachesOnly || wasStored(mapping, source))) {
      Problem problem = attachesOnly ? Problem.NOT_FOUND : Problem.CONFLICT;
      throw work.failures()
          .create(
              problem,
              reference
                  + " is not in the store; it may have been removed. To store the object as a new one, clear its generated id and its version.",
              null,
              source);
    }
    return reference == null
        ? mapping.newInstance(null)
        : newTargets.computeIfAbsent(reference, unused -> mapping.newInstance(null));
  }

  private static boolean wasStored(EntityMapping mapping, Object source) {
    VersionMapping version = mapping.version();
    ValueField field = version == null ? null : version.field();
    return mapping.id().generated() && !mapping.id().isKey() && mapping.derivedIds().isEmpty()
        || field != null && !field.type().isPrimitive() && field.get(source) != null;
  }

  private void requireSameVersion(Object source, ManagedObject target) {
    VersionMapping version = target.mapping().version();
    Entity stored = target.stored();
    if (version == null
        || stored == null
        || source == target.instance()
        || !LoadStates.isLoaded(source)) {
      return;
    }
    ValueField field = version.field();
    boolean inField = field != null && LoadStates.isAssigned(source, field);
    Object given =
        inField ? requireNonNull(field).get(source) : ((Persistable) source).dnGetVersion();
    Object current = inField ? target.read(requireNonNull(field)) : version.read(stored);
    if (!Objects.equals(
        version.converter().toStored(given), version.converter().toStored(current))) {
      throw work.failures()
          .create(
              Problem.CONFLICT,
              "%s is at version %s, but the merged object has version %s."
                  .formatted(target, current, given),
              null,
              source);
    }
  }

  private void copyFields(Copy copy, boolean collections) {
    for (FieldMapping field : copy.mapping.fields()) {
      if (collections == field.gathersEntities()) {
        copyField(copy, field);
      }
    }
  }

  private void copyField(Copy copy, FieldMapping field) {
    if (field instanceof UnstoredField || !LoadStates.isAssigned(copy.source, field)) {
      return;
    }
    Object value = field.get(copy.source);
    ManagedObject target = work.managed(copy.target);
    if (field instanceof RelationField relation) {
      copyMembers(copy, relation, value, target);
    } else if (copy.source == copy.target
        && field.relations().stream().noneMatch(relation -> holdsOthers(copy, relation))) {
      return;
    } else if (field instanceof CounterField counter) {
      new CounterMerge(work, copy, counter).into(target);
    } else if (target == null || isCopiedOntoStored(copy, field)) {
      assign(copy, field, field.copy(value, new Managed(copy, target)), target);
    }
  }

  /** JDO knows which fields were assigned, and leaves concurrent changes to the others alone. */
  private boolean isCopiedOntoStored(Copy copy, FieldMapping field) {
    VersionMapping version = copy.mapping.version();
    if (field.isId() || version != null && version.field() == field) {
      return false;
    }
    DetachedState detached =
        work.context().managesRelations() ? DetachedState.of(copy.source) : null;
    return detached == null || field.mutable() || detached.modified().get(field.number());
  }

  private void copyMembers(
      Copy copy, RelationField field, @Nullable Object value, @Nullable ManagedObject target) {
    if (copy.source == copy.target
        && field.relations().stream().noneMatch(relation -> holdsOthers(copy, relation))) {
      return;
    }
    Object members = field.copy(value, new Managed(copy, target));
    if (!field.many()) {
      if (target == null || isCopiedOntoStored(copy, field)) {
        assign(copy, field, members, target);
      }
    } else if (!LoadStates.holdsLoaded(value)) {
      return;
    } else if (target == null) {
      field.set(copy.target, members);
    } else if (value != null || !target.isUnsaved()) {
      replaceMembers(
          target,
          field,
          members != null
              ? DetachedMembers.withLaterOnes(field, value, members, target)
              : field.container().make(List.of(), List.of()));
    }
  }

  /** Tells whether a relation has a member that the merge replaces. */
  private boolean holdsOthers(Copy copy, RelationField field) {
    return Cascades.membersInMemory(field, field.get(copy.source)).stream()
        .anyMatch(member -> member != null && managedFor(field, member) != member);
  }

  /** Puts managed objects into the copy of a value. */
  private final class Managed implements Substitution {
    private final Copy copy;
    private final @Nullable ManagedObject target;

    Managed(Copy copy, @Nullable ManagedObject target) {
      this.copy = copy;
      this.target = target;
    }

    @Override
    public Object member(RelationField field, Object member) {
      return managedFor(field, member);
    }

    /** A collection that was never loaded contributes only what was appended to it. */
    @Override
    @SuppressWarnings("unchecked") // The members have the field's element type.
    public @Nullable Object unloaded(RelationField field, Object source) {
      Object collection = target == null ? field.get(copy.target) : target.read(field);
      List<Object> appended =
          Cascades.membersInMemory(field, source).stream()
              .map(member -> managedFor(field, member))
              .toList();
      if (collection == source) {
        ((LazyCollection) source).members().flushed();
      }
      if (target != null && collection instanceof Collection<?> members) {
        appended.forEach(((Collection<Object>) members)::add);
      }
      return collection;
    }
  }

  /** A member that the merge does not cascade to is replaced by the managed object with its id. */
  private Object managedFor(RelationField field, Object member) {
    Object target = targets.get(member);
    if (target != null || work.managed(member) != null) {
      return target != null ? target : member;
    }
    Key reference = work.referenceOf(field.target(), member);
    if (reference == null) {
      return member;
    }
    ManagedObject managed = work.loader().find(field.target(), reference);
    return managed != null ? managed.instance() : newTargets.getOrDefault(reference, member);
  }

  private static void assign(
      Copy copy, FieldMapping field, @Nullable Object value, @Nullable ManagedObject target) {
    if (target == null) {
      field.set(copy.target, value);
    } else {
      target.write(field, value);
    }
  }
}
