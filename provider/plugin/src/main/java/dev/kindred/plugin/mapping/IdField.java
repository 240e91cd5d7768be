package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import dev.kindred.plugin.mapping.value.ValueConverter;
import java.util.Set;
import java.util.UUID;

/** The only id field of a class, of a type that a key can hold. It is stored in the key alone. */
public final class IdField extends FieldMapping {
  private static final Set<Class<?>> NAMES = Set.of(String.class, UUID.class, Character.class);

  private final ValueConverter converter;
  private final boolean named;
  private final long largest;

  IdField(Site site) {
    super(site);
    this.converter = requireNonNull(ScalarTypes.of(type()));
    this.named = NAMES.contains(converter.javaType());
    this.largest = GeneratedValues.largest(type());
  }

  /** Tells whether a key can hold the ids of a type. */
  static boolean fits(Class<?> type) {
    return NAMES.contains(ScalarTypes.boxed(type))
        || type == Key.class
        || GeneratedValues.isWhole(type);
  }

  /** Returns the converter between ids and stored values. */
  public ValueConverter converter() {
    return converter;
  }

  /** Tells whether the ids are the names of keys. */
  public boolean named() {
    return named;
  }

  /** Returns the id of the entity stored under a key. */
  public Object valueIn(Key key) {
    if (type() == Key.class) {
      return key;
    } else if (key.hasName() != named || !named && key.id() > largest) {
      throw new MappingException(
          toString(),
          "is an id of type " + type().getSimpleName() + ", which " + key + " does not fit",
          "Change the type of the id field");
    }
    return type() == UUID.class
        ? UUID.fromString(key.name())
        : requireNonNull(converter.fromStored(named ? key.name() : key.id()));
  }

  @Override
  public Object read(Entity entity, int row, References references) {
    return valueIn(entity.key());
  }

  @Override
  public boolean mutable() {
    return false;
  }
}
