package dev.kindred.plugin.description.jpa;

import static java.util.Objects.requireNonNull;

import dev.kindred.plugin.description.Association;
import dev.kindred.plugin.description.Beans;
import dev.kindred.plugin.description.ClassDescription;
import dev.kindred.plugin.description.Columns;
import dev.kindred.plugin.description.Content;
import dev.kindred.plugin.description.Content.Form;
import dev.kindred.plugin.description.Conversion;
import dev.kindred.plugin.description.GenericType;
import dev.kindred.plugin.description.MemberDescription;
import dev.kindred.plugin.description.MemberDescription.Role;
import dev.kindred.plugin.description.Plurality;
import dev.kindred.plugin.mapping.MappingException;
import dev.kindred.plugin.mapping.value.Container;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import jakarta.persistence.AccessType;
import jakarta.persistence.Basic;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Convert;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embedded;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.JoinTable;
import jakarta.persistence.Lob;
import jakarta.persistence.MapKey;
import jakarta.persistence.MapKeyClass;
import jakarta.persistence.MapKeyColumn;
import jakarta.persistence.MapKeyEnumerated;
import jakarta.persistence.MapKeyTemporal;
import jakarta.persistence.OrderBy;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.Temporal;
import jakarta.persistence.TemporalType;
import jakarta.persistence.Transient;
import jakarta.persistence.Version;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes the attributes of JPA classes, and those of the objects that they embed. */
@SuppressWarnings("deprecation") // Applications still use @Temporal.
final class JpaAttributes {
  private final JpaUnit unit;
  private final PersistentMembers persistent;
  private final AttributeConverters converters;

  /**
   * A member, and what is known about it from outside.
   *
   * @param parentIds if it is or lies in an embedded id, the id classes that the id may hold
   */
  private record Site(
      Member member, Annotations annotations, List<Class<?>> enclosing, Set<Class<?>> parentIds) {
    @Override
    public String toString() {
      return member.getDeclaringClass().getName() + "." + Beans.nameOf(member);
    }
  }

  JpaAttributes(JpaUnit unit) {
    this.unit = unit;
    this.persistent = new PersistentMembers(unit);
    this.converters = new AttributeConverters(unit);
  }

  /** Returns the attributes that a class has beyond those of an entity above it. */
  List<MemberDescription> of(Class<?> type, @Nullable Class<?> superEntity) {
    return of(GenericType.of(type), superEntity, Overrides.NONE, null);
  }

  private List<MemberDescription> of(
      GenericType type, @Nullable Class<?> superEntity, Overrides outer, @Nullable Site holder) {
    List<Class<?>> levels = unit.lineage(type.raw());
    levels.subList(0, levels.indexOf(superEntity) + 1).clear();
    Overrides overrides = outer;
    for (int i = levels.size() - 1; i >= 0; i--) {
      overrides = overrides.and(unit.annotationsOf(levels.get(i)));
    }
    List<Class<?>> enclosing =
        holder == null
            ? List.of()
            : Stream.concat(holder.enclosing.stream(), Stream.of(type.raw())).toList();
    List<MemberDescription> attributes = new ArrayList<>();
    for (Class<?> level : levels) {
      requireXmlAttributes(level);
      HibernateAnnotations.refuse(level.getName(), level, type.raw());
      for (Member member : membersOf(level, type.raw(), holder)) {
        Annotations annotations = annotationsOf(member, type.raw());
        Set<Class<?>> parentIds = new HashSet<>(holder == null ? Set.of() : holder.parentIds);
        if (annotations.has(EmbeddedId.class)) {
          addParentIds(type.raw(), parentIds);
        }
        Site site = new Site(member, annotations, enclosing, parentIds);
        if (!site.annotations.has(Transient.class)) {
          HibernateAnnotations.refuse(site.toString(), (AnnotatedElement) member, type.raw());
          attributes.add(
              describe(
                  site,
                  type.typeOf(member),
                  overrides.within(Beans.nameOf(member)).and(site.annotations)));
        }
      }
    }
    if (superEntity == null) {
      overrides.requireConverted(
          String.valueOf(holder != null ? holder : type.raw().getName()),
          attributes.stream().map(MemberDescription::name).toList());
    }
    return attributes;
  }

  private Collection<Member> membersOf(Class<?> level, Class<?> type, @Nullable Site holder) {
    if (holder == null && unit.roleOf(type) != ClassDescription.Role.EMBEDDABLE) {
      return persistent.addedBy(level);
    }
    AccessType ofHolder =
        holder != null && holder.member instanceof Method ? AccessType.PROPERTY : AccessType.FIELD;
    return persistent.declaredBy(level, persistent.defaultAccess(type, ofHolder)).values();
  }

  /** Adds the id classes of an entity's relations. A derived id embeds them, annotated or not. */
  private void addParentIds(Class<?> entity, Set<Class<?>> found) {
    for (Class<?> level : unit.lineage(entity)) {
      for (Member member : persistent.addedBy(level)) {
        Class<?> parent = Beans.typeOf(member);
        for (Class<?> above : unit.lineage(parent)) {
          IdClass id = unit.annotationsOf(above).get(IdClass.class);
          if (id != null && found.add(id.value())) {
            addParentIds(parent, found);
          }
        }
      }
    }
  }

  /** The lowest class that says something about an attribute decides. */
  private Annotations annotationsOf(Member member, Class<?> type) {
    String name = Beans.nameOf(member);
    Annotations annotations = unit.annotationsOf(member);
    for (Class<?> level : unit.lineage(type)) {
      Method getter = Beans.getters(level).get(name);
      Annotations given = unit.xmlAttributes(level).get(name);
      boolean mayDecide =
          annotations.all().isEmpty()
              || level != member.getDeclaringClass()
                  && member.getDeclaringClass().isAssignableFrom(level);

      if (given != null && mayDecide) {
        annotations = given;
      } else if (getter != null
          && mayDecide
          && !unit.annotationsOf(getter).all().isEmpty()
          && (member instanceof Method
              || persistent.defaultAccess(level, null) == AccessType.PROPERTY)) {
        annotations = unit.annotationsOf(getter);
      }
    }
    return annotations;
  }

  private void requireXmlAttributes(Class<?> type) {
    for (String name : unit.xmlAttributes(type).keySet()) {
      if (Beans.member(type, name) == null) {
        throw new MappingException(
            type.getName(),
            "has no field or property "
                + name
                + ", which "
                + requireNonNull(unit.elementOf(type)).file()
                + " maps",
            "Correct the name");
      }
    }
  }

  private MemberDescription describe(Site site, GenericType type, Overrides overrides) {
    Annotations annotations = site.annotations;
    RelationAnnotation relation = RelationAnnotation.in(annotations);
    JpaColumns columns =
        new JpaColumns(site.toString(), annotations, overrides, !site.enclosing.isEmpty());
    Role role =
        annotations.has(Id.class) || annotations.has(EmbeddedId.class)
            ? Role.ID
            : annotations.has(Version.class) ? Role.VERSION : Role.STATE;
    boolean arranged =
        relation != null ? relation.many() : annotations.has(ElementCollection.class);
    boolean plural = arranged || relation == null && isPlainContainer(site, type, overrides);
    boolean map = plural && Map.class.isAssignableFrom(type.raw());
    GenericType held = plural ? elementType(site, type) : type;
    Content content;
    if (relation != null) {
      content =
          new Content.Reference(
              relation.target() == void.class ? held.raw() : relation.target(),
              relation.association(
                  annotations, !unit.defaults("cascade-persist").isEmpty(), columns.joinTable()));
    } else {
      Enumerated enumerated = annotations.get(Enumerated.class);
      Temporal temporal = annotations.get(Temporal.class);
      content =
          content(
              site,
              held,
              map ? overrides.ofMapValues() : overrides,
              enumerated == null ? null : enumerated.value(),
              temporal == null ? null : temporal.value(),
              false);
    }
    return new MemberDescription(
        Beans.nameOf(site.member),
        site.member,
        type.raw(),
        role,
        annotations.has(GeneratedValue.class),
        null,
        content,
        plural ? plurality(site, type, overrides, arranged) : null,
        relation != null ? columns.ofRelation(relation) : columns.ofValue());
  }

  /** An array or collection of values needs no annotation to be stored as several values. */
  private boolean isPlainContainer(Site site, GenericType type, Overrides overrides) {
    return Container.of(type.raw(), null) != null
        && ScalarTypes.of(type.raw()) == null
        && !site.annotations.has(Lob.class)
        && converters.choose(site.toString(), type, overrides.own(Convert.class), true) == null;
  }

  private static GenericType elementType(Site site, GenericType type) {
    ElementCollection elements = site.annotations.get(ElementCollection.class);
    if (elements != null && elements.targetClass() != void.class) {
      return GenericType.of(elements.targetClass());
    } else if (type.raw().isArray()) {
      return GenericType.of(type.raw().getComponentType());
    } else if (Map.class.isAssignableFrom(type.raw())) {
      return type.argument(Map.class, 1);
    }
    return type.argument(type.raw() == Optional.class ? Optional.class : Iterable.class, 0);
  }

  private Plurality plurality(Site site, GenericType type, Overrides overrides, boolean arranged) {
    Annotations annotations = site.annotations;
    MapKey mapKey = annotations.get(MapKey.class);
    Content key = null;
    if (Map.class.isAssignableFrom(type.raw())) {
      MapKeyClass given = annotations.get(MapKeyClass.class);
      MapKeyEnumerated enumerated = annotations.get(MapKeyEnumerated.class);
      MapKeyTemporal temporal = annotations.get(MapKeyTemporal.class);
      key =
          content(
              site,
              given != null ? GenericType.of(given.value()) : type.argument(Map.class, 0),
              overrides.within("key"),
              enumerated == null ? null : enumerated.value(),
              temporal == null ? null : temporal.value(),
              true);
    }
    OrderBy order = annotations.get(OrderBy.class);
    JoinTable joinTable = JpaColumns.namedJoinTable(annotations, overrides);
    return new Plurality(
        key,
        mapKey == null ? null : mapKey.name(),
        annotations.text(MapKeyColumn.class, MapKeyColumn::name),
        annotations.has(OrderColumn.class) || type.raw().isArray(),
        order == null ? null : order.value(),
        null,
        joinTable != null
            ? Columns.unquoted(joinTable.name())
            : annotations.text(CollectionTable.class, CollectionTable::name),
        arranged);
  }

  private Content content(
      Site site,
      GenericType type,
      Overrides overrides,
      @Nullable EnumType enumType,
      @Nullable TemporalType temporal,
      boolean key) {
    Annotations annotations = key ? Annotations.NONE : site.annotations;
    ClassDescription.Role role = unit.roleOf(type.raw());
    boolean automatic =
        enumType == null
            && temporal == null
            && !annotations.has(Id.class)
            && !annotations.has(Version.class);
    Conversion conversion =
        converters.choose(site.toString(), type, overrides.own(Convert.class), automatic);
    boolean embedded =
        annotations.has(Embedded.class)
            || annotations.has(EmbeddedId.class)
            || (role == ClassDescription.Role.EMBEDDABLE || site.parentIds.contains(type.raw()))
                && !annotations.has(Basic.class)
                && !annotations.has(Lob.class);
    if (conversion == null && embedded) {
      if (site.enclosing.contains(type.raw())) {
        throw new MappingException(
            site.toString(), "embeds its own class", "Make that class an entity");
      }
      return new Content.Embedded(type.raw(), of(type, null, overrides, site), List.of());
    } else if (conversion == null && role == ClassDescription.Role.ENTITY && key) {
      return new Content.Reference(type.raw(), Association.PLAIN);
    } else if (conversion == null && role == ClassDescription.Role.ENTITY) {
      throw new MappingException(
          site.toString(),
          "holds the entity " + type.raw().getName() + " but is not mapped as a relation",
          "Add @ManyToOne, @OneToOne, @OneToMany or @ManyToMany");
    }
    overrides.requireConverted(site.toString(), List.of());
    Form form =
        temporal == TemporalType.DATE
            ? Form.DATE
            : temporal == TemporalType.TIME
                ? Form.TIME
                : enumType == EnumType.STRING ? Form.DEFAULT : Form.ORDINAL;
    return new Content.Basic(
        type.raw(), type.argumentClasses(), conversion, form, annotations.has(Lob.class));
  }
}
