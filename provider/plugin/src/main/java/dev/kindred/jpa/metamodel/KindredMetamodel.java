package dev.kindred.jpa.metamodel;

import dev.kindred.plugin.description.Beans;
import dev.kindred.plugin.description.ClassDescription;
import dev.kindred.plugin.description.ClassDescription.Role;
import dev.kindred.plugin.description.Content;
import dev.kindred.plugin.description.MemberDescription;
import dev.kindred.plugin.description.Plurality;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.Mappings;
import dev.kindred.plugin.mapping.MemberAccessor;
import jakarta.persistence.metamodel.EmbeddableType;
import jakarta.persistence.metamodel.EntityType;
import jakarta.persistence.metamodel.ManagedType;
import jakarta.persistence.metamodel.Metamodel;
import jakarta.persistence.metamodel.StaticMetamodel;
import jakarta.persistence.metamodel.Type;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The managed types of a unit. It does not change once it is made. */
public final class KindredMetamodel implements Metamodel {
  private final Mappings mappings;
  private final Map<Class<?>, ManagedClass<?>> types = new LinkedHashMap<>();

  /**
   * Describes the entities, all that they reach and some further classes, and fills their static
   * metamodels.
   */
  public KindredMetamodel(Mappings mappings, Collection<Class<?>> listed) {
    this.mappings = mappings;
    mappings.all().forEach(mapping -> add(mapping.description()));
    listed.forEach(this::add);
    types.values().forEach(ManagedClass::link);
    types.values().forEach(KindredMetamodel::fillStaticMetamodel);
  }

  @Override
  public EntityType<?> entity(String name) {
    EntityMapping mapping = mappings.findEntity(name);
    if (mapping == null) {
      throw new IllegalArgumentException("The unit has no entity named " + name + ".");
    }
    return entity(mapping.type());
  }

  @Override
  public <X> EntityType<X> entity(Class<X> type) {
    if (find(type) instanceof EntityType<X> entity) {
      return entity;
    }
    throw unknown(type, "an entity");
  }

  @Override
  public <X> ManagedType<X> managedType(Class<X> type) {
    ManagedType<X> found = find(type);
    if (found == null) {
      throw unknown(type, "a managed");
    }
    return found;
  }

  @Override
  public <X> EmbeddableType<X> embeddable(Class<X> type) {
    if (find(type) instanceof EmbeddableType<X> embeddable) {
      return embeddable;
    }
    throw unknown(type, "an embeddable");
  }

  @Override
  public Set<ManagedType<?>> getManagedTypes() {
    return new LinkedHashSet<>(types.values());
  }

  @Override
  public Set<EntityType<?>> getEntities() {
    return types.values().stream()
        .filter(EntityType.class::isInstance)
        .<EntityType<?>>map(type -> (EntityType<?>) type)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  @Override
  public Set<EmbeddableType<?>> getEmbeddables() {
    return types.values().stream()
        .filter(EmbeddableType.class::isInstance)
        .<EmbeddableType<?>>map(type -> (EmbeddableType<?>) type)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  @SuppressWarnings("unchecked") // Each type is filed under its class.
  <X> @Nullable ManagedClass<X> find(@Nullable Class<X> type) {
    return (ManagedClass<X>) types.get(type);
  }

  /** Returns the type of what a field, an element or a key holds. */
  Type<?> typeOf(Content content) {
    Type<?> managed = content instanceof Content.Basic ? null : find(content.type());
    return managed != null ? managed : new BasicClass<>(content.type());
  }

  /** Returns the Java type of an entity's ids, or null for any other class. */
  @Nullable Class<?> idTypeOf(Class<?> type) {
    return find(type) instanceof EntityType<?> ? mappings.require(type).id().type() : null;
  }

  /** An entity comes in only through its mapping, since the unit may not reach it. */
  private void add(Class<?> type) {
    ClassDescription description =
        types.containsKey(type) ? null : mappings.descriptions().of(type);
    if (description != null && description.role() != Role.ENTITY) {
      add(description);
    }
  }

  private void add(ClassDescription description) {
    Class<?> type = description.type();
    types.put(
        type,
        switch (description.role()) {
          case ENTITY -> new IdentifiableClass.OfEntity<>(this, type, description);
          case MAPPED_SUPERCLASS ->
              new IdentifiableClass.OfMappedSuperclass<>(this, type, description);
          case EMBEDDABLE -> new EmbeddableClass<>(this, type, description.members());
        });
    addReached(type, description.members());
  }

  private void addReached(Class<?> type, List<MemberDescription> members) {
    for (MemberDescription member : members) {
      Plurality plurality = member.plurality();
      for (Content content :
          Arrays.asList(member.content(), plurality == null ? null : plurality.key())) {
        if (content instanceof Content.Embedded embedded && !types.containsKey(embedded.type())) {
          types.put(
              embedded.type(), new EmbeddableClass<>(this, embedded.type(), embedded.members()));
          addReached(embedded.type(), embedded.members());
        }
      }
    }
    for (Class<?> above = type.getSuperclass();
        above != null && above != Object.class;
        above = above.getSuperclass()) {
      add(above);
    }
  }

  private static IllegalArgumentException unknown(@Nullable Class<?> type, String kind) {
    return new IllegalArgumentException(
        (type == null ? null : type.getName()) + " is not " + kind + " class of this unit.");
  }

  private static void fillStaticMetamodel(ManagedClass<?> type) {
    Class<?> companion = staticMetamodel(type.getJavaType());
    for (Field field : companion == null ? new Field[0] : companion.getDeclaredFields()) {
      Object value = field.getName().equals("class_") ? type : type.findAttribute(field.getName());
      if (value != null
          && Modifier.isStatic(field.getModifiers())
          && !Modifier.isFinal(field.getModifiers())
          && field.getType().isInstance(value)) {
        MemberAccessor.of(field).set(type, value);
      }
    }
  }

  /**
   * Generators put a nested class's metamodel inside the outer one's, or beside the nested class.
   */
  private static @Nullable Class<?> staticMetamodel(Class<?> type) {
    for (String name :
        List.of(
            type.getName(),
            type.getName().replace("$", "_$"),
            type.getPackageName() + "." + type.getSimpleName())) {
      Class<?> candidate = Beans.find(name + "_", type.getClassLoader());
      StaticMetamodel mark =
          candidate == null ? null : candidate.getAnnotation(StaticMetamodel.class);
      if (mark != null && mark.value() == type) {
        return candidate;
      }
    }
    return null;
  }
}
