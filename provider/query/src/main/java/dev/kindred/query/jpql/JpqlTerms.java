package dev.kindred.query.jpql;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.Binder;
import dev.kindred.query.bind.Paths;
import dev.kindred.query.bind.Term;
import dev.kindred.query.jpql.grammar.JpqlParser;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** Binds the expressions of one statement. */
final class JpqlTerms {
  private static final String IN_JAVA = "work it out in Java, and pass the value as a parameter";

  private final JpqlText text;
  private final Binder binder;
  private final Term.Instance root;
  private int parameterStyle = Token.INVALID_TYPE;

  JpqlTerms(JpqlText text, Binder binder, Term.Instance root) {
    this.text = text;
    this.binder = binder;
    this.root = root;
  }

  Condition condition(JpqlParser.ExpressionContext expression) {
    return asCondition(expression, term(expression));
  }

  private Condition asCondition(ParserRuleContext part, Term term) {
    return text.binding(part, () -> binder.condition(term));
  }

  Term term(JpqlParser.ExpressionContext expression) {
    return joined(expression.conjunction(), this::conjunction, Condition::any);
  }

  private Term conjunction(JpqlParser.ConjunctionContext conjunction) {
    return joined(conjunction.negation(), this::negation, Condition::all);
  }

  private <P extends ParserRuleContext> Term joined(
      List<P> parts, Function<P, Term> bind, Function<List<Condition>, Condition> join) {
    if (parts.size() == 1) {
      return bind.apply(parts.get(0));
    }
    List<Condition> conditions = new ArrayList<>(parts.size());
    for (P part : parts) {
      conditions.add(asCondition(part, bind.apply(part)));
    }
    return new Term.Test(join.apply(conditions));
  }

  private Term negation(JpqlParser.NegationContext negation) {
    JpqlParser.PredicateContext predicate = negation.predicate();
    Term term = value(predicate.value());
    if (predicate.test() != null) {
      Term left = term;
      term = new Term.Test(text.binding(predicate, () -> test(left, predicate.test())));
    }
    int nots = negation.NOT().size();
    return nots == 0 ? term : new Term.Test(negated(nots % 2 == 1, asCondition(predicate, term)));
  }

  private static Condition negated(boolean negate, Condition condition) {
    return negate ? new Condition.Not(condition) : condition;
  }

  private Condition test(Term left, JpqlParser.TestContext test) {
    return negated(test.getToken(JpqlParser.NOT, 0) != null, affirmative(left, test));
  }

  private Condition affirmative(Term left, JpqlParser.TestContext test) {
    if (test instanceof JpqlParser.ComparisonContext comparison) {
      return binder.compare(left, operator(comparison.op.getText()), value(comparison.value()));
    } else if (test instanceof JpqlParser.BetweenContext between) {
      return Condition.all(
          List.of(
              binder.compare(left, Operator.AT_LEAST, value(between.value(0))),
              binder.compare(left, Operator.AT_MOST, value(between.value(1)))));
    } else if (test instanceof JpqlParser.InListContext in) {
      return binder.in(left, in.value().stream().map(this::value).toList());
    } else if (test instanceof JpqlParser.InParameterContext in) {
      return binder.in(left, List.of(parameter(in.parameter())));
    } else if (test instanceof JpqlParser.LikeContext like && like.ILIKE() == null) {
      Term pattern = value(like.value(0));
      return binder.like(left, pattern, like.ESCAPE() == null ? null : value(like.value(1)));
    } else if (test instanceof JpqlParser.MemberOfContext member) {
      return binder.memberOf(left, value(member.value()));
    } else if (test instanceof JpqlParser.IsContext is && is.NULL() != null) {
      if (left instanceof Term.Elements elements) {
        throw new InvalidQueryException(elements.text() + " is a collection, which is never null");
      }
      return binder.isNull(left);
    } else if (test instanceof JpqlParser.InSubqueryContext in) {
      throw subquery(in.subquery());
    } else if (test instanceof JpqlParser.LikeContext) {
      throw text.unsupported(test, "ILIKE", "keep a lower-case copy of the field, and use LIKE");
    }
    throw text.unsupported(test, "this form of IS", "use =, <>, IS NULL or MEMBER OF");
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

  private Term value(JpqlParser.ValueContext value) {
    JpqlParser.SumContext sum = value.sum(0);
    JpqlParser.ProductContext product = sum.product(0);
    refuseOperators(product.ops);
    refuseOperators(sum.ops);
    refuseOperators(value.ops);
    JpqlParser.FactorContext factor = product.factor(0);
    if (factor.primary() instanceof JpqlParser.LiteralValueContext written) {
      JpqlParser.LiteralContext literal = written.literal();
      if (literal.INTEGER() == null && literal.NUMBER() == null) {
        refuseOperators(factor.signs);
      }
      long minuses = factor.signs.stream().filter(sign -> sign.getText().equals("-")).count();
      return text.binding(
          literal, () -> new Term.Constant(JpqlLiterals.value(literal, minuses % 2 == 1)));
    }
    refuseOperators(factor.signs);
    return primary(factor.primary());
  }

  private void refuseOperators(List<Token> operators) {
    if (!operators.isEmpty()) {
      Token first = operators.get(0);
      throw text.at(
          first, InvalidQueryException.unsupported("the operator " + first.getText(), IN_JAVA));
    }
  }

  private Term primary(JpqlParser.PrimaryContext primary) {
    if (primary instanceof JpqlParser.PathValueContext path) {
      return path(path.path());
    } else if (primary instanceof JpqlParser.ParameterValueContext parameter) {
      return parameter(parameter.parameter());
    } else if (primary instanceof JpqlParser.ParenthesizedContext inner) {
      if (inner.expression().size() > 1) {
        throw text.unsupported(inner, "tuples", "compare the values one by one");
      }
      return term(inner.expression(0));
    } else if (primary instanceof JpqlParser.SubqueryValueContext subquery) {
      throw subquery(subquery);
    } else if (primary instanceof JpqlParser.FunctionContext function) {
      return text.binding(function, () -> function(function));
    }
    throw text.unsupported(primary, primary.getStart().getText().toUpperCase(Locale.ROOT), IN_JAVA);
  }

  private InvalidQueryException subquery(ParserRuleContext subquery) {
    return text.unsupported(subquery, "subqueries", "run it first, and pass its results to IN");
  }

  private Term function(JpqlParser.FunctionContext call) {
    String name = call.functionName().getText().toUpperCase(Locale.ROOT);
    if (!Set.of("ID", "VERSION", "OBJECT").contains(name)) {
      throw text.unsupported(
          call, name.equals("COUNT") ? "COUNT in this place" : "the function " + name, IN_JAVA);
    } else if (call.expression().size() == 1
        && call.DISTINCT() == null
        && term(call.expression(0)) instanceof Term.Instance entity) {
      Term.Path result =
          switch (name) {
            case "ID" -> Paths.id(entity, call.getText());
            case "VERSION" -> Paths.version(entity, call.getText());
            default -> entity;
          };
      return steps(result, call.name());
    }
    throw new InvalidQueryException(name + " takes one entity");
  }

  /** A path starts with the variable, whose case does not matter, or with one of its fields. */
  private Term path(JpqlParser.PathContext path) {
    String first = path.variable().getText();
    if (first.equalsIgnoreCase(root.text())) {
      return steps(root, path.name());
    } else if (root.type().attributes().containsKey(first)) {
      return steps(text.binding(path, () -> Paths.step(root, first)), path.name());
    }
    List<String> known = new ArrayList<>(List.of(root.text()));
    known.addAll(root.type().attributes().keySet());
    InvalidQueryException unknown =
        InvalidQueryException.unknown("variable or field", first, known);
    return new Term.Name(path.getText(), text.at(path.getStart(), unknown));
  }

  private Term steps(Term.Path start, List<JpqlParser.NameContext> names) {
    Term.Path path = start;
    for (JpqlParser.NameContext name : names) {
      Term.Path from = path;
      path = text.binding(name, () -> Paths.step(from, name.getText()));
    }
    return path;
  }

  Term parameter(JpqlParser.ParameterContext parameter) {
    Token token = parameter.getStart();
    if (parameterStyle != Token.INVALID_TYPE && parameterStyle != token.getType()) {
      throw text.at(
          token, new InvalidQueryException("Named and positional parameters cannot be mixed"));
    }
    parameterStyle = token.getType();
    String label = token.getText();
    if (parameter.POSITIONAL_PARAMETER() != null && !label.matches("\\?[1-9]\\d{0,8}")) {
      throw text.at(token, new InvalidQueryException("Number the parameters from ?1"));
    }
    return binder.parameter(label);
  }
}
