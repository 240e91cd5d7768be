package dev.kindred.spring.seed;

import static java.util.Objects.requireNonNull;

import dev.kindred.Counter;
import dev.kindred.Kindred;
import dev.kindred.plugin.mapping.EmbeddedField;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.PluralField;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.UnstoredField;
import dev.kindred.plugin.mapping.ValueField;
import dev.kindred.plugin.mapping.value.Container;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;

/**
 * Makes the values of fields from their nodes.
 *
 * @param members gives the object that a node in a relation stands for
 */
record FieldValues(SeedFile file, BiFunction<RelationField, Node, Object> members) {
  /** Returns the nodes of an object's fields, in the order of the file. */
  Map<FieldMapping, Node> byField(Node object, List<FieldMapping> fields, String owner) {
    Map<String, FieldMapping> byName = new LinkedHashMap<>();
    fields.stream()
        .filter(field -> !(field instanceof UnstoredField))
        .forEach(field -> byName.put(field.name(), field));
    Map<FieldMapping, Node> given = new LinkedHashMap<>();
    for (NodeTuple pair : file.pairs(object, owner)) {
      FieldMapping field = file.choice(pair.getKeyNode(), byName, "a persistent field of " + owner);
      if (field instanceof RelationField relation ? relation.readOnly() : !field.insertable()) {
        throw file.error(
            pair.getKeyNode(), field + " is read-only. Give the field that writes its column.");
      }
      given.put(field, pair.getValueNode());
    }
    return given;
  }

  /** Returns the nodes of the members of a relation. */
  List<Node> memberNodes(RelationField field, Node node) {
    if (field.isMap()) {
      return file.pairs(node, field).stream().map(NodeTuple::getValueNode).toList();
    }
    return field.many() || SeedFile.isNull(node) ? file.items(node, field) : List.of(node);
  }

  @Nullable Object of(FieldMapping field, Node node) {
    if (field instanceof PluralField plural) {
      return several(
          field,
          node,
          requireNonNull(Container.of(field.type(), null)),
          key -> of(requireNonNull(plural.key()), key),
          item -> of(plural.element(), item));
    } else if (field instanceof RelationField relation && relation.many()) {
      return several(
          field,
          node,
          relation.container(),
          key -> mapKey(relation, key),
          item -> members.apply(relation, item));
    } else if (SeedFile.isNull(node)) {
      return null;
    } else if (field instanceof RelationField relation) {
      return members.apply(relation, node);
    } else if (field instanceof EmbeddedField embedded) {
      Map<FieldMapping, Node> given =
          byField(node, embedded.components(), field.type().getSimpleName());
      return embedded.make(
          embedded.components().stream()
              .map(part -> given.containsKey(part) ? of(part, given.get(part)) : null)
              .toArray());
    }
    return scalar(field, node);
  }

  private Object several(
      FieldMapping field,
      Node node,
      Container container,
      Function<Node, @Nullable Object> key,
      Function<Node, @Nullable Object> value) {
    if (!Map.class.isAssignableFrom(field.type())) {
      return container.make(List.of(), file.items(node, field).stream().map(value).toList());
    }
    List<NodeTuple> pairs = file.pairs(node, field);
    return container.make(
        pairs.stream().map(NodeTuple::getKeyNode).map(key).toList(),
        pairs.stream().map(NodeTuple::getValueNode).map(value).toList());
  }

  /** A key that is not stored is a field of the member, so any distinct value will do. */
  private @Nullable Object mapKey(RelationField map, Node node) {
    FieldMapping key = map.key() != null ? map.key() : map.keyField();
    return key != null ? of(key, node) : file.text(node, map);
  }

  private @Nullable Object scalar(FieldMapping field, Node node) {
    String text = file.text(node, field);
    Class<?> type = field.type() == Counter.class ? Long.class : ScalarTypes.boxed(field.type());
    try {
      Object value =
          field instanceof ValueField basic
              ? Scalars.read(text, basic.converter())
              : Scalars.read(text, type);
      return field.type() == Counter.class ? Kindred.counter((Long) requireNonNull(value)) : value;
    } catch (RuntimeException e) {
      throw file.error(
          node.getStartMark(),
          "%s is of type %s, and cannot hold \"%s\". %s."
              .formatted(field, field.type().getSimpleName(), text, Scalars.advice(type)),
          e);
    }
  }
}
