package dev.kindred.query.jdoql;

import static java.util.Objects.requireNonNull;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.StaticFields;
import dev.kindred.query.function.Aggregator;
import dev.kindred.query.function.Casts;
import dev.kindred.query.function.ScalarFunction;
import dev.kindred.query.jdoql.grammar.JdoqlParser;
import dev.kindred.query.jdoql.grammar.JdoqlParser.ExpressionContext;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.result.Constructors;
import dev.kindred.query.syntax.NumberLiterals;
import dev.kindred.query.syntax.QueryText;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Operator;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads the expressions of one clause. */
final class JdoqlExpressions {
  /** A chain of operators nests to the left without any parentheses. */
  private static final int MOST_DEPTH = 256;

  private static final Map<String, Operator> COMPARISONS =
      Map.of(
          "==",
          Operator.EQUAL,
          "!=",
          Operator.NOT_EQUAL,
          "<",
          Operator.LESS_THAN,
          "<=",
          Operator.AT_MOST,
          ">",
          Operator.GREATER_THAN,
          ">=",
          Operator.AT_LEAST);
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
          ScalarFunction.MOD,
          "&",
          ScalarFunction.BITAND,
          "|",
          ScalarFunction.BITOR,
          "^",
          ScalarFunction.BITXOR);

  private final Frame frame;
  private final QueryText text;
  private int depth;

  JdoqlExpressions(Frame frame, QueryText text) {
    this.frame = frame;
    this.text = text;
  }

  /** Returns the operands of a chain of one operator, without recursion. */
  static List<ExpressionContext> operands(JdoqlParser.BinaryContext last) {
    Deque<ExpressionContext> operands = new ArrayDeque<>();
    ExpressionContext rest = last;
    for (;
        rest instanceof JdoqlParser.BinaryContext link && link.op.getType() == last.op.getType();
        rest = link.expression(0)) {
      operands.push(link.expression(1));
    }
    operands.push(rest);
    return List.copyOf(operands);
  }

  List<Statement.Item> items(List<JdoqlParser.ResultItemContext> items) {
    return items.stream()
        .map(
            item ->
                text.read(
                    item,
                    () ->
                        new Statement.Item(
                            value(item.expression()),
                            item.getChildCount() == 1 ? null : item.getStop().getText())))
        .toList();
  }

  Syntax value(ExpressionContext tree) {
    return read(tree, false);
  }

  /** Where a condition is needed, {@code &}, {@code |} and {@code ^} are logical operators. */
  Syntax condition(ExpressionContext tree) {
    return read(tree, true);
  }

  private Syntax read(ExpressionContext tree, boolean logical) {
    Token place =
        tree instanceof JdoqlParser.MemberContext member
            ? member.name().getStart()
            : tree.getStart();
    try {
      return text.read(
          place,
          () -> {
            if (++depth > MOST_DEPTH) {
              throw new InvalidQueryException(
                  "A query may nest " + MOST_DEPTH + " operators deep; use shorter chains of them");
            }
            return expression(tree, logical);
          });
    } finally {
      depth--;
    }
  }

  private Syntax expression(ExpressionContext tree, boolean logical) {
    if (tree instanceof JdoqlParser.OperandContext operand) {
      return primary(operand.primary(), logical);
    } else if (tree instanceof JdoqlParser.MemberContext member) {
      return member(member);
    } else if (tree instanceof JdoqlParser.UnaryContext unary) {
      return unary(unary);
    } else if (tree instanceof JdoqlParser.BinaryContext binary) {
      return binary(binary, logical);
    } else if (tree instanceof JdoqlParser.InstanceOfContext test) {
      return new Syntax.InstanceOf(
          value(test.expression()), new Syntax.Extent(type(test.typeName()), true));
    } else if (tree instanceof JdoqlParser.ConditionalContext choice) {
      return new Syntax.Case(
          List.of(
              new Syntax.When(
                  condition(choice.expression(0)), read(choice.expression(1), logical))),
          read(choice.expression(2), logical));
    }
    JdoqlParser.CastContext cast = (JdoqlParser.CastContext) tree;
    Class<?> type = Constructors.boxed(type(cast.typeName()));
    Syntax value = value(cast.expression());
    if (frame.whole.model.entity(type) != null) {
      return new Syntax.Treat(value, new Syntax.Extent(type, true));
    }
    return new Syntax.Cast(
        Casts.isWhole(type) ? new Syntax.Call(ScalarFunction.TRUNCATE, value) : value, type);
  }

  private Class<?> type(JdoqlParser.TypeNameContext name) {
    return text.read(name, () -> frame.whole.types.require(name.getText()));
  }

  private Syntax unary(JdoqlParser.UnaryContext unary) {
    String operator = unary.op.getText();
    if (operator.equals("-")
        && unary.expression().getStart() == unary.expression().getStop()
        && unary.expression().getStart().getType() == JdoqlParser.NUMBER) {
      return number("-" + unary.expression().getText());
    }
    return switch (operator) {
      case "!" -> new Syntax.Not(condition(unary.expression()));
      case "~" -> new Syntax.Call(ScalarFunction.BITNOT, value(unary.expression()));
      case "-" -> new Syntax.Call(ScalarFunction.NEGATE, value(unary.expression()));
      default ->
          new Syntax.Call(
              ScalarFunction.MULTIPLY, new Syntax.Constant(1), value(unary.expression()));
    };
  }

  private Syntax binary(JdoqlParser.BinaryContext binary, boolean logical) {
    String operator = binary.op.getText();
    if (operator.equals("&&")
        || operator.equals("||")
        || logical && (operator.equals("&") || operator.equals("|"))) {
      List<Syntax> parts = operands(binary).stream().map(this::condition).toList();
      return operator.startsWith("&") ? new Syntax.And(parts) : new Syntax.Or(parts);
    } else if (logical && operator.equals("^")) {
      return new Syntax.Compare(
          condition(binary.expression(0)), Operator.NOT_EQUAL, condition(binary.expression(1)));
    }
    Syntax left = value(binary.expression(0));
    Syntax right = value(binary.expression(1));
    Operator comparison = COMPARISONS.get(operator);
    return comparison != null
        ? new Syntax.Compare(left, comparison, right)
        : new Syntax.Call(requireNonNull(OPERATORS.get(operator)), left, right);
  }

  private Syntax primary(JdoqlParser.PrimaryContext primary, boolean logical) {
    if (primary instanceof JdoqlParser.LiteralContext literal) {
      return literal(literal.getStart());
    } else if (primary instanceof JdoqlParser.ParameterContext) {
      return frame.parameter(primary.getText().substring(1));
    } else if (primary instanceof JdoqlParser.SelfContext) {
      return frame.self();
    } else if (primary instanceof JdoqlParser.ParenthesizedContext inner) {
      return read(inner.expression(), logical);
    } else if (primary instanceof JdoqlParser.SubqueryContext subquery) {
      return new Syntax.Subquery(
          new JdoqlSelect(frame.whole.frame(frame)).inline(subquery.query(), text));
    } else if (primary instanceof JdoqlParser.ConstructionContext call) {
      return new Syntax.New(new Syntax.Constant(type(call.typeName())), items(call.resultItem()));
    } else if (primary instanceof JdoqlParser.AggregateContext call) {
      List<String> names = Stream.of(Aggregator.values()).map(Aggregator::toString).toList();
      int function = names.indexOf(call.identifier().getText().toLowerCase(Locale.ROOT));
      if (function < 0 || call.expression() == null && function != Aggregator.COUNT.ordinal()) {
        throw function < 0
            ? InvalidQueryException.unknown("aggregate", call.identifier().getText(), names)
            : new InvalidQueryException("Only count takes *");
      }

      return new Syntax.Aggregate(
          Aggregator.values()[function],
          call.DISTINCT() != null,
          call.expression() == null ? null : value(call.expression()));
    }
    Syntax named = frame.resolve(primary.getText());
    return named != null ? named : staticField(primary.getText());
  }

  private Syntax staticField(String name) {
    EntityType candidate = frame.candidate;
    if (candidate == null
        || Stream.of(candidate.javaClass().getFields())
            .noneMatch(
                field -> field.getName().equals(name) && Modifier.isStatic(field.getModifiers()))) {
      throw InvalidQueryException.unknown("field, parameter or variable", name, frame.names());
    }
    return new Syntax.Constant(StaticFields.read(candidate.javaClass(), name));
  }

  private static Syntax literal(Token token) {
    String written = token.getText();
    return switch (token.getType()) {
      case JdoqlParser.NUMBER -> number(written);
      case JdoqlParser.STRING -> {
        String text = unescaped(written.substring(1, written.length() - 1));
        yield new Syntax.Constant(
            written.startsWith("'") && text.length() == 1 ? (Object) text.charAt(0) : text);
      }
      default ->
          new Syntax.Constant(
              token.getType() == JdoqlParser.NULL ? null : token.getType() == JdoqlParser.TRUE);
    };
  }

  /**
   * An escape that Java lacks stays as it is, since patterns are often written with one backslash.
   */
  private static String unescaped(String written) {
    return Pattern.compile("\\\\(?:u([0-9a-fA-F]{4})|[btnfr\"'\\\\]|[0-3]?[0-7]{1,2})")
        .matcher(written)
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    escape.group(1) == null
                        ? escape.group().translateEscapes()
                        : Character.toString(Integer.parseInt(escape.group(1), 16))));
  }

  private static Syntax number(String written) {
    if (!written.matches("-?0([xX].*|[0-7]+[lL]?)")) {
      return NumberLiterals.of(written);
    }
    String digits = written.replaceFirst("[lL]$", "");
    return NumberLiterals.of(Long.decode(digits) + written.substring(digits.length()));
  }

  private Syntax member(JdoqlParser.MemberContext member) {
    String name = member.name().getText();
    Class<?> holder = classNamed(member.expression());
    if (member.arguments() == null) {
      return holder == null
          ? new Syntax.Field(value(member.expression()), name)
          : new Syntax.Constant(StaticFields.read(holder, name));
    }
    Syntax target = holder == null ? value(member.expression()) : null;
    List<Syntax> arguments = member.arguments().expression().stream().map(this::value).toList();
    return target == null
        ? JdoqlMethods.callStatic(requireNonNull(holder), name, arguments)
        : JdoqlMethods.call(target, name, arguments, frame.whole.frame(frame).alias);
  }

  /** Returns the class that an expression is the name of, or null. */
  private @Nullable Class<?> classNamed(ExpressionContext tree) {
    ExpressionContext start = tree;
    Deque<String> parts = new ArrayDeque<>();
    for (;
        start instanceof JdoqlParser.MemberContext member && member.arguments() == null;
        start = member.expression()) {
      parts.push(member.name().getText());
    }
    if (!(start instanceof JdoqlParser.OperandContext operand
            && operand.primary() instanceof JdoqlParser.NamedContext first)
        || frame.declares(first.getText())
        || frame.names().contains(first.getText())) {
      return null;
    }
    parts.push(first.getText());
    String name = String.join(".", parts);
    return frame.whole.types.find(name.equals("JDOHelper") ? "javax.jdo.JDOHelper" : name);
  }
}
