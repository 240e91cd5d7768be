package dev.kindred.query.model;

import dev.kindred.datastore.Entity;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A persistent field, by the way in which queries reach its value. */
public sealed interface Attribute {
  /** Returns the properties of its holder that the field is stored in. */
  default List<String> properties() {
    return List.of();
  }

  /** An id that is in the key alone. */
  record Id() implements Attribute {}

  /** A single value in a property. */
  record Basic(String property, DataType type, boolean id) implements Attribute {
    @Override
    public List<String> properties() {
      return List.of(property);
    }
  }

  /** A sharded counter, whose total is a number of some type. */
  record Counter(String property, DataType type) implements Attribute {}

  /** An object whose fields are in properties of its holder. */
  record Embedded(EmbeddedType type) implements Attribute {
    @Override
    public List<String> properties() {
      return Stream.concat(
              Stream.of(type.marker()),
              type.attributes().values().stream().flatMap(part -> part.properties().stream()))
          .toList();
    }
  }

  /** A relation to one entity, whose key is in a property. */
  record Reference(String property, Supplier<EntityType> target, boolean id) implements Attribute {
    @Override
    public List<String> properties() {
      return List.of(property);
    }
  }

  /**
   * A relation to the entity that this one's key lies directly under.
   *
   * @param name the field's name
   * @param belongs which children are in this relation, or null if all are
   */
  record Owner(String name, Supplier<EntityType> target, @Nullable Predicate<Entity> belongs)
      implements Attribute {}

  /**
   * A collection or map whose elements are in parallel lists of its holder.
   *
   * @param property a list with one value for each element
   * @param indexed whether the positions are those of a Java list
   */
  record Listed(String property, Attribute element, @Nullable MapKey key, boolean indexed)
      implements Attribute {
    @Override
    public List<String> properties() {
      return Stream.concat(
              element.properties().stream(),
              key == null || key.onMember ? Stream.empty() : key.attribute.properties().stream())
          .toList();
    }
  }

  /**
   * A relation that is stored with its members.
   *
   * @param position the property of a member that holds its place in a list, or null
   */
  record Linked(
      Supplier<EntityType> target,
      Link link,
      boolean many,
      @Nullable MapKey key,
      @Nullable String position)
      implements Attribute {}

  /** A value that is stored as a list of at most one, as a Java Optional is. */
  record Optional(Attribute value) implements Attribute {
    @Override
    public List<String> properties() {
      return value.properties();
    }
  }

  /** The keys of a map, which are beside the elements or on the member entities. */
  record MapKey(Attribute attribute, boolean onMember) {}

  /** How the members of a {@link Linked} relation name their holder. */
  sealed interface Link {}

  /** A property of each member holds the holder's key, or if {@code many} a list with it. */
  record Referrers(String property, boolean many) implements Link {}

  /**
   * The members lie directly under the holder.
   *
   * @param belongs which children are in this relation, or null if all are
   * @param shared a property of the holder that may list members which lie elsewhere, or null
   */
  record Children(@Nullable Predicate<Entity> belongs, @Nullable String shared) implements Link {}
}
