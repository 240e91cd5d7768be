package dev.kindred.plugin.query;

import dev.kindred.datastore.Entity;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.mapping.EmbeddedField;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.PluralField;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.query.model.EmbeddedType;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.result.Instances;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a query's objects in one manager.
 *
 * @param made hears of each managed object among the results
 */
record ManagedInstances(UnitOfWork work, Consumer<Object> made) implements Instances {
  @Override
  public List<Object> entities(EntityType type, List<Entity> entities, List<List<String>> fetches) {
    EntityMapping mapping = ((MappedEntity) type).mapping;
    List<Object> objects = work.loader().objectsFor(mapping, entities);
    fetches.forEach(path -> fetch(objects, mapping, path));
    objects.forEach(made);
    return objects;
  }

  @Override
  public @Nullable Object embedded(EmbeddedType type, Entity properties) {
    return ((MappedEntity.Part) type)
        .field()
        .read(properties, FieldMapping.NO_ROW, work.loader().references());
  }

  @Override
  public @Nullable Object objectId(Object instance) {
    return javax.jdo.JDOHelper.getObjectId(instance);
  }

  /** A path may lead through embedded objects, which load with their entity. */
  private void fetch(List<?> holders, EntityMapping mapping, List<String> path) {
    Set<RelationField> done = new HashSet<>();
    for (EntityMapping type :
        Stream.concat(Stream.of(mapping), mapping.subMappings().stream()).toList()) {
      for (int length = 1; length <= path.size(); length++) {
        if (fieldAt(type, path.subList(0, length)) instanceof RelationField relation
            && done.add(relation)) {
          List<Object> members = work.loader().fetch(holders, relation);
          if (length < path.size()) {
            fetch(members, relation.target(), path.subList(length, path.size()));
          }
        }
      }
    }
  }

  private static @Nullable FieldMapping fieldAt(EntityMapping mapping, List<String> names) {
    FieldMapping field = mapping.field(names.get(0));
    for (String name : names.subList(1, names.size())) {
      FieldMapping holder = field instanceof PluralField plural ? plural.element() : field;
      field =
          holder instanceof EmbeddedField embedded
              ? embedded.components().stream()
                  .filter(part -> part.name().equals(name))
                  .findAny()
                  .orElse(null)
              : null;
    }
    return field;
  }
}
