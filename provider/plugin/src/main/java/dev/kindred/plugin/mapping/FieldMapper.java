package dev.kindred.plugin.mapping;

import dev.kindred.Parent;
import dev.kindred.ShardedCounter;
import dev.kindred.Unindexed;
import dev.kindred.plugin.mapping.value.MapConverter;
import dev.kindred.plugin.mapping.value.ValueConverter;
import jakarta.persistence.Lob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.NucleusContext;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.datanucleus.metadata.AbstractMemberMetaData;
import org.datanucleus.metadata.MetaDataManager;
import org.jspecify.annotations.Nullable;

/** Decides what kind of field each persistent member is. */
final class FieldMapper {
  private final MetaDataManager metadata;
  private final ClassLoaderResolver classes;
  private final ConverterChooser converters;

  FieldMapper(NucleusContext nucleus, ClassLoaderResolver classes) {
    this.metadata = nucleus.getMetaDataManager();
    this.classes = classes;
    this.converters = new ConverterChooser(nucleus.getTypeManager(), classes);
  }

  List<FieldMapping> fieldsOf(EntityMapping entity) {
    List<FieldMapping> fields = new ArrayList<>();
    for (AbstractMemberMetaData member : membersOf(entity.metadata())) {
      fields.add(map(entity, member));
    }
    requireDistinctProperties(fields, new HashMap<>());
    return List.copyOf(fields);
  }

  /** Returns the metadata of the class that a member holds, or null if it holds plain values. */
  @Nullable AbstractClassMetaData heldClass(AbstractMemberMetaData member) {
    Class<?> held = classes.classForName(Members.heldClassName(member));
    return converters.isConverted(member) || held.isPrimitive()
        ? null
        : metadata.getMetaDataForClass(held, classes);
  }

  private FieldMapping map(EntityMapping entity, AbstractMemberMetaData member) {
    UnsupportedMappings.check(member);
    ShardedCounter counter = Members.annotation(member, ShardedCounter.class);
    if (counter != null) {
      return new CounterField(member, counter.shards());
    } else if (member.isPrimaryKey()) {
      return new IdField(member);
    } else if (isRelation(member)) {
      return new RelationField(entity, member);
    }
    return valueOrEmbedded(member, "", entity.isJpa(), false, List.of());
  }

  private boolean isRelation(AbstractMemberMetaData member) {
    AbstractClassMetaData held = heldClass(member);
    if (held == null && Members.isJpaRelation(member)) {
      throw new MappingException(
          member,
          "refers to " + Members.heldClassName(member) + ", which is not an entity of this unit",
          "Annotate that class with @Entity, and list it in the unit");
    }
    boolean embedded =
        member.isEmbedded() || member.hasCollection() && member.getCollection().isEmbeddedElement();
    return held != null && !held.isEmbeddedOnly() && !embedded;
  }

  private FieldMapping valueOrEmbedded(
      AbstractMemberMetaData member,
      String prefix,
      boolean jpa,
      boolean inUnindexed,
      List<Class<?>> enclosing) {
    if (Members.annotation(member, Parent.class) != null) {
      throw new MappingException(
          member,
          "is a @Parent that refers to no entity",
          "Put @Parent on a reference to the owner");
    }
    String property = prefix + Members.propertyName(member);
    boolean unindexed = inUnindexed || Members.annotation(member, Unindexed.class) != null;
    AbstractClassMetaData embeddable = heldClass(member);
    if (embeddable == null) {
      ValueConverter converter = converters.choose(member, jpa);
      boolean large =
          Members.annotation(member, Lob.class) != null || converter instanceof MapConverter;
      return new ValueField(member, property, converter, unindexed || large);
    }
    if (member.hasContainer()) {
      throw new MappingException(
          member,
          "is a collection of embedded objects, which Kindred cannot store yet",
          "Make the elements entities that it owns");
    } else if (enclosing.contains(member.getType())) {
      throw new MappingException(member, "embeds its own class", "Make that class an entity");
    }
    UnsupportedMappings.checkEmbeddable(member.getType(), embeddable, jpa);
    List<Class<?>> path = new ArrayList<>(enclosing);
    path.add(member.getType());
    List<FieldMapping> components = new ArrayList<>();
    for (AbstractMemberMetaData component : membersOf(embeddable)) {
      UnsupportedMappings.check(component);
      if (isRelation(component) || Members.annotation(component, ShardedCounter.class) != null) {
        throw new MappingException(
            component,
            "is a relation or counter in an embedded object, which Kindred cannot store yet",
            "Move the field to the entity");
      }
      components.add(valueOrEmbedded(component, property + ".", jpa, unindexed, path));
    }
    return new EmbeddedField(member, property, components);
  }

  private static List<AbstractMemberMetaData> membersOf(AbstractClassMetaData type) {
    return IntStream.range(0, type.getMemberCount())
        .mapToObj(type::getMetaDataForManagedMemberAtAbsolutePosition)
        .toList();
  }

  private static void requireDistinctProperties(
      List<FieldMapping> fields, Map<String, FieldMapping> seen) {
    for (FieldMapping field : fields) {
      FieldMapping other = seen.put(field.property(), field);
      if (other != null) {
        throw new MappingException(
            field.metadata,
            "is stored as \"" + field.property() + "\", and so is " + other,
            "Give one of them another column name, or derive it in a transient getter");
      } else if (field instanceof EmbeddedField embedded) {
        requireDistinctProperties(embedded.components(), seen);
      }
    }
  }
}
