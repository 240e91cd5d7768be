package dev.kindred.query.bind;

import dev.kindred.query.model.Attribute;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.tree.Expression;
import java.util.List;
import java.util.Map;

/** Binds the id of an entity, whose key does not sort as the id does if fields hold that. */
record Ids(Scope scope) {
  static boolean isId(Attribute field) {
    return field instanceof Attribute.Id
        || field instanceof Attribute.Basic basic && basic.id()
        || field instanceof Attribute.Reference reference && reference.id()
        || field instanceof Attribute.Embedded embedded && embedded.type().isId();
  }

  /** Returns the names of a class's id fields. */
  static List<String> fieldsOf(EntityType type) {
    return type.attributes().entrySet().stream()
        .filter(field -> isId(field.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  private static boolean isInFields(EntityType type) {
    return !fieldsOf(type).isEmpty() && !type.attributes().containsValue(new Attribute.Id());
  }

  /** Returns the id as one value. */
  Term of(Term.Instance entity) {
    Term id = entity.id();
    if (isInFields(entity.type())) {
      scope.binding.idsInFields.put(id, entity);
    }
    return id;
  }

  /** Returns the id fields for an entity or an id that has some, and otherwise the term itself. */
  List<Term> sortKeys(Term term) {
    Term.Instance entity =
        term instanceof Term.Instance instance ? instance : scope.binding.idsInFields.get(term);
    if (entity == null || !isInFields(entity.type()) || entity.key() instanceof Expression.Column) {
      return List.of(term);
    }
    return fieldsOf(entity.type()).stream()
        .flatMap(
            name ->
                sortKeys(scope.keepingRows(() -> new Paths(scope).field(entity, name))).stream())
        .toList();
  }
}
