package dev.kindred.query.bind;

import dev.kindred.Key;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.Term.Value;
import dev.kindred.query.function.Aggregator;
import dev.kindred.query.model.Attribute;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Computed;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Grouping;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.Select;
import dev.kindred.query.tree.Subquery;
import dev.kindred.query.tree.Variable;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;

/** Binds what a query can ask about an entity, a collection or a member, beside its fields. */
record Aspects(Scope scope) {
  Term of(Syntax.Aspect aspect, Term subject) {
    return switch (aspect) {
      case ID -> new Ids(scope).of(entity(subject));
      case OBJECT_ID -> objectId(entity(subject));
      case ENTITY_KEY ->
          new Value(entity(subject).key(), scope.binding.types.of(Key.class), subject.guard());
      case VERSION -> version(entity(subject));
      case TYPE -> type(subject);
      case SIZE -> size(subject);
      case KEY -> key(subject);
      case VALUE -> join(subject, "VALUE").element();
      case ENTRY ->
          new Term.Composite(
              Map.Entry.class,
              List.of(key(subject), join(subject, "ENTRY").element()),
              (parts, instances) ->
                  parts[0] == null
                      ? null
                      : new AbstractMap.SimpleImmutableEntry<>(parts[0], parts[1]));
      case INDEX -> index(subject);
    };
  }

  static Term.Instance entity(Term term) {
    if (term instanceof Term.Instance instance) {
      return instance;
    }
    throw term instanceof Term.Name name
        ? name.unknown()
        : new InvalidQueryException("An entity is needed here");
  }

  private Term objectId(Term.Instance entity) {
    Term id = new Value(entity.reference(), entity.type().objectIds(), entity.guard());
    scope.binding.objectIds.put(id, entity);
    return id;
  }

  private Term version(Term.Instance entity) {
    Attribute version = entity.type().version();
    if (version == null) {
      throw new InvalidQueryException(entity.type().name() + " has no version");
    }
    Paths paths = new Paths(scope);
    return paths.read(
        new Term.Holder(entity.type(), paths.variableOf(entity), null),
        version,
        "version",
        entity.guard());
  }

  private Term type(Term subject) {
    if (subject instanceof Term.Parameter || subject instanceof Term.Constant) {
      return Arguments.derived(
          subject,
          "class",
          Class.class,
          value -> value instanceof Class<?> ? value : value.getClass());
    }
    Term.Instance entity = entity(subject);
    Variable variable = new Paths(scope).variableOf(entity);
    Expression name =
        new Computed.Coalesce(
            List.of(
                new Expression.Property(variable, EntityType.CLASS_PROPERTY),
                new Expression.Literal(entity.type().kind())));
    return new Value(
        new Computed.Case(
            List.of(Condition.isNotNull(new Expression.KeyOf(variable))),
            List.of(name, Expression.Literal.NULL)),
        scope.binding.types.of(Class.class),
        entity.guard());
  }

  Term size(Term collection) {
    if (collection instanceof Term.Parameter || collection instanceof Term.Constant) {
      return Arguments.derived(
          collection, "size()", Integer.class, value -> Arguments.elementsOf(value).size());
    }
    Term.Plural plural = Predicates.plural(collection);
    Binding binding = scope.binding;
    Expression size;
    if (plural.attribute() instanceof Attribute.Listed listed) {
      size =
          new Computed.Size(new Expression.Property(plural.holder().entity(), listed.property()));
    } else {
      size =
          scope.sizes.computeIfAbsent(
              plural,
              unused -> {
                Variable count = binding.variable(null, "count(*)", false);
                Grouping all =
                    new Grouping(
                        List.of(),
                        List.of(new Grouping.Aggregate(count, Aggregator.COUNT, false, null)),
                        Condition.ALWAYS);
                return binding.subquery(
                    Subquery.Form.SCALAR,
                    new Select(
                        Members.of(plural, plural.name(), false, scope).from(),
                        all,
                        List.of(new Expression.Whole(count)),
                        false,
                        List.of(),
                        List.of(),
                        null,
                        null));
              });
    }
    return new Value(size, binding.types.of(Integer.class), plural.guard());
  }

  private Term key(Term member) {
    if (member instanceof Term.Parameter || member instanceof Term.Constant) {
      return Arguments.derived(
          member,
          "keySet()",
          Object.class,
          value -> {
            if (value instanceof Map<?, ?> map) {
              return map.keySet();
            }
            throw new InvalidQueryException(
                "A map is needed, not a " + value.getClass().getTypeName());
          });
    }
    Members join = join(member, "KEY");
    Attribute key = join.key();
    if (key == null) {
      throw new InvalidQueryException("Only the members of a map have keys");
    }
    return new Paths(scope).read(join.keyHolder(), key, "key", member.guard());
  }

  /** Hibernate also gives the key of a map by this name. */
  private Term index(Term member) {
    Members join = join(member, "INDEX");
    Expression index = join.index();
    if (join.key() != null) {
      return key(member);
    } else if (index == null) {
      throw new InvalidQueryException(
          "Only the members of a list with an order column have an index; add @OrderColumn");
    }
    return new Value(index, scope.binding.types.of(Integer.class), member.guard());
  }

  /** Returns the member at an index or a key, which is joined as a path's entity is. */
  Term elementAt(Term collection, Term position) {
    Term.Plural plural = Predicates.plural(collection);
    Members members = Members.of(plural, plural.name(), scope.joinsLeft, scope);
    scope.binding.members.put(members.element(), members);
    Condition found =
        new Predicates(scope).compare(index(members.element()), Operator.EQUAL, position);
    scope.add(members.from().and(plural.guard()).and(found), scope.joinsLeft, true);
    return members.element();
  }

  private Members join(Term member, String function) {
    Members join = scope.binding.members.get(new Paths(scope).memberOf(member));
    if (join == null) {
      throw member instanceof Term.Name name
          ? name.unknown()
          : new InvalidQueryException(function + " takes the variable of a joined collection");
    }
    return join;
  }
}
