package dev.kindred.plugin.query;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.plugin.mapping.CounterField;
import dev.kindred.plugin.mapping.EmbeddedField;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.PluralField;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.UnstoredField;
import dev.kindred.plugin.mapping.ValueField;
import dev.kindred.plugin.mapping.VersionMapping;
import dev.kindred.query.model.Attribute;
import dev.kindred.query.model.DataType;
import dev.kindred.query.model.EmbeddedType;
import dev.kindred.query.model.EntityType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A mapped class, with the ways in which queries reach its fields. */
final class MappedEntity implements EntityType {
  final EntityMapping mapping;
  private final MappedModel model;
  private final KindSchema schema;
  private final Map<String, Attribute> attributes;

  /** An embedded field. */
  record Part(EmbeddedField field, Map<String, Attribute> attributes) implements EmbeddedType {
    @Override
    public Class<?> javaClass() {
      return field.type();
    }

    @Override
    public String marker() {
      return field.property();
    }

    @Override
    public List<String> markersOf(Class<?> subclass) {
      return field.markersOf(subclass);
    }

    @Override
    public boolean isId() {
      return field.isId() && field.within() == null;
    }
  }

  /** Is equal for the two sides of a relation, so that their conditions are. */
  private record HeldBy(RelationField field) implements Predicate<Entity> {
    @Override
    public boolean test(Entity child) {
      return field.holds(child);
    }
  }

  MappedEntity(MappedModel model, EntityMapping mapping, KindSchema schema) {
    this.model = model;
    this.mapping = mapping;
    this.schema = schema;
    this.attributes = attributes(mapping.fields());
  }

  @Override
  public String name() {
    return mapping.name();
  }

  @Override
  public Class<?> javaClass() {
    return mapping.type();
  }

  @Override
  public EntityType root() {
    return model.typeOf(mapping.root());
  }

  @Override
  public List<EntityType> subtypes() {
    return Stream.concat(Stream.of(mapping), mapping.subMappings().stream())
        .<EntityType>map(model::typeOf)
        .toList();
  }

  @Override
  public DataType references() {
    return new MappedTypes.Instances(mapping);
  }

  @Override
  public DataType objectIds() {
    return new MappedTypes.ObjectIds(mapping);
  }

  @Override
  public DataType id() {
    return new MappedTypes.Ids(mapping.root());
  }

  @Override
  public boolean locators() {
    return schema.locators();
  }

  @Override
  public Attribute.@Nullable Basic version() {
    VersionMapping version = mapping.version();
    return version == null
        ? null
        : new Attribute.Basic(
            version.property(), new MappedTypes.Converted(version.converter()), false);
  }

  @Override
  public Map<String, Attribute> attributes() {
    return attributes;
  }

  private Map<String, Attribute> attributes(List<FieldMapping> fields) {
    Map<String, Attribute> byName = new LinkedHashMap<>();
    for (FieldMapping field : fields) {
      if (!(field instanceof UnstoredField)) {
        byName.put(field.name(), attribute(field));
      }
    }
    return byName;
  }

  private Attribute attribute(FieldMapping field) {
    if (field instanceof ValueField value) {
      return new Attribute.Basic(
          field.property(), new MappedTypes.Converted(value.converter(), value), field.isId());
    } else if (field instanceof EmbeddedField embedded) {
      return new Attribute.Embedded(new Part(embedded, attributes(embedded.components())));
    } else if (field instanceof PluralField plural) {
      FieldMapping key = plural.key();
      return listed(
          field,
          attribute(plural.element()),
          key == null ? null : new Attribute.MapKey(attribute(key), false),
          plural.indexed());
    } else if (field instanceof CounterField counter) {
      return new Attribute.Counter(
          field.property(),
          requireNonNull(model.basic(counter.numeric() ? field.type() : Long.class)));
    }
    return field instanceof RelationField relation ? relation(relation) : new Attribute.Id();
  }

  private static Attribute listed(
      FieldMapping field, Attribute element, Attribute.@Nullable MapKey key, boolean indexed) {
    return field.type() == Optional.class
        ? new Attribute.Optional(element)
        : new Attribute.Listed(field.property(), element, key, indexed);
  }

  private Attribute relation(RelationField field) {
    Supplier<EntityType> target = () -> model.typeOf(field.target());
    RelationField opposite = field.opposite();
    boolean many = field.many() && field.type() != Optional.class;
    String position = field.positionsOnMembers() ? field.positionProperty() : null;
    return switch (field.storage()) {
      case REFERENCES -> {
        Attribute reference = new Attribute.Reference(field.property(), target, field.isId());
        yield field.many() ? listed(field, reference, mapKey(field), field.indexed()) : reference;
      }
      case OWNER ->
          new Attribute.Owner(
              field.name(),
              target,
              opposite != null && opposite.holder() ? new HeldBy(opposite) : null);
      case REFERRERS ->
          new Attribute.Linked(
              target,
              new Attribute.Referrers(
                  requireNonNull(opposite).property(), opposite.many() || opposite.repeated()),
              many,
              mapKey(field),
              position);
      case CHILDREN -> {
        boolean shares =
            field.holder()
                && schema.references().stream()
                    .anyMatch(reference -> reference.property().equals(field.property()));
        yield new Attribute.Linked(
            target,
            new Attribute.Children(
                field.holder() ? new HeldBy(field) : null, shares ? field.property() : null),
            many,
            mapKey(field),
            position);
      }
    };
  }

  private Attribute.@Nullable MapKey mapKey(RelationField field) {
    FieldMapping stored = field.key();
    FieldMapping ofMember = field.keyField();
    if (!field.isMap()) {
      return null;
    }
    return stored != null
        ? new Attribute.MapKey(attribute(stored), field.keysOnMembers())
        : new Attribute.MapKey(ofMember == null ? new Attribute.Id() : attribute(ofMember), true);
  }
}
