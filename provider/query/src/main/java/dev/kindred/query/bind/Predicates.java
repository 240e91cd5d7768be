package dev.kindred.query.bind;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.Term.Value;
import dev.kindred.query.model.Attribute;
import dev.kindred.query.model.DataType;
import dev.kindred.query.model.Model;
import dev.kindred.query.tree.Computed;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Condition.Comparison;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.From;
import dev.kindred.query.tree.LikePattern;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.Select;
import dev.kindred.query.tree.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the conditions of a query from terms. */
record Predicates(Scope scope) {
  static Condition not(Condition condition) {
    if (condition instanceof Comparison test
        && test.logic() == Logic.JAVA
        && test.operator() == Operator.EQUAL
        && test.right().equals(Expression.Literal.NULL)) {
      return Condition.isNotNull(test.left());
    }
    return condition instanceof Condition.Not negated && !(negated.part() instanceof Condition.And)
        ? negated.part()
        : new Condition.Not(condition);
  }

  /** Returns a condition that is false where one of its terms has no value. */
  static Condition guarded(Condition condition, Term... terms) {
    List<Condition> parts = new ArrayList<>(List.of(condition));
    Stream.of(terms)
        .flatMap(term -> term.guard().conjuncts().stream())
        .distinct()
        .forEach(parts::add);
    return parts.size() == 1 ? condition : Condition.all(parts);
  }

  private Types types() {
    return scope.binding.types;
  }

  private Logic logic() {
    return scope.binding.logic;
  }

  /** Returns a term as a condition. A boolean value is one. */
  Condition condition(Term term) {
    if (term instanceof Term.Test test) {
      return test.condition();
    }
    DataType type = types().natural(term);
    if (type != null && type.javaClass() != Boolean.class) {
      throw new InvalidQueryException(
          "A condition is needed here, not a "
              + type.javaClass().getSimpleName()
              + "; compare it with a value");
    }
    return compare(term, Operator.EQUAL, new Term.Constant(true, null));
  }

  /**
   * Returns an equality or an ordering of two terms, or the test that one starts with the other.
   */
  Condition compare(Term left, Operator operator, Term right) {
    if (operator == Operator.STARTS_WITH) {
      Calls calls = new Calls(scope);
      return guarded(
          new Comparison(calls.string(left), operator, calls.string(right), logic()), left, right);

    } else if (left instanceof Term.Flexible && !(right instanceof Term.Flexible)) {
      return compare(right, operator.mirrored(), left);
    } else if (!operator.isRange()
        && logic() == Logic.JAVA
        && right instanceof Term.Constant constant
        && constant.value() == null) {
      return JavaRules.nullTest(
          operator == Operator.EQUAL ? isNull(left) : not(isNull(left)), left);
    } else if (left instanceof Term.Composite
        || left instanceof Term.Embedded embedded
            && (embedded.id() == null || !(right instanceof Term.Flexible) || operator.isRange())) {
      return guarded(compareParts(parts(left, left), operator, parts(right, left)), left, right);
    } else if (operator.isRange() && left instanceof Term.Instance instance) {
      throw new InvalidQueryException(
          "Entities have no order; compare the id of the " + instance.type().name());
    } else if (operator.isRange() && scope.binding.idsInFields.containsKey(left)) {
      throw new InvalidQueryException("This id has no order as a whole; compare its fields");
    }
    JavaRules java = new JavaRules(scope);
    List<Expression> sides = types().align(java.promoted(left, right), java.promoted(right, left));
    Comparison comparison = new Comparison(sides.get(0), operator, sides.get(1), logic());
    return guarded(
        logic() == Logic.JAVA ? JavaRules.failingOnNull(comparison) : comparison, left, right);
  }

  /** Tuples are ordered by their first parts that differ. */
  private Condition compareParts(List<Term> left, Operator operator, List<Term> right) {
    if (left.size() != right.size()) {
      throw new InvalidQueryException(
          "A tuple of %d values cannot be compared with one of %d"
              .formatted(left.size(), right.size()));
    }
    List<Condition> equal = new ArrayList<>();
    List<Condition> ordered = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      if (operator.isRange()) {
        boolean less = operator == Operator.LESS_THAN || operator == Operator.AT_MOST;
        Operator last =
            i == left.size() - 1 ? operator : less ? Operator.LESS_THAN : Operator.GREATER_THAN;
        ordered.add(
            Condition.all(List.of(Condition.all(equal), compare(left.get(i), last, right.get(i)))));
      }
      equal.add(compare(left.get(i), Operator.EQUAL, right.get(i)));
    }
    return operator.isRange()
        ? Condition.any(ordered)
        : operator == Operator.EQUAL
            ? Condition.all(equal)
            : new Condition.Not(Condition.all(equal));
  }

  /** Returns the single values of a tuple or an embedded object, or of a value that is like one. */
  List<Term> parts(Term term, Term like) {
    if (term instanceof Term.Composite tuple) {
      return tuple.parts();
    } else if (!(like instanceof Term.Embedded embedded)
        || !(term instanceof Term.Flexible)
            && !(term instanceof Term.Embedded other
                && other.type().javaClass() == embedded.type().javaClass())) {
      throw new InvalidQueryException(
          "A tuple or an embedded object can only be compared with one like it");
    } else {
      if (term instanceof Term.Parameter || term instanceof Term.Constant) {
        types().as(term, new Arguments.Given(embedded.type().javaClass(), value -> true));
      }
      return embedded.type().attributes().entrySet().stream()
          .filter(
              field ->
                  !(field.getValue() instanceof Attribute.Listed
                      || field.getValue() instanceof Attribute.Linked))
          .map(field -> new Paths(scope).field(term, field.getKey()))
          .toList();
    }
  }

  /** Returns the test for null, without the term's guard. */
  Condition isNull(Term term) {
    if (term instanceof Term.Instance instance) {
      return Condition.isNull(instance.key());
    } else if (term instanceof Term.Plural plural && logic() == Logic.JAVA) {
      return plural.attribute() instanceof Attribute.Listed listed
          ? Condition.isNull(plural.holder().read(listed.property()))
          : new Condition.Not(exists(Members.of(plural, plural.name(), false, scope).from()));
    } else if (term instanceof Term.Embedded embedded) {
      // An entity that was written through the native API may have the fields and no marker.
      List<Expression> properties =
          new Attribute.Embedded(embedded.type())
              .properties().stream().map(embedded.holder()::read).toList();
      return Condition.isNull(new Computed.Coalesce(properties));
    }
    return Condition.isNull(
        term instanceof Term.Flexible && !(term instanceof Term.Name)
            ? types().as(term, Arguments.PRESENCE)
            : types().value(term).expression());
  }

  /** Returns the test that a term is among some, of which a parameter may hold a collection. */
  Condition in(Term term, List<Term> items) {
    List<Condition> alternatives = new ArrayList<>();
    List<Term> constants = new ArrayList<>();
    boolean hasParts =
        term instanceof Term.Composite
            || term instanceof Term.Embedded embedded && embedded.id() == null;
    for (Term item : items) {
      if (item instanceof Term.Plural) {
        alternatives.add(memberOf(term, item));
      } else if (hasParts
          && item instanceof Term.Parameter parameter
          && term instanceof Term.Embedded embedded) {
        alternatives.add(amongObjects(embedded, parameter));
      } else if (hasParts || !(item instanceof Term.Flexible) || item instanceof Term.Choice) {
        alternatives.add(compare(term, Operator.EQUAL, item));
      } else {
        constants.add(item);
      }
    }
    if (!constants.isEmpty()) {
      DataType type =
          term instanceof Term.Flexible
              ? requireNonNullElse(
                  types().common(Stream.concat(Stream.of(term), constants.stream()).toList()),
                  DataType.ANY)
              : types().value(term).type();
      alternatives.add(
          guarded(
              new Comparison(
                  types().as(term, type),
                  Operator.IN,
                  scope.binding.arguments.set(constants, type, logic()),
                  logic()),
              term));
    }
    return Condition.any(alternatives);
  }

  /** Compares an embedded object with those of a parameter, as lists of their stored values. */
  private Condition amongObjects(Term.Embedded embedded, Term.Parameter parameter) {
    List<Expression> stored = new ArrayList<>();
    List<Function<Object, @Nullable Object>> readers = new ArrayList<>();
    addLeaves(embedded, value -> value, stored, readers);
    DataType lists =
        new Arguments.Given(
            embedded.type().javaClass(),
            value -> readers.stream().map(reader -> reader.apply(value)).toList());
    return guarded(
        new Comparison(
            new Computed.ListOf(stored),
            Operator.IN,
            scope.binding.arguments.set(List.of(parameter), lists, logic()),
            logic()),
        embedded);
  }

  private void addLeaves(
      Term term,
      Function<Object, @Nullable Object> read,
      List<Expression> stored,
      List<Function<Object, @Nullable Object>> readers) {
    Model model = scope.binding.model;
    if (term instanceof Term.Embedded embedded) {
      for (String name : embedded.type().attributes().keySet()) {
        addLeaves(
            new Paths(scope).field(term, name),
            read.andThen(holder -> holder == null ? null : model.read(holder, name)),
            stored,
            readers);
      }
    } else if (!(term instanceof Term.Plural)) {
      Value value = types().value(term);
      stored.add(value.expression());
      readers.add(read.andThen(part -> Operands.stored(part, value.type())));
    }
  }

  /** Returns the test that a comparison holds with any value of a subquery. */
  Condition any(Term left, Operator operator, BoundSelect subquery) {
    if (left instanceof Term.Composite tuple
        && operator == Operator.EQUAL
        && tuple.parts().size() == subquery.results().size()) {
      List<Expression> wanted = new ArrayList<>();
      List<Expression> columns = new ArrayList<>();
      for (Term part : tuple.parts()) {
        Term result = subquery.results().get(columns.size());
        List<Expression> pair = types().align(part, result);
        wanted.add(Types.guarded(pair.get(0), part.guard()));
        columns.add(Types.guarded(pair.get(1), result.guard()));
      }
      return new Condition.AmongTuples(
          new Computed.ListOf(wanted),
          scope.binding.subquery(
              Subquery.Form.SET, subquery.withColumns(List.of(new Computed.ListOf(columns)))));
    }
    List<Expression> sides = types().align(left, subquery.onlyResult());
    return guarded(
        new Condition.Any(
            sides.get(0),
            operator,
            scope.binding.subquery(Subquery.Form.SET, subquery.withColumns(List.of(sides.get(1))))),
        left);
  }

  /** Returns the test that a collection has an element. */
  Condition memberOf(Term element, Term collection) {
    if (collection instanceof Term.Parameter || collection instanceof Term.Constant) {
      return in(element, List.of(collection));
    }
    Term.Plural plural = plural(collection);
    if (plural.attribute() instanceof Attribute.Listed listed
        && !(listed.element() instanceof Attribute.Embedded)) {
      Term member =
          new Paths(scope).read(plural.holder(), listed.element(), plural.name(), Condition.ALWAYS);
      Expression wanted = types().as(element, types().value(member).type());
      return guarded(
          new Condition.MemberOf(
              wanted,
              new Expression.Property(plural.holder().entity(), listed.property()),
              logic()),
          element,
          plural);
    }
    Members members = Members.of(plural, plural.name(), false, scope);
    if (logic() == Logic.JAVA || members.element() instanceof Term.Embedded) {
      return guarded(
          exists(members.from().and(compare(members.element(), Operator.EQUAL, element))), plural);
    }
    return guarded(
        any(
            element,
            Operator.EQUAL,
            new BoundSelect(
                List.of(members.element()),
                List.of(),
                columns -> new Select(members.from(), columns))),
        plural);
  }

  Condition exists(From from) {
    return new Condition.Exists(
        scope.binding.subquery(Subquery.Form.EXISTS, new Select(from, List.of())));
  }

  /** Returns the test that a collection, or in JDOQL a string, is empty. */
  Condition isEmpty(Term term) {
    if (term instanceof Term.Plural plural && plural.attribute() instanceof Attribute.Linked) {
      return guarded(
          new Condition.Not(exists(Members.of(plural, plural.name(), false, scope).from())),
          plural);
    } else if (term instanceof Term.Parameter || term instanceof Term.Constant) {
      return not(
          compare(
              Arguments.derived(
                  term,
                  "isEmpty()",
                  Boolean.class,
                  value -> value.equals("") || Arguments.elementsOf(value).isEmpty()),
              Operator.EQUAL,
              new Term.Constant(false, null)));
    }
    return term instanceof Value && logic() == Logic.JAVA
        ? compare(term, Operator.EQUAL, new Term.Constant("", null))
        : compare(new Aspects(scope).size(term), Operator.EQUAL, new Term.Constant(0, null));
  }

  static Term.Plural plural(Term term) {
    if (term instanceof Term.Plural plural) {
      return plural;
    }
    throw term instanceof Term.Name name
        ? name.unknown()
        : new InvalidQueryException("A collection is needed here");
  }

  /** Returns the test that a string matches a pattern. */
  Condition like(Term text, Term pattern, @Nullable Term escape) {
    Calls calls = new Calls(scope);
    Expression source = calls.string(pattern);
    Expression character =
        escape == null
            ? new Expression.Literal("")
            : types().as(escape, types().of(Character.class));
    Expression compiled =
        source instanceof Expression.Literal written
                && written.value() instanceof String form
                && character instanceof Expression.Literal given
                && given.value() instanceof String escaping
            ? new Expression.Literal(new LikePattern(form, escaping))
            : new Computed.PatternOf(source, character);
    return guarded(
        new Comparison(calls.string(text), Operator.LIKE, compiled, logic()), text, pattern);
  }
}
