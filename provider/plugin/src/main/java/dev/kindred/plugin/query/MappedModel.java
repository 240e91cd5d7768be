package dev.kindred.plugin.query;

import dev.kindred.datastore.store.Catalog;
import dev.kindred.plugin.context.MappedStore;
import dev.kindred.plugin.mapping.EmbeddedField;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.IdField;
import dev.kindred.plugin.mapping.PluralField;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.ValueField;
import dev.kindred.plugin.mapping.VersionMapping;
import dev.kindred.query.model.Attribute;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.model.Model;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shows the mapped classes of a factory to the query binder. */
public final class MappedModel implements Model {
  private static final String BY_JOIN = "query the class at the other end, by its relation to this";

  private final MappedStore shared;

  /** Describes the classes as they are mapped at the time of each call. */
  public MappedModel(MappedStore shared) {
    this.shared = shared;
  }

  @Override
  public @Nullable EntityType entity(String name) {
    for (EntityMapping mapping : shared.mappings().all()) {
      if (name.equals(mapping.kind()) || name.equals(mapping.type().getName())) {
        return typeOf(mapping);
      }
    }
    return null;
  }

  @Override
  public Collection<String> entityNames() {
    return shared.mappings().all().stream().map(EntityMapping::kind).toList();
  }

  /** Describes one class. */
  public EntityType typeOf(EntityMapping mapping) {
    Catalog catalog = shared.store().catalog();
    VersionMapping version = mapping.version();
    return new EntityType(
        mapping.kind(),
        new MappedTypes.Instances(mapping, false),
        new MappedTypes.Ids(mapping),
        () -> catalog.schema(mapping.kind()).locators(),
        version == null
            ? null
            : new Attribute.Basic(
                version.property(), new MappedTypes.Converted(version.converter())),
        attributes(mapping.fields()));
  }

  private Map<String, Attribute> attributes(List<FieldMapping> fields) {
    Map<String, Attribute> attributes = new LinkedHashMap<>();
    fields.forEach(field -> attributes.put(field.name(), attribute(field)));
    return attributes;
  }

  private Attribute attribute(FieldMapping field) {
    if (field instanceof IdField) {
      return new Attribute.Id();
    } else if (field instanceof ValueField value) {
      return new Attribute.Basic(field.property(), new MappedTypes.Converted(value.converter()));
    } else if (field instanceof PluralField plural) {
      return plural(plural);
    } else if (field instanceof EmbeddedField embedded) {
      return new Attribute.Embedded(field.property(), attributes(embedded.components()));
    } else if (field instanceof RelationField relation) {
      return relation(relation);
    }
    return new Attribute.Unsupported(
        "a sharded counter", "select the objects, and read it in Java");
  }

  private static Attribute plural(PluralField field) {
    return field.key() == null && field.element() instanceof ValueField element
        ? new Attribute.Elements(field.property(), new MappedTypes.Converted(element.converter()))
        : new Attribute.Unsupported("a map", "select the objects, and test it in Java");
  }

  private Attribute relation(RelationField field) {
    Supplier<EntityType> target = () -> typeOf(field.target());
    RelationField opposite = field.opposite();
    return switch (field.storage()) {
      case REFERENCES ->
          field.many()
              ? new Attribute.Elements(
                  field.property(), new MappedTypes.Instances(field.target(), true))
              : new Attribute.Reference(field.property(), target);
      case OWNER ->
          new Attribute.Owner(
              target, opposite != null && opposite.holder() ? opposite::holds : null);
      case REFERRERS, CHILDREN -> new Attribute.Unsupported("which needs a join", BY_JOIN);
    };
  }
}
