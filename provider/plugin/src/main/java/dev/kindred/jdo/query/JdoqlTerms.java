package dev.kindred.jdo.query;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.Binder;
import dev.kindred.query.bind.Paths;
import dev.kindred.query.bind.Term;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Operator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.datanucleus.store.query.expression.DyadicExpression;
import org.datanucleus.store.query.expression.Expression;
import org.datanucleus.store.query.expression.InvokeExpression;
import org.datanucleus.store.query.expression.Literal;
import org.datanucleus.store.query.expression.ParameterExpression;
import org.datanucleus.store.query.expression.PrimaryExpression;
import org.datanucleus.store.query.expression.VariableExpression;
import org.jspecify.annotations.Nullable;

/** Binds the expressions that DataNucleus's compiler made of one clause. */
final class JdoqlTerms {
  private static final String IN_JAVA = "work it out in Java, and pass the value as a parameter";
  private static final Map<Expression.Operator, Operator> COMPARISONS =
      Map.of(
          Expression.OP_EQ, Operator.EQUAL,
          Expression.OP_NOTEQ, Operator.NOT_EQUAL,
          Expression.OP_LT, Operator.LESS_THAN,
          Expression.OP_LTEQ, Operator.AT_MOST,
          Expression.OP_GT, Operator.GREATER_THAN,
          Expression.OP_GTEQ, Operator.AT_LEAST);

  private final JdoqlText text;
  private final Binder binder;
  private final Term.Instance root;

  private final boolean implicitParameters;

  JdoqlTerms(JdoqlText text, Binder binder, Term.Instance root, boolean implicitParameters) {
    this.implicitParameters = implicitParameters;
    this.text = text;
    this.binder = binder;
    this.root = root;
  }

  Condition condition(Expression expression) {
    return binding(expression, () -> binder.condition(term(expression)));
  }

  /** Binds a part, and gives the position of its first name to any error that has none. */
  <T> T binding(Expression part, Supplier<T> work) {
    try {
      return work.get();
    } catch (InvalidQueryException e) {
      throw text.at(landmark(part), e);
    }
  }

  private static String landmark(@Nullable Expression part) {
    if (part instanceof PrimaryExpression path) {
      return path.getTuples().get(0);
    } else if (part instanceof InvokeExpression call) {
      return call.getOperation();
    } else if (part instanceof VariableExpression variable) {
      return variable.getId();
    }
    return part == null ? "" : landmark(part.getLeft());
  }

  Term term(@Nullable Expression expression) {
    if (expression instanceof Literal literal) {
      return new Term.Constant(literal.getLiteral());
    } else if (expression instanceof ParameterExpression<?> parameter) {
      // The compiler takes a field for the implicit parameter of its name in another clause.
      String name = parameter.getId();
      boolean isField = implicitParameters && text.parameters().noneMatch(name::equals);
      return isField ? Paths.step(root, name) : binder.parameter(":" + name);
    } else if (expression instanceof VariableExpression variable) {
      // The compiler takes any unknown name for a variable.
      return variable.getId().equals("this")
          ? root
          : binding(variable, () -> Paths.step(root, variable.getId()));
    } else if (expression instanceof PrimaryExpression path) {
      return path(path);
    } else if (expression instanceof InvokeExpression call) {
      return binding(call, () -> call(call));
    } else if (expression instanceof DyadicExpression operation) {
      return new Term.Test(binding(operation, () -> operation(operation)));
    }
    throw InvalidQueryException.unsupported("constructors, arrays and IF", IN_JAVA);
  }

  private Term path(PrimaryExpression expression) {
    List<String> names = expression.getTuples();
    Term start = expression.getLeft() == null ? root : term(expression.getLeft());
    if (!(start instanceof Term.Path first)) {
      throw InvalidQueryException.unsupported("the fields of a parameter", IN_JAVA);
    }
    boolean named = expression.getLeft() == null && names.get(0).equals(root.text());
    Term.Path path = first;
    for (String name : names.subList(named ? 1 : 0, names.size())) {
      try {
        path = Paths.step(path, name);
      } catch (InvalidQueryException e) {
        throw text.at(name, e);
      }
    }
    return path;
  }

  private Condition operation(DyadicExpression operation) {
    Expression.Operator operator = operation.getOperator();
    Operator comparison = COMPARISONS.get(operator);
    if (comparison != null) {
      return binder.compare(term(operation.getLeft()), comparison, term(operation.getRight()));
    } else if (operator == Expression.OP_NOT) {
      return new Condition.Not(condition(operation.getLeft()));
    } else if (operator == Expression.OP_AND || operator == Expression.OP_BIT_AND) {
      return Condition.all(chain(operation));
    } else if (operator == Expression.OP_OR || operator == Expression.OP_BIT_OR) {
      return Condition.any(chain(operation));
    }
    String symbol =
        operator == Expression.OP_IS || operator == Expression.OP_ISNOT
            ? "instanceof"
            : operator.toString().strip();
    throw InvalidQueryException.unsupported("the operator " + symbol, IN_JAVA);
  }

  /** A chain of one operator nests to the left, and is walked without recursion. */
  private List<Condition> chain(DyadicExpression last) {
    Deque<Expression> operands = new ArrayDeque<>();
    Expression rest = last;
    for (;
        rest instanceof DyadicExpression && rest.getOperator() == last.getOperator();
        rest = rest.getLeft()) {
      operands.push(rest.getRight());
    }
    operands.push(rest);
    return operands.stream().map(this::condition).toList();
  }

  private Term call(InvokeExpression call) {
    String method = call.getOperation();
    List<Expression> arguments = call.getArguments();
    boolean supported =
        method.equals("startsWith") || method.equals("contains") || method.equals("equals");
    if (!supported || call.getLeft() == null || arguments == null || arguments.size() != 1) {
      throw InvalidQueryException.unsupported(
          "this use of " + method,
          "use comparisons, startsWith or contains, and do the rest in Java");
    }
    Term target = term(call.getLeft());
    Term argument = term(arguments.get(0));
    if (method.equals("startsWith")) {
      return new Term.Test(binder.startsWith(target, argument));
    } else if (method.equals("equals")) {
      return new Term.Test(
          Condition.all(
              List.of(
                  binder.compare(target, Operator.EQUAL, argument),
                  new Condition.Not(binder.isNull(target)))));
    }
    return new Term.Test(
        target instanceof Term.Parameter
            ? binder.in(argument, List.of(target))
            : binder.memberOf(argument, target));
  }
}
