package dev.kindred.query.jpql;

import static java.util.Objects.requireNonNull;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.function.ScalarFunction;
import dev.kindred.query.jpql.grammar.JpqlParser;
import dev.kindred.query.syntax.QueryText;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Operator;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** Reads the expressions of one statement. */
final class JpqlExpressions {
  private static final Map<String, ScalarFunction> OPERATORS =
      Map.of(
          "+",
          ScalarFunction.ADD,
          "-",
          ScalarFunction.SUBTRACT,
          "*",
          ScalarFunction.MULTIPLY,
          "/",
          ScalarFunction.DIVIDE,
          "%",
          ScalarFunction.MOD);
  private static final Syntax NULL = new Syntax.Constant(null);

  private final QueryText text;
  private final Jpql queries;
  private int parameterStyle = Token.INVALID_TYPE;

  JpqlExpressions(QueryText text, Jpql queries) {
    this.text = text;
    this.queries = queries;
  }

  /** The methods that nesting passes through use loops, which take far less stack than streams. */
  Syntax expression(JpqlParser.ExpressionContext expression) {
    List<Syntax> alternatives = new ArrayList<>();
    for (JpqlParser.ConjunctionContext conjunction : expression.conjunction()) {
      List<Syntax> parts = new ArrayList<>();
      for (JpqlParser.NegationContext negation : conjunction.negation()) {
        parts.add(negation(negation));
      }
      alternatives.add(joined(conjunction, parts, Syntax.And::new));
    }
    return joined(expression, alternatives, Syntax.Or::new);
  }

  private List<Syntax> expressions(List<JpqlParser.ExpressionContext> written) {
    List<Syntax> all = new ArrayList<>();
    for (JpqlParser.ExpressionContext each : written) {
      all.add(expression(each));
    }
    return all;
  }

  private Syntax joined(
      ParserRuleContext whole, List<Syntax> parts, Function<List<Syntax>, Syntax> join) {
    return parts.size() == 1 ? parts.get(0) : text.read(whole, () -> join.apply(parts));
  }

  private Syntax negation(JpqlParser.NegationContext negation) {
    JpqlParser.PredicateContext predicate = negation.predicate();
    Syntax value = value(predicate.value());
    JpqlParser.TestContext test = predicate.test();
    Syntax tested =
        test == null
            ? value
            : text.read(
                predicate,
                () -> negated(test.getToken(JpqlParser.NOT, 0) != null, test(value, test)));
    int nots = negation.NOT().size();
    return nots == 0
        ? tested
        : text.read(negation, () -> negated(true, negated(nots % 2 == 0, tested)));
  }

  private static Syntax negated(boolean negate, Syntax condition) {
    return negate ? new Syntax.Not(condition) : condition;
  }

  private Syntax test(Syntax left, JpqlParser.TestContext test) {
    if (test instanceof JpqlParser.ComparisonContext comparison) {
      return new Syntax.Compare(left, operator(comparison.op.getText()), value(comparison.value()));
    } else if (test instanceof JpqlParser.BetweenContext between) {
      return Syntax.between(left, value(between.value(0)), value(between.value(1)));
    } else if (test instanceof JpqlParser.InListContext in) {
      return new Syntax.In(left, in.value().stream().map(this::value).toList());
    } else if (test instanceof JpqlParser.InParameterContext in) {
      return new Syntax.In(left, List.of(parameter(in.parameter())));
    } else if (test instanceof JpqlParser.InSubqueryContext in) {
      return new Syntax.In(left, List.of(new Syntax.Subquery(queries.subquery(in.subquery()))));
    } else if (test instanceof JpqlParser.InElementsContext in) {
      return new Syntax.MemberOf(left, path(in.path()));
    } else if (test instanceof JpqlParser.LikeContext like) {
      UnaryOperator<Syntax> folded =
          value -> like.ILIKE() == null ? value : new Syntax.Call(ScalarFunction.LOWER, value);
      return new Syntax.Like(
          folded.apply(left),
          folded.apply(value(like.value(0))),
          like.ESCAPE() == null ? null : folded.apply(value(like.value(1))));
    } else if (test instanceof JpqlParser.MemberOfContext member) {
      return new Syntax.MemberOf(left, value(member.value()));
    } else if (test instanceof JpqlParser.DistinctFromContext distinct) {
      Syntax right = value(distinct.value());
      Syntax bothNull = new Syntax.And(List.of(new Syntax.IsNull(left), new Syntax.IsNull(right)));
      return new Syntax.Not(
          new Syntax.Or(List.of(bothNull, holds(new Syntax.Compare(left, Operator.EQUAL, right)))));
    }
    return switch (((JpqlParser.IsContext) test).what.getType()) {
      case JpqlParser.NULL -> new Syntax.IsNull(left);
      case JpqlParser.EMPTY -> new Syntax.IsEmpty(left);
      case JpqlParser.TRUE -> holds(left);
      default -> holds(new Syntax.Not(left));
    };
  }

  /** Returns a condition that is false where another is unknown. */
  private static Syntax holds(Syntax condition) {
    return new Syntax.Case(
        List.of(new Syntax.When(condition, new Syntax.Constant(true))), new Syntax.Constant(false));
  }

  private static Operator operator(String symbol) {
    return switch (symbol) {
      case "=" -> Operator.EQUAL;
      case "<" -> Operator.LESS_THAN;
      case "<=" -> Operator.AT_MOST;
      case ">" -> Operator.GREATER_THAN;
      case ">=" -> Operator.AT_LEAST;
      default -> Operator.NOT_EQUAL;
    };
  }

  private Syntax value(JpqlParser.ValueContext value) {
    List<Syntax> sums = new ArrayList<>();
    for (JpqlParser.SumContext sum : value.sum()) {
      Syntax total = product(sum.product());
      for (JpqlParser.AddendContext addend : sum.addend()) {
        Syntax amount = product(addend.product());
        Syntax next =
            addend.TIME_UNIT() == null
                ? operation(total, addend.op, amount)
                : JpqlTimes.shifted(
                    total, addend.op.getText().equals("-"), amount, addend.TIME_UNIT().getText());
        total = text.read(addend.op, () -> next);
      }
      sums.add(total);
    }
    return joined(value, sums, parts -> new Syntax.Call(ScalarFunction.CONCAT, parts));
  }

  private Syntax product(JpqlParser.ProductContext product) {
    Iterator<JpqlParser.FactorContext> factors = product.factor().iterator();
    Syntax chain = factor(factors.next());
    for (Token operator : product.ops) {
      Syntax call = operation(chain, operator, factor(factors.next()));
      chain = text.read(operator, () -> call);
    }
    return chain;
  }

  private static Syntax operation(Syntax left, Token operator, Syntax right) {
    return new Syntax.Call(requireNonNull(OPERATORS.get(operator.getText())), left, right);
  }

  /** Calls and parentheses nest the deepest, so they keep clear of the large frame of primary. */
  private Syntax factor(JpqlParser.FactorContext factor) {
    JpqlParser.PrimaryContext primary = factor.primary();
    if (primary instanceof JpqlParser.FunctionContext call) {
      return finished(factor, call(call, expressions(call.expression())));
    } else if (primary instanceof JpqlParser.ParenthesizedContext inner) {
      return finished(factor, joined(inner, expressions(inner.expression()), Syntax.Tuple::new));
    }
    return primary instanceof JpqlParser.LiteralValueContext written
        ? literal(factor, written.literal())
        : finished(factor, primary(primary));
  }

  /** A number takes in its sign, since the least long has no positive form. */
  private Syntax literal(JpqlParser.FactorContext factor, JpqlParser.LiteralContext literal) {
    boolean signed = factor.BY() == null && (literal.INTEGER() != null || literal.NUMBER() != null);
    Syntax value = text.read(factor, () -> JpqlLiterals.of(literal, signed && isNegative(factor)));
    return signed ? value : finished(factor, value);
  }

  private static boolean isNegative(JpqlParser.FactorContext factor) {
    return factor.signs.stream().filter(sign -> sign.getText().equals("-")).count() % 2 == 1;
  }

  /** Applies a factor's unit and signs to its value. */
  private Syntax finished(JpqlParser.FactorContext factor, Syntax primary) {
    Syntax plain = text.read(factor.primary(), () -> primary);
    Syntax value =
        factor.BY() == null
            ? plain
            : text.read(factor, () -> JpqlTimes.inUnits(plain, factor.TIME_UNIT().getText()));
    return factor.signs.isEmpty()
        ? value
        : text.read(
            factor,
            () ->
                isNegative(factor)
                    ? new Syntax.Call(ScalarFunction.NEGATE, value)
                    : new Syntax.Call(ScalarFunction.ADD, new Syntax.Constant(0), value));
  }

  private Syntax primary(JpqlParser.PrimaryContext primary) {
    if (primary instanceof JpqlParser.PathValueContext path) {
      return path.expression() == null
          ? path(path.path())
          : fields(
              text.read(
                  path,
                  () -> new Syntax.ElementAt(path(path.path()), expression(path.expression()))),
              path.name());
    } else if (primary instanceof JpqlParser.HasElementsContext some) {
      return new Syntax.Not(new Syntax.IsEmpty(path(some.path())));

    } else if (primary instanceof JpqlParser.ParameterValueContext parameter) {
      return parameter(parameter.parameter());

    } else if (primary instanceof JpqlParser.SubqueryValueContext subquery) {
      Statement.Query query = queries.subquery(subquery.subquery());
      return subquery.EXISTS() != null
          ? new Syntax.Exists(query)
          : subquery.getChildCount() == 3
              ? new Syntax.Subquery(query)
              : new Syntax.Quantified(subquery.ALL() != null, query);

    } else if (primary instanceof JpqlParser.CaseValueContext choice) {
      return choice(choice);
    } else if (primary instanceof JpqlParser.TrimContext trim) {
      ScalarFunction function =
          trim.LEADING() != null
              ? ScalarFunction.LTRIM
              : trim.TRAILING() != null ? ScalarFunction.RTRIM : ScalarFunction.TRIM;
      return trim.unwanted == null
          ? new Syntax.Call(function, value(trim.string))
          : new Syntax.Call(function, value(trim.string), value(trim.unwanted));
    } else if (primary instanceof JpqlParser.ExtractContext extract) {
      return new Syntax.Call(
          text.read(
              extract.name(0),
              () ->
                  JpqlFunctions.timeField(
                      extract.name().stream()
                          .map(ParserRuleContext::getText)
                          .collect(Collectors.joining("_of_")))),
          value(extract.value()));
    } else if (primary instanceof JpqlParser.CastContext cast) {
      return text.read(cast, () -> cast(cast));
    } else if (primary instanceof JpqlParser.TreatedContext treated) {
      return treat(treated.treat());
    }
    return JpqlTimes.now(primary.getText());
  }

  private Syntax call(JpqlParser.FunctionContext call, List<Syntax> arguments) {
    if (call.STRING() != null) {
      arguments.add(new Syntax.Constant(JpqlLiterals.unquoted(call.STRING().getText())));
    }
    Syntax filter = call.where() == null ? null : expression(call.where().expression());
    return fields(
        text.read(
            call,
            () -> {
              Syntax result =
                  JpqlFunctions.call(
                      call.functionName().getText(),
                      call.star != null,
                      call.DISTINCT() != null,
                      arguments);
              return filter == null ? result : JpqlFunctions.filtered(result, filter);
            }),
        call.name());
  }

  private Syntax choice(JpqlParser.CaseValueContext choice) {
    Syntax subject = choice.subject == null ? null : expression(choice.subject);
    List<Syntax.When> branches = new ArrayList<>();
    for (JpqlParser.WhenContext when : choice.when()) {
      Syntax test = expression(when.expression(0));
      branches.add(
          new Syntax.When(
              subject == null
                  ? test
                  : text.read(when, () -> new Syntax.Compare(subject, Operator.EQUAL, test)),
              expression(when.expression(1))));
    }
    return new Syntax.Case(
        branches, choice.otherwise == null ? NULL : expression(choice.otherwise));
  }

  /** The sizes are a string's length, or a decimal's precision and scale. */
  private Syntax cast(JpqlParser.CastContext cast) {
    Class<?> type =
        text.read(
            cast.qualifiedName(), () -> JpqlFunctions.castTarget(cast.qualifiedName().getText()));
    Syntax value = new Syntax.Cast(expression(cast.expression()), type);
    List<Syntax> sizes =
        cast.INTEGER().stream().map(size -> JpqlLiterals.number(size.getText())).toList();
    if (sizes.isEmpty()) {
      return value;
    } else if (type == BigDecimal.class) {
      return new Syntax.Call(
          ScalarFunction.ROUND, value, sizes.size() == 2 ? sizes.get(1) : new Syntax.Constant(0));
    } else if (type == String.class && sizes.size() == 1) {
      return new Syntax.Call(ScalarFunction.LEFT, value, sizes.get(0));
    }
    throw new InvalidQueryException(
        "Only a String has a length, and only a BigDecimal a precision and a scale");
  }

  private Syntax treat(JpqlParser.TreatContext treat) {
    return fields(
        text.read(treat, () -> new Syntax.Treat(value(treat.value()), name(treat.qualifiedName()))),
        treat.name());
  }

  Syntax joined(JpqlParser.JoinedContext joined) {
    if (joined.treat() != null) {
      return treat(joined.treat());
    }
    Syntax name = name(joined.qualifiedName());
    return joined.variable() == null
        ? name
        : fields(
            text.read(
                joined,
                () -> JpqlFunctions.call(joined.variable().getText(), false, false, List.of(name))),
            joined.name());
  }

  Syntax path(JpqlParser.PathContext path) {
    return fields(text.read(path, () -> new Syntax.Name(path.variable().getText())), path.name());
  }

  Syntax name(JpqlParser.QualifiedNameContext name) {
    List<JpqlParser.NameContext> parts = name.name();
    return fields(
        text.read(name, () -> new Syntax.Name(parts.get(0).getText())),
        parts.subList(1, parts.size()));
  }

  private Syntax fields(Syntax start, List<JpqlParser.NameContext> names) {
    Syntax path = start;
    for (JpqlParser.NameContext name : names) {
      Syntax field = new Syntax.Field(path, name.getText());
      path = text.read(name, () -> field);
    }
    return path;
  }

  Syntax parameter(JpqlParser.ParameterContext parameter) {
    return text.read(
        parameter,
        () -> {
          Token token = parameter.getStart();
          if (parameterStyle != Token.INVALID_TYPE && parameterStyle != token.getType()) {
            throw new InvalidQueryException("Named and positional parameters cannot be mixed");
          } else if (parameter.POSITIONAL_PARAMETER() != null
              && !token.getText().matches("\\?[1-9]\\d{0,8}")) {
            throw new InvalidQueryException("Number the parameters from ?1");
          }
          parameterStyle = token.getType();
          return new Syntax.Parameter(token.getText(), Object.class);
        });
  }
}
