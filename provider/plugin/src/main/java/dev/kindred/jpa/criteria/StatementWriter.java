package dev.kindred.jpa.criteria;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.syntax.SizeLimit;
import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.Parameter;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.ParameterExpression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Names the variables, parameters and values of one criteria object while it writes itself. */
final class StatementWriter {
  /** Any level may be a condition or a subquery, which in text would count as a parenthesis. */
  private static final int MOST_DEPTH = 200;

  final SizeLimit size = new SizeLimit(MOST_DEPTH);
  final Map<String, Object> values = new HashMap<>();
  final Map<Parameter<?>, String> labels = new LinkedHashMap<>();

  private final Map<FromNode<?, ?>, String> variables = new HashMap<>();

  /** A result must be written like the key that it is grouped by, and so must their values. */
  private final Map<Object, Syntax> valuesInKeys = new HashMap<>();

  private boolean inKey;
  private int declared;
  private String firstSource = "";

  /** Kept for the end, since a part of a query can be asked for its parameters. */
  private @Nullable String flaw;

  /** Returns the parameters that some writing meets. */
  static Set<ParameterExpression<?>> parametersOf(Consumer<StatementWriter> writing) {
    StatementWriter writer = new StatementWriter();
    writing.accept(writer);
    Set<ParameterExpression<?>> parameters = new LinkedHashSet<>();
    writer.labels.keySet().forEach(parameter -> parameters.add((ParameterExpression<?>) parameter));
    return parameters;
  }

  Syntax write(Expression<?> expression) {
    size.enter();
    Syntax syntax = ExpressionNode.of(expression).syntax(this);
    size.leave();
    return syntax;
  }

  List<Syntax> writeAll(List<? extends Expression<?>> expressions) {
    List<Syntax> all = new ArrayList<>(expressions.size());
    for (Expression<?> expression : expressions) {
      all.add(write(expression));
    }
    return all;
  }

  @Nullable Syntax writeIfAny(@Nullable Expression<?> expression) {
    return expression == null ? null : write(expression);
  }

  /** Writes an expression that will stand in two places, and so counts twice. */
  Syntax writeRepeated(Expression<?> expression) {
    int before = size.parts();
    Syntax syntax = write(expression);
    size.add(size.parts() - before);
    return syntax;
  }

  /** Writes a key of ORDER BY. A number on its own is the position of a result. */
  Syntax writeKey(Expression<?> key) {
    return key instanceof ValueNode<?> literal && literal.value instanceof Integer
        ? new Syntax.Constant(literal.value)
        : write(key);
  }

  /** Writes the keys of GROUP BY, which must come before the clauses that repeat them. */
  List<Syntax> writeGroupKeys(List<Expression<?>> keys) {
    boolean before = inKey;
    inKey = true;
    List<Syntax> written = keys.stream().map(this::writeKey).toList();
    inKey = before;
    return written;
  }

  /** Returns a parameter that stands for a value, so that the statement does not depend on it. */
  Syntax lift(Object value, Class<?> type) {
    Syntax parameter = valuesInKeys.isEmpty() ? null : valuesInKeys.get(value);
    if (parameter == null) {
      String label = "$" + (values.size() + 1);
      values.put(label, value);
      parameter = new Syntax.Parameter(label, type);
      if (inKey) {
        valuesInKeys.put(value, parameter);
      }
    }
    return parameter;
  }

  String label(Parameter<?> parameter) {
    return labels.computeIfAbsent(
        parameter,
        added -> added.getName() != null ? ":" + added.getName() : "#" + (labels.size() + 1));
  }

  /** Gives a root or a join a variable, with a name that no field can have. */
  String declare(FromNode<?, ?> source, String name) {
    firstSource = declared == 0 ? name : firstSource;
    String variable = name + "#" + ++declared;
    variables.put(source, variable);
    return variable;
  }

  Syntax variable(FromNode<?, ?> source) {
    String variable = variables.get(source);
    if (variable == null) {
      refuse(
          "The root or join of "
              + source.getJavaType().getSimpleName()
              + " belongs to another query, or is used before it is joined; build the expression from this query's own root");
    }
    return new Syntax.Name(String.valueOf(variable));
  }

  void refuse(String problem) {
    flaw = requireNonNullElse(flaw, problem);
  }

  void requireComplete() {
    if (flaw != null) {
      throw new InvalidQueryException(flaw);
    }
  }

  String subject() {
    return "criteria over " + firstSource;
  }
}
