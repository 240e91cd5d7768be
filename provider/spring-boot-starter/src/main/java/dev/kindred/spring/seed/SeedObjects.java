package dev.kindred.spring.seed;

import dev.kindred.Key;
import dev.kindred.plugin.mapping.DerivedId;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.IdMapping;
import dev.kindred.plugin.mapping.Mappings;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import jakarta.persistence.EntityManager;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;

/** The objects of one file. All are made before any is filled, so the order does not matter. */
final class SeedObjects {
  /** An object, and where the file describes it. */
  record Entry(EntityMapping mapping, Object instance, Node node, Map<FieldMapping, Node> fields) {}

  private final SeedFile file;
  private final EntityManager manager;
  private final FieldValues values;

  /** Nodes are equal only to themselves, and an alias is the node that it names. */
  private final Map<Node, Entry> byNode = new LinkedHashMap<>();

  private final Map<Key, Entry> byReference = new LinkedHashMap<>();

  /** Makes the objects, with their ids alone. */
  SeedObjects(SeedFile file, Mappings mappings, EntityManager manager) {
    this.file = file;
    this.manager = manager;
    this.values = new FieldValues(file, this::member);
    Map<String, EntityMapping> classes = new TreeMap<>();
    mappings.all().forEach(mapping -> classes.put(mapping.name(), mapping));
    for (Node document : file.read()) {
      for (NodeTuple section : file.pairs(document, "The file")) {
        EntityMapping mapping = file.choice(section.getKeyNode(), classes, "an entity");
        file.items(section.getValueNode(), mapping.name()).forEach(node -> create(mapping, node));
      }
    }
    // A derived id needs the object that it is derived from.
    byNode.values().stream()
        .sorted(Comparator.comparingInt(entry -> derivationDepth(entry.mapping)))
        .forEach(this::identify);
  }

  Map<Key, Entry> byReference() {
    return byReference;
  }

  /** Sets all other fields. Collections come last, since they may hash or sort their members. */
  void fill() {
    for (boolean collections : List.of(false, true)) {
      for (Entry entry : byNode.values()) {
        entry.fields.forEach(
            (field, node) -> {
              if (!field.isId() && field.gathersEntities() == collections) {
                set(entry, field, node);
              }
            });
      }
    }
  }

  private Entry create(EntityMapping mapping, Node node) {
    if (byNode.containsKey(node)) {
      return byNode.get(node);
    } else if (mapping.isAbstract()) {
      throw file.error(
          node, mapping.name() + " is abstract. List the object under its own entity name.");
    }
    Map<FieldMapping, Node> fields = values.byField(node, mapping.fields(), mapping.name());
    Entry entry = new Entry(mapping, mapping.newInstance(null), node, fields);
    byNode.put(node, entry);
    fields.forEach(
        (field, value) -> {
          if (field instanceof RelationField relation) {
            for (Node member : values.memberNodes(relation, value)) {
              if (member instanceof MappingNode) {
                pointBack(
                    relation, entry.instance, create(relation.target(), member).instance, member);
              }
            }
          }
        });
    return entry;
  }

  private void identify(Entry entry) {
    List<DerivedId> derived = entry.mapping.derivedIds();
    entry.fields.forEach(
        (field, node) -> {
          if (field.isId() || derived.stream().anyMatch(id -> id.relation() == field)) {
            set(entry, field, node);
          }
        });
    derived.forEach(id -> id.apply(entry.instance));
    Key reference = entry.mapping.id().referenceOfObject(entry.instance);
    if (reference == null
        || derived.isEmpty() && entry.fields.keySet().stream().noneMatch(FieldMapping::isId)) {
      throw file.error(
          entry.node, "This " + entry.mapping.name() + " has no id. Give each object its id.");
    }
    Entry earlier = byReference.putIfAbsent(reference, entry);
    if (earlier != null) {
      throw file.error(
          entry.node,
          reference + " is on line " + (earlier.node.getStartMark().getLine() + 1) + " already.");
    }
  }

  private static int derivationDepth(EntityMapping mapping) {
    return mapping.derivedIds().stream()
        .mapToInt(id -> 1 + derivationDepth(id.relation().target()))
        .max()
        .orElse(0);
  }

  private void set(Entry entry, FieldMapping field, Node node) {
    field.set(entry.instance, values.of(field, node));
    if (field instanceof RelationField relation) {
      for (Node member : values.memberNodes(relation, node)) {
        pointBack(relation, entry.instance, member(relation, member), member);
      }
    }
  }

  /** JPA stores only the side without mappedBy, so the other side is written there too. */
  private void pointBack(RelationField relation, Object holder, Object member, Node node) {
    RelationField back = relation.opposite();
    if (relation.holder() || back == null || back.number() < 0) {
      return;
    } else if (back.many()) {
      throw file.error(node, relation + " is mapped by " + back + ". List the members there.");
    } else if (back.get(member) != null && back.get(member) != holder) {
      throw file.error(
          node, "This member of " + relation + " names another object in " + back + ".");
    }
    back.set(member, holder);
  }

  private Object member(RelationField relation, Node node) {
    if (byNode.containsKey(node)) {
      return byNode.get(node).instance;
    }
    EntityMapping target = relation.target();
    Key reference = reference(relation, node);
    Entry entry = byReference.get(reference);
    Object member =
        entry != null ? entry.instance : manager.find(target.type(), target.id().idOf(reference));
    if (!target.type().isInstance(member)) {
      throw file.error(
          node,
          "%s names the %s with the id %s, which is neither in this file nor stored."
              .formatted(relation, target.name(), file.text(node, relation)));
    }
    return member;
  }

  /** An id of several parts is written as in its key. */
  private Key reference(RelationField relation, Node node) {
    IdMapping ids = relation.target().id();
    String text = file.text(node, relation);
    try {
      return ids.referenceFor(
          ScalarTypes.of(ids.type()) != null || ids.type().isEnum()
              ? Scalars.read(text, ids.type())
              : ids.idOf(Key.of(relation.target().kind(), text)));
    } catch (RuntimeException e) {
      throw file.error(
          node.getStartMark(),
          "%s needs an id of %s, which \"%s\" is not."
              .formatted(relation, relation.target().name(), text),
          e);
    }
  }
}
