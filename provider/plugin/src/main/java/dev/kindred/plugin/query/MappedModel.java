package dev.kindred.plugin.query;

import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.context.MappedStore;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.MemberAccessor;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import dev.kindred.plugin.mapping.value.ValueConverter;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.model.DataType;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.model.Model;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.datanucleus.enhancement.Persistable;
import org.datanucleus.util.ClassUtils;
import org.jspecify.annotations.Nullable;

/** Shows the mapped classes of a factory to the query binder. */
final class MappedModel implements Model {
  private final MappedStore shared;
  private final Map<EntityMapping, MappedEntity> entities = new ConcurrentHashMap<>();
  private final Map<Class<?>, DataType> enums = new ConcurrentHashMap<>();

  MappedModel(MappedStore shared) {
    this.shared = shared;
  }

  MappedEntity typeOf(EntityMapping mapping) {
    return entities.computeIfAbsent(
        mapping,
        unused -> new MappedEntity(this, mapping, shared.store().catalog().schema(mapping.kind())));
  }

  @Override
  public @Nullable EntityType entity(String name) {
    EntityMapping named = shared.mappings().findEntity(name);
    return named != null
        ? typeOf(named)
        : shared.mappings().all().stream()
            .filter(
                mapping ->
                    name.equals(mapping.type().getName())
                        || name.equals(mapping.type().getCanonicalName()))
            .findAny()
            .map(this::typeOf)
            .orElse(null);
  }

  @Override
  public @Nullable EntityType entity(Class<?> type) {
    try {
      return Persistable.class.isAssignableFrom(type) || type.isInterface()
          ? typeOf(shared.mappings().require(type))
          : null;
    } catch (IllegalArgumentException notAnEntity) {
      return null;
    }
  }

  @Override
  public Collection<String> entityNames() {
    return shared.mappings().all().stream().map(EntityMapping::name).toList();
  }

  @Override
  public @Nullable DataType basic(Class<?> type) {
    if (type.isEnum()) {
      return enums.computeIfAbsent(type, MappedTypes.EnumNames::new);
    }
    ValueConverter converter = ScalarTypes.of(type);
    return converter == null ? null : new MappedTypes.Converted(converter);
  }

  @Override
  public @Nullable Class<?> load(String name) {
    List<ClassLoader> loaders =
        Stream.concat(
                shared.mappings().all().stream().map(mapping -> mapping.type().getClassLoader()),
                Stream.of(
                    Thread.currentThread().getContextClassLoader(), getClass().getClassLoader()))
            .distinct()
            .toList();
    // A missing class is the common case, and looking for its file throws nothing.
    for (ClassLoader loader : loaders) {
      if (loader != null && loader.getResource(name.replace('.', '/') + ".class") != null) {
        try {
          return Class.forName(name, false, loader);
        } catch (ClassNotFoundException | NoClassDefFoundError otherLetterCase) {
          return null;
        }
      }
    }
    return null;
  }

  @Override
  public @Nullable Object read(Object holder, String name) {
    if (holder instanceof Map.Entry<?, ?> entry && (name.equals("key") || name.equals("value"))) {
      return name.equals("key") ? entry.getKey() : entry.getValue();
    }
    ManagedObject object = ManagedObject.of(holder);
    FieldMapping mapped = object == null ? null : object.mapping().field(name);
    if (object != null && mapped != null) {
      return object.read(mapped);
    }
    Field field = ClassUtils.getFieldForClass(holder.getClass(), name);
    Method getter =
        field != null ? null : ClassUtils.getGetterMethodForClass(holder.getClass(), name);
    if (field != null && field.trySetAccessible()) {
      return MemberAccessor.of(field).get(holder);
    } else if (getter != null && getter.trySetAccessible()) {
      return MemberAccessor.call(getter, holder);
    }
    throw new InvalidQueryException(
        "A " + holder.getClass().getName() + " has no field '" + name + "' that can be read");
  }
}
