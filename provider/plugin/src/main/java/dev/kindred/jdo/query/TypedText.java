package dev.kindred.jdo.query;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.query.jdoql.SingleString;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.jdo.JDOUserException;
import org.datanucleus.store.query.NullOrderingType;
import org.datanucleus.store.query.compiler.QueryCompilation;
import org.datanucleus.store.query.compiler.Symbol;
import org.datanucleus.store.query.expression.CaseExpression;
import org.datanucleus.store.query.expression.ClassExpression;
import org.datanucleus.store.query.expression.DyadicExpression;
import org.datanucleus.store.query.expression.Expression;
import org.datanucleus.store.query.expression.InvokeExpression;
import org.datanucleus.store.query.expression.Literal;
import org.datanucleus.store.query.expression.OrderExpression;
import org.datanucleus.store.query.expression.ParameterExpression;
import org.datanucleus.store.query.expression.PrimaryExpression;
import org.datanucleus.store.query.expression.VariableExpression;
import org.jspecify.annotations.Nullable;

/**
 * Writes the tree of a typed query as JDOQL. DataNucleus's own text neither escapes strings nor has
 * a form for other values, so only its range is used, which the tree lacks.
 */
final class TypedText {
  private static final String RANGE = " RANGE ";
  private static final Set<String> AGGREGATES = Set.of("count", "sum", "avg", "min", "max");
  private static final Map<Expression.Operator, String> OPERATORS =
      Map.ofEntries(
          Map.entry(Expression.OP_AND, "&&"),
          Map.entry(Expression.OP_OR, "||"),
          Map.entry(Expression.OP_NOT, "!"),
          Map.entry(Expression.OP_EQ, "=="),
          Map.entry(Expression.OP_NOTEQ, "!="),
          Map.entry(Expression.OP_LT, "<"),
          Map.entry(Expression.OP_LTEQ, "<="),
          Map.entry(Expression.OP_GT, ">"),
          Map.entry(Expression.OP_GTEQ, ">="),
          Map.entry(Expression.OP_ADD, "+"),
          Map.entry(Expression.OP_SUB, "-"),
          Map.entry(Expression.OP_MUL, "*"),
          Map.entry(Expression.OP_DIV, "/"),
          Map.entry(Expression.OP_MOD, "%"),
          Map.entry(Expression.OP_NEG, "-"),
          Map.entry(Expression.OP_COM, "~"),
          Map.entry(Expression.OP_BIT_AND, "&"),
          Map.entry(Expression.OP_BIT_OR, "|"),
          Map.entry(Expression.OP_BIT_XOR, "^"),
          Map.entry(Expression.OP_IS, "instanceof"));

  /** The names of the parameters that stand for values which JDOQL has no literal for. */
  final Map<Object, String> lifted = new HashMap<>();

  private final QueryCompilation outermost;
  private Map<String, Class<?>> variables = new LinkedHashMap<>();
  private boolean inSubquery;
  private int rangesInLiterals;

  TypedText(QueryCompilation outermost) {
    this.outermost = outermost;
  }

  /** Returns the clauses of the query, given the text that DataNucleus made for it. */
  SingleString clauses(String printed) {
    SingleString clauses = clausesOf(outermost);
    String range =
        ranges(printed) > rangesInLiterals
            ? printed.substring(printed.lastIndexOf(RANGE) + RANGE.length())
            : null;
    return new SingleString(
        false,
        clauses.result(),
        null,
        null,
        clauses.filter(),
        clauses.variables(),
        null,
        null,
        clauses.grouping(),
        clauses.ordering(),
        range);
  }

  private static int ranges(String text) {
    int count = 0;
    for (int at = text.indexOf(RANGE); at >= 0; at = text.indexOf(RANGE, at + 1)) {
      count++;
    }
    return count;
  }

  private SingleString clausesOf(QueryCompilation query) {
    String results =
        list(
            query.getExprResult(),
            item ->
                print(item)
                    + (item.getAlias() == null
                            || item instanceof ParameterExpression
                            || item instanceof VariableExpression
                            || item.getAlias().equals(print(item))
                        ? ""
                        : " AS " + item.getAlias()));
    String result =
        !query.getResultDistinct() ? results : "DISTINCT " + requireNonNullElse(results, "this");
    String filter = query.getExprFilter() == null ? null : print(query.getExprFilter());
    String keys = list(query.getExprGrouping(), this::print);
    if (keys == null && query.getExprHaving() != null) {
      throw new JDOUserException("A query with having needs groupBy.");
    }
    String grouping =
        query.getExprHaving() == null ? keys : keys + " HAVING " + print(query.getExprHaving());
    String ordering = list(query.getExprOrdering(), this::print);
    String declarations =
        variables.entrySet().stream()
            .map(each -> each.getValue().getName() + " " + each.getKey())
            .collect(Collectors.joining("; "));
    return new SingleString(
        false,
        result,
        null,
        null,
        filter,
        variables.isEmpty() ? null : declarations,
        null,
        null,
        grouping,
        ordering,
        null);
  }

  private static @Nullable String list(
      Expression @Nullable [] items, Function<Expression, String> print) {
    return items == null ? null : Stream.of(items).map(print).collect(Collectors.joining(", "));
  }

  private String print(Expression tree) {
    if (tree instanceof Literal literal) {
      rangesInLiterals += inSubquery ? 0 : ranges(String.valueOf(literal.getLiteral()));
      return literal(literal.getLiteral());
    } else if (tree instanceof PrimaryExpression path) {
      return (path.getLeft() == null ? "" : print(path.getLeft()) + ".")
          + String.join(".", path.getTuples());
    } else if (tree instanceof ParameterExpression<?> parameter) {
      return ":" + parameter.getId();
    } else if (tree instanceof VariableExpression variable) {
      return variable(variable);
    } else if (tree instanceof InvokeExpression call) {
      return call(call);
    } else if (tree instanceof OrderExpression order) {
      return print(order.getLeft())
          + " "
          + order.getSortOrder()
          + (order.getNullOrder() == null
              ? ""
              : order.getNullOrder() == NullOrderingType.NULLS_FIRST
                  ? " NULLS FIRST"
                  : " NULLS LAST");
    } else if (tree instanceof CaseExpression choice) {
      if (choice.getElseExpression() == null) {
        throw new JDOUserException("An ifThen needs an elseEnd.");
      }
      return choice.getConditions().stream()
          .map(
              branch ->
                  "IF ("
                      + print(branch.getWhenExpression())
                      + ") "
                      + print(branch.getActionExpression())
                      + " ELSE ")
          .collect(Collectors.joining("", "(", print(choice.getElseExpression()) + ")"));
    }
    return operation((DyadicExpression) tree);
  }

  private String operation(DyadicExpression tree) {
    Expression.Operator operator = tree.getOperator();
    if (operator == Expression.OP_DISTINCT) {
      return "DISTINCT " + print(tree.getLeft());
    } else if (operator == Expression.OP_CAST) {
      return "((" + ((Literal) tree.getRight()).getLiteral() + ") " + print(tree.getLeft()) + ")";
    } else if (tree.getRight() == null) {
      return "(" + OPERATORS.get(operator) + print(tree.getLeft()) + ")";
    }
    // A chain of one operator needs no parentheses, of which a query may nest only so many.
    Deque<String> operands = new ArrayDeque<>();
    Expression rest = tree;
    do {
      operands.push(print(rest.getRight()));
      rest = rest.getLeft();
    } while (rest instanceof DyadicExpression && rest.getOperator() == operator);
    operands.push(print(rest));
    return "(" + String.join(" " + OPERATORS.get(operator) + " ", operands) + ")";
  }

  private String call(InvokeExpression call) {
    String name = call.getOperation();
    List<Expression> arguments = requireNonNullElse(call.getArguments(), List.of());
    String target =
        call.getLeft() != null
            ? print(call.getLeft()) + "."
            : AGGREGATES.contains(name) || name.contains(".") ? "" : "Math.";
    return arguments.stream()
        .map(this::print)
        .collect(Collectors.joining(", ", target + name + "(", ")"));
  }

  private String variable(VariableExpression variable) {
    QueryCompilation subquery = outermost.getCompilationForSubquery(variable.getId());
    if (subquery != null) {
      return subquery(subquery);
    }
    Symbol symbol = variable.getSymbol();
    Symbol outer = outermost.getSymbolTable().getSymbol(variable.getId());
    boolean own = !inSubquery || outer == null;
    if (own
        && symbol != null
        && symbol.getType() == Symbol.VARIABLE
        && symbol.getValueType() != null) {
      variables.put(variable.getId(), symbol.getValueType());
    }
    return variable.getId();
  }

  private String subquery(QueryCompilation query) {
    Map<String, Class<?>> outerVariables = variables;
    boolean nested = inSubquery;
    variables = new LinkedHashMap<>();
    inSubquery = true;
    SingleString clauses = clausesOf(query);
    variables = outerVariables;
    inSubquery = nested;
    String source =
        query.getExprFrom() == null
            ? query.getCandidateClass().getName()
            : ((ClassExpression) query.getExprFrom()[0]).getCandidateExpression();
    return "(SELECT "
        + requireNonNullElse(clauses.result(), "")
        + " FROM "
        + source
        + " "
        + query.getCandidateAlias()
        + clause(" WHERE ", clauses.filter())
        + clause(" VARIABLES ", clauses.variables())
        + clause(" GROUP BY ", clauses.grouping())
        + ")";
  }

  private static String clause(String keyword, @Nullable String text) {
    return text == null ? "" : keyword + text;
  }

  private String literal(@Nullable Object value) {
    if (value instanceof String || value instanceof Character) {
      String quote = value instanceof String ? "\"" : "'";
      return quote + value.toString().replace("\\", "\\\\").replace(quote, "\\" + quote) + quote;
    } else if (value instanceof Class<?> type) {
      return type.getName();
    } else if (value instanceof Enum<?> constant) {
      return constant.getDeclaringClass().getName() + "." + constant.name();
    } else if (value == null || value instanceof Boolean) {
      return String.valueOf(value);
    } else if (value instanceof Integer
        || value instanceof Short
        || value instanceof Byte
        || value instanceof Long) {
      return "(" + value + (value instanceof Long ? "L)" : ")");
    } else if ((value instanceof Double || value instanceof Float)
        && Double.isFinite(((Number) value).doubleValue())) {
      return "(" + value + (value instanceof Float ? "f)" : "d)");
    }
    String parameter = ":" + lifted.computeIfAbsent(value, unused -> "$value" + lifted.size());
    return value instanceof BigDecimal || value instanceof BigInteger
        ? "((" + value.getClass().getName() + ") " + parameter + ")"
        : parameter;
  }
}
