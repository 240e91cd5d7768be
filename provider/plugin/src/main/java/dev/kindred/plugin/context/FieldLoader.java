package dev.kindred.plugin.context;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.plugin.mapping.CounterField;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.References;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.UnstoredField;
import dev.kindred.plugin.mapping.ValueField;
import dev.kindred.plugin.mapping.value.Container;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the values of fields from entities, with managed objects for the entities that they refer
 * to.
 */
final class FieldLoader implements References {
  private final UnitOfWork work;
  private final Loader loader;

  FieldLoader(UnitOfWork work, Loader loader) {
    this.work = work;
    this.loader = loader;
  }

  /**
   * Assigns the fields that need no further read. Relations get hollow objects and unloaded
   * collections.
   */
  void populate(ManagedObject object, Entity stored) {
    Entity entity = object.mapping().layout().mirrored(stored);
    for (FieldMapping field : object.mapping().fields()) {
      if (field instanceof ValueField value) {
        object.assignLoaded(field, value.read(entity, FieldMapping.NO_ROW));
      } else if (!needsReading(field)) {
        assign(object, field, entity);
      }
    }
  }

  /** Gives one of an object's own fields its stored value. */
  void assign(ManagedObject object, FieldMapping field, Entity entity) {
    if (field instanceof CounterField counter && counter.numeric()) {
      CounterTotals.load(work, List.of(object));
    } else if (field instanceof CounterField counter) {
      object.assignLoaded(field, FieldCounter.of(object, counter));
    } else if (field instanceof UnstoredField) {
      object.markLoaded(field);
    } else if (field instanceof ValueField value) {
      object.assignLoaded(field, value.read(entity, FieldMapping.NO_ROW));
    } else {
      object.assignLoaded(
          field,
          field.read(
              entity,
              FieldMapping.NO_ROW,
              field.relations().isEmpty() ? this : new OfHolder(object)));
      for (RelationField relation : field.relations()) {
        if (relation.many() && work.context().managesRelations()) {
          // JDO applications touch a field to have its members after the manager has closed.
          Cascades.members(relation, relation.get(object.instance()));
        }
      }
    }
  }

  @Override
  public @Nullable Object member(RelationField field, Key reference) {
    if (field.isId()
        || !field.repeated() && !field.readOnly() && !work.context().managesRelations()) {
      return loader.reference(field.target(), reference).instance();
    }
    ManagedObject member = loader.find(field.target(), reference);
    return member == null || work.context().hasDroppedOut(member.instance())
        ? null
        : member.instance();
  }

  /** Reads the members of a relation into a new collection, array or map. */
  Object container(ManagedObject object, RelationField field) {
    List<ManagedObject> members = loader.members(object, field);
    Entity holder = loader.entityOf(object);
    FieldMapping key = field.key();
    if (key != null) {
      List<Entity> keyed =
          field.keysOnMembers() ? members.stream().map(loader::entityOf).toList() : List.of(holder);
      loader.readAhead(
          key.tree()
              .filter(RelationField.class::isInstance)
              .map(RelationField.class::cast)
              .flatMap(
                  relation -> keyed.stream().flatMap(entity -> relation.listedIn(entity).stream()))
              .toList());
    }
    if (field.keepsRows()) {
      return rows(field, holder, members);
    }
    return field
        .container()
        .make(
            field.isMap()
                ? members.stream().map(member -> keyOf(field, member)).toList()
                : List.of(),
            members.stream().map(ManagedObject::instance).toList());
  }

  /** A member that is gone leaves a null in an array, and takes its entry out of a map. */
  private Object rows(RelationField field, Entity holder, List<ManagedObject> members) {
    Map<Key, Object> present = new HashMap<>();
    members.forEach(member -> present.put(member.reference(), member.instance()));
    FieldMapping key = field.key();
    List<@Nullable Object> keys = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    int size = Container.asList(holder.get(field.property())).size();
    for (int row = 0; row < size; row++) {
      Key reference = field.referenceIn(holder, row);
      Object mapKey = key == null ? null : key.read(holder, row, this);
      if (key == null
          || (reference == null || present.containsKey(reference))
              && (mapKey != null || key.storedIn(holder, row) == null)) {
        keys.add(mapKey);
        values.add(present.get(reference));
      }
    }
    return field.container().make(keys, values);
  }

  private @Nullable Object keyOf(RelationField field, ManagedObject member) {
    FieldMapping key = field.key();
    FieldMapping keyField = field.keyField();
    if (key != null) {
      return key.read(loader.entityOf(member), FieldMapping.NO_ROW, this);
    }
    return keyField != null
        ? member.read(keyField)
        : member.mapping().id().idOf(member.reference(), this);
  }

  private static boolean needsReading(FieldMapping field) {
    if (field instanceof RelationField relation) {
      return relation.many()
          ? !LazyMembers.canHold(relation)
          : !isNamed(relation) || relation.readOnly() || relation.target().polymorphic();
    }
    return !field.relations().isEmpty()
        || field instanceof CounterField counter && counter.numeric();
  }

  /** Tells whether the holder's entity names the member of a relation. */
  static boolean isNamed(RelationField field) {
    return field.storage() == RelationField.Storage.REFERENCES
        || field.storage() == RelationField.Storage.OWNER;
  }

  /** The references of one object, which may also have collections and sides that others map. */
  private final class OfHolder implements References {
    private final ManagedObject object;

    OfHolder(ManagedObject object) {
      this.object = object;
    }

    @Override
    public @Nullable Object member(RelationField field, Key reference) {
      return FieldLoader.this.member(field, reference);
    }

    @Override
    public @Nullable Object valueOf(RelationField field, Entity holder) {
      if (field.many()) {
        return LazyMembers.canHold(field)
            ? LazyMembers.collectionFor(object, field)
            : container(object, field);
      } else if (isNamed(field) && !work.context().managesRelations()) {
        return References.super.valueOf(field, holder);
      }
      List<ManagedObject> members = loader.members(object, field);
      return members.isEmpty() ? null : members.get(0).instance();
    }
  }
}
