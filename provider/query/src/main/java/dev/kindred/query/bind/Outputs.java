package dev.kindred.query.bind;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.PropertyNames;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.model.Attribute;
import dev.kindred.query.model.DataType;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.model.Model;
import dev.kindred.query.result.Constructors;
import dev.kindred.query.result.Output;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the results of a query, and lays them out as columns. */
record Outputs(Scope scope) {
  /** The key of the entity that an embedded object is read from, since it has none. */
  private static final Key NO_KEY = Key.of("Result", 1);

  /**
   * As with Hibernate, a field that TREAT gives no value is null beside other results. A row of
   * nothing else is left out, and so is one that lacks a treated entity.
   */
  List<Term> results(List<Statement.Item> items) {
    List<Term> terms = items(items);
    List<Condition> guards = terms.stream().flatMap(Outputs::guards).distinct().toList();
    if (scope.binding.logic != Logic.JAVA
        && !guards.isEmpty()
        && !guards.contains(Condition.ALWAYS)) {
      scope.conditions.add(Condition.any(guards));
    }
    return terms;
  }

  private static Stream<Condition> guards(Term term) {
    return term instanceof Term.Composite whole
        ? whole.parts().stream().flatMap(Outputs::guards)
        : term instanceof Term.Flexible ? Stream.empty() : Stream.of(term.guard());
  }

  private List<Term> items(List<Statement.Item> items) {
    List<Term> terms = new ArrayList<>();
    for (Statement.Item item : items) {
      Term written = new Terms(scope).bind(item.value());
      if (written instanceof Term.Plural plural && scope.binding.logic == Logic.JAVA) {
        throw scope.binding.places.locate(
            item,
            new InvalidQueryException(
                plural.name() + " is a collection; select a variable that it contains"));
      }
      Term term = new Paths(scope).memberOf(written);
      if (term instanceof Term.Name name) {
        throw name.unknown();
      } else if (term instanceof Term.Instance && scope.binding.logic != Logic.JAVA) {
        scope.conditions.add(term.guard());
      }
      terms.add(term);
    }
    return terms;
  }

  Term construction(Syntax.New call) {
    Class<?> type = scope.binding.part(call.type(), () -> classOf(call.type()));
    List<Term> parts = items(call.arguments());
    List<@Nullable String> aliases = new ArrayList<>();
    call.arguments().forEach(argument -> aliases.add(argument.alias()));
    return new Term.Composite(
        type,
        parts,
        Constructors.maker(type, parts.stream().<Class<?>>map(this::javaClass).toList(), aliases));
  }

  private Class<?> classOf(Syntax name) {
    if (name instanceof Syntax.Constant constant && constant.value() instanceof Class<?> given) {
      return given;
    }
    Model model = scope.binding.model;
    String text = String.valueOf(name.qualifiedName());
    EntityType entity = model.entity(text);
    Class<?> type =
        entity != null
            ? entity.javaClass()
            : text.equalsIgnoreCase("map")
                ? Map.class
                : text.equalsIgnoreCase("list") ? List.class : model.classNamed(text);
    if (type == null) {
      throw new InvalidQueryException(
          "There is no class named '" + text + "'; write its name with its package");
    }
    return type;
  }

  private Class<?> javaClass(Term term) {
    if (inParts(term) instanceof Term.Composite composite) {
      return composite.type();
    }
    return term instanceof Term.Instance instance
        ? instance.type().javaClass()
        : requireNonNullElse(scope.binding.types.natural(term), DataType.ANY).javaClass();
  }

  /**
   * Returns an embedded object as one that is made from its properties, and any other term as it
   * is.
   */
  static Term inParts(Term term) {
    if (!(term instanceof Term.Embedded embedded)) {
      return term;
    }
    List<String> properties =
        new Attribute.Embedded(embedded.type()).properties().stream().distinct().toList();
    PropertyNames names = PropertyNames.of(properties);
    List<Term> parts =
        properties.stream()
            .<Term>map(
                property ->
                    new Term.Value(embedded.holder().read(property), DataType.ANY, term.guard()))
            .toList();
    return new Term.Composite(
        embedded.type().javaClass(),
        parts,
        (values, instances) ->
            instances.embedded(embedded.type(), Entity.of(NO_KEY, names, values)));
  }

  /** Returns the values by which some terms are sorted, grouped and told apart. */
  List<Expression> storedValues(List<Term> terms) {
    List<Expression> values = new ArrayList<>();
    for (Term term : terms) {
      if (term instanceof Term.Embedded embedded) {
        // The marker comes last, so that the objects sort by their fields.
        List<Expression> parts = storedValues(((Term.Composite) inParts(embedded)).parts());
        values.addAll(parts.subList(1, parts.size()));
        values.add(embedded.id() != null ? embedded.id().expression() : parts.get(0));
      } else if (term instanceof Term.Composite composite) {
        values.addAll(storedValues(composite.parts()));
      } else {
        Term.Value value = scope.binding.types.value(new Paths(scope).memberOf(term));
        values.add(Types.guarded(value.expression(), value.guard()));
      }
    }
    return values;
  }

  /** Returns how a term is given to the application, and adds the columns that this needs. */
  Output output(Term term, List<Expression> columns) {
    Types types = scope.binding.types;
    if (inParts(term) instanceof Term.Composite composite) {
      List<Output> parts = new ArrayList<>();
      composite
          .parts()
          .forEach(part -> parts.add(output(new Paths(scope).memberOf(part), columns)));
      return new Output.Composite(composite.type(), parts, composite.maker());
    } else if (scope.binding.objectIds.get(term) != null) {
      return new Output.Composite(
          Object.class,
          List.of(output(requireNonNull(scope.binding.objectIds.get(term)), columns)),
          (parts, instances) -> parts[0] == null ? null : instances.objectId(parts[0]));
    } else if (term instanceof Term.Instance instance) {
      Paths paths = new Paths(scope);
      boolean isPath =
          instance.key() instanceof Expression.OfRow
              && !(instance.key() instanceof Expression.Column);
      Variable variable =
          isPath ? paths.variableOf(instance) : scope.keepingRows(() -> paths.variableOf(instance));
      Expression whole = new Expression.Whole(variable);
      columns.add(scope.binding.logic == Logic.JAVA ? Types.guarded(whole, term.guard()) : whole);
      return new Output.Instance(
          columns.size() - 1, instance.type(), scope.binding.fetches.pathsFrom(term));
    } else if (term instanceof Term.Parameter
        || term instanceof Term.Constant constant && constant.type() == null) {
      // The value is given back as it came.
      Class<?> own =
          term instanceof Term.Parameter parameter
              ? Constructors.boxed(parameter.declared())
              : Optional.ofNullable(((Term.Constant) term).value())
                  .<Class<?>>map(Object::getClass)
                  .orElse(Object.class);
      DataType given = new Arguments.Given(own, value -> value);
      columns.add(types.as(term, given));
      return new Output.Value(columns.size() - 1, given);
    }
    Term.Value value = types.value(term);
    columns.add(Types.guarded(value.expression(), value.guard()));
    return new Output.Value(columns.size() - 1, value.type());
  }
}
