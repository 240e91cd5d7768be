package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.store.Store;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import dev.kindred.plugin.mapping.value.ValueConverter;
import java.math.BigInteger;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How the ids of a class become keys, and how new ones are made. */
public final class IdMapping {
  private static final Map<Class<?>, Long> LARGEST_NUMBER =
      Map.of(
          Long.class, Long.MAX_VALUE,
          Integer.class, (long) Integer.MAX_VALUE,
          Short.class, (long) Short.MAX_VALUE,
          Byte.class, (long) Byte.MAX_VALUE,
          BigInteger.class, Long.MAX_VALUE);

  private static final Set<Class<?>> NAMES = Set.of(String.class, UUID.class, Character.class);

  private final String kind;
  private final String namespace;
  private final @Nullable IdField field;
  private final Class<?> type;
  private final boolean generated;
  private final long largest;
  private final ValueConverter converter;

  /** Maps an id field, or JDO's datastore identity if there is none. */
  IdMapping(String kind, String namespace, @Nullable IdField field) {
    this.kind = kind;
    this.namespace = namespace;
    this.field = field;
    this.type = field == null ? Long.class : ScalarTypes.boxed(field.type());
    this.generated = field == null || field.metadata.getValueStrategy() != null;
    this.largest = LARGEST_NUMBER.getOrDefault(type, Long.MAX_VALUE);
    if (field != null && !LARGEST_NUMBER.containsKey(type) && !NAMES.contains(type) && !isKey()) {
      throw new MappingException(
          field.metadata,
          "is an id of type " + type.getName() + ", which Kindred cannot store yet",
          "Use a whole number, a String, a UUID or a " + Key.class.getName());
    }
    if (field != null && generated && type == Character.class) {
      throw new MappingException(field.metadata, "is a generated char", "Use a number or a UUID");
    }
    this.converter = requireNonNull(ScalarTypes.of(type));
  }

  /** Returns the id field, or null under JDO's datastore identity. */
  public @Nullable IdField field() {
    return field;
  }

  /** Returns the Java type of ids, boxed. */
  public Class<?> type() {
    return type;
  }

  /** Tells whether an id is a whole {@link Key}, parents included. Such kinds have no locators. */
  public boolean isKey() {
    return type == Key.class;
  }

  /** Tells whether Kindred makes the ids. */
  public boolean generated() {
    return generated;
  }

  /** Returns the id in an object's field, or null if none is set. A generated 0 is none. */
  public @Nullable Object assignedId(Object instance) {
    if (field == null) {
      return null;
    }
    Object id = field.get(instance);
    boolean unset =
        generated && field.type().isPrimitive() && id instanceof Number n && n.longValue() == 0;
    return unset ? null : id;
  }

  /**
   * Returns the key by which references name the object with this id. It has no parent unless the
   * id is itself a key, so it stays the same when the object moves.
   *
   * @throws IllegalArgumentException if the value is not an id of this class
   */
  public Key referenceFor(Object id) {
    Key key;
    if (id instanceof Key given && given.kind().equals(kind)) {
      if (!given.namespace().equals(namespace)) {
        throw new IllegalArgumentException(
            given + " is not in the namespace \"" + namespace + "\"");
      }
      return referenceOf(given);
    } else if (id instanceof Number number && LARGEST_NUMBER.containsKey(type) && isWhole(number)) {
      key = Key.of(kind, number.longValue());
    } else if (NAMES.contains(type) && type.isInstance(id)) {
      key = Key.of(kind, id.toString());
    } else {
      throw new IllegalArgumentException(
          "%s (%s) is not an id of %s, whose ids are of type %s"
              .formatted(id, id.getClass().getSimpleName(), kind, type.getSimpleName()));
    }
    return namespace.isEmpty() ? key : key.inNamespace(namespace);
  }

  /** Returns the key by which references name the entity stored under a key. */
  public Key referenceOf(Key key) {
    return isKey() ? key : key.flat();
  }

  /** Returns the Java id of the entity stored under a key. */
  public Object idOf(Key key) {
    if (isKey()) {
      return key;
    } else if (key.hasName() != NAMES.contains(type) || !key.hasName() && key.id() > largest) {
      throw new MappingException(
          kind,
          "has ids of type " + type.getSimpleName() + ", which " + key + " does not fit",
          "Change the type of the id field");
    } else if (type == UUID.class) {
      return UUID.fromString(key.name());
    }
    return requireNonNull(converter.fromStored(key.hasName() ? key.name() : key.id()));
  }

  /** Returns a new id. The owner's key counts only where ids are keys. */
  public Object generate(Store store, @Nullable Key owner) {
    if (type == UUID.class) {
      return UUID.randomUUID();
    } else if (type == String.class) {
      return UUID.randomUUID().toString();
    }
    long number = store.nextId(kind, largest);
    if (isKey()) {
      return Key.of(kind, number).inNamespace(namespace).withParent(owner);
    }
    return requireNonNull(converter.fromStored(number));
  }

  private static boolean isWhole(Number number) {
    return number instanceof Long
        || LARGEST_NUMBER.containsKey(number.getClass())
            && !(number instanceof BigInteger big && big.bitLength() >= Long.SIZE);
  }
}
