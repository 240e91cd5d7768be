package dev.kindred.query.model;

import dev.kindred.datastore.Entity;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A persistent field, by the way in which queries reach its value. */
public sealed interface Attribute {
  /** The id, which is in the key. */
  record Id() implements Attribute {}

  /** A single value in a property. */
  record Basic(String property, DataType type) implements Attribute {}

  /** A collection in a multi-valued property. */
  record Elements(String property, DataType elementType) implements Attribute {}

  /**
   * An object whose fields are in properties of its holder.
   *
   * @param marker the property that is not null if there is an object
   */
  record Embedded(String marker, Map<String, Attribute> attributes) implements Attribute {}

  /** A relation to one entity, whose key is in a property. */
  record Reference(String property, Supplier<EntityType> target) implements Attribute {}

  /**
   * A relation to the entity that this one's key lies directly under.
   *
   * @param belongs which children are in this relation, or null if all are
   */
  record Owner(Supplier<EntityType> target, @Nullable Predicate<Entity> belongs)
      implements Attribute {}

  /** A field that queries cannot use: what it is, and what to do instead. */
  record Unsupported(String description, String remedy) implements Attribute {}
}
