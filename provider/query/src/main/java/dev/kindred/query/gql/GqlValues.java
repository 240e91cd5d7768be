package dev.kindred.query.gql;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.gql.grammar.GqlParser;
import dev.kindred.query.syntax.NumberLiterals;
import dev.kindred.query.syntax.QueryText;
import dev.kindred.query.syntax.Syntax;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;

/** Reads the literals and the bindings of one statement. */
final class GqlValues {
  private static final String ESCAPES = "\\0bnrtZ'\"`";
  private static final String ESCAPED = "\\\0\b\n\r\t\032'\"`";

  private static final Map<String, Function<String, Object>> TYPES =
      new TreeMap<>(
          Map.of(
              "BLOB", text -> Base64.getUrlDecoder().decode(text),
              "DATE", LocalDate::parse,
              "DATETIME", GqlValues::dateTime,
              "DECIMAL", NumberLiterals::decimal,
              "DURATION", Duration::parse,
              "TIME",
                  text ->
                      DateTimeFormatter.ISO_TIME.parseBest(text, OffsetTime::from, LocalTime::from),
              "TIMESTAMP", GqlValues::dateTime,
              "UUID", UUID::fromString));

  private final QueryText text;
  private final Set<String> parameters = new LinkedHashSet<>();
  private int unnumbered;
  private boolean numbered;

  GqlValues(QueryText text) {
    this.text = text;
  }

  List<String> parameters() {
    return List.copyOf(parameters);
  }

  Syntax parameter(Token token) {
    return text.read(
        token,
        () -> {
          String name = token.getText().substring(1);
          boolean isNumber = !name.isEmpty() && Character.isDigit(name.charAt(0));
          numbered |= isNumber;
          String label =
              name.isEmpty()
                  ? "?" + ++unnumbered
                  : isNumber ? "?" + Integer.parseInt(name) : ":" + name;
          if (numbered && unnumbered > 0 || label.equals("?0")) {
            throw new InvalidQueryException(
                "Number the positional bindings from 1, or else none of them");
          }
          parameters.add(label);
          return new Syntax.Parameter(label, Object.class);
        });
  }

  Syntax value(GqlParser.ValueContext tree) {
    return text.read(
        tree,
        () -> {
          if (tree instanceof GqlParser.BindingContext) {
            return parameter(tree.getStart());
          } else if (tree instanceof GqlParser.NumberContext) {
            return NumberLiterals.of(tree.getText().replaceFirst("^\\+", ""));
          } else if (tree instanceof GqlParser.PlainContext plain) {
            return new Syntax.Constant(
                plain.STRING() != null
                    ? unquoted(plain.getText())
                    : plain.NULL() != null ? null : plain.TRUE() != null);
          }
          return new Syntax.Constant(
              tree instanceof GqlParser.KeyContext key
                  ? key(key)
                  : typed((GqlParser.TypedContext) tree));
        });
  }

  private static Object typed(GqlParser.TypedContext literal) {
    String name = literal.IDENTIFIER().getText();
    Function<String, Object> type = TYPES.get(name.toUpperCase(Locale.ROOT));
    if (type == null) {
      throw GqlReader.notGql(name + " is not among the literals " + TYPES.keySet());
    }
    return type.apply(unquoted(literal.STRING().getText()));
  }

  private static Object dateTime(String written) {
    return DateTimeFormatter.ISO_DATE_TIME.parseBest(
        written.replace(' ', 'T'), Instant::from, LocalDateTime::from);
  }

  private static GqlStatement.KeyLiteral key(GqlParser.KeyContext literal) {
    if (literal.PROJECT() != null) {
      throw new InvalidQueryException("Kindred's keys have no project; remove PROJECT(...)");
    }
    Key path = null;
    for (GqlParser.StepContext step : literal.step()) {
      String kind = kind(step.kind());
      Key last =
          step.INTEGER() == null
              ? Key.of(kind, unquoted(step.STRING().getText()))
              : Key.of(kind, whole(step.getText().substring(step.kind().getText().length() + 1)));
      path = last.withParent(path);
    }
    return new GqlStatement.KeyLiteral(
        literal.namespace == null ? null : unquoted(literal.namespace.getText()),
        requireNonNull(path));
  }

  static String kind(GqlParser.KindContext kind) {
    return kind.children.stream()
        .map(part -> unquoted(part.getText()))
        .collect(Collectors.joining());
  }

  static long whole(String digits) {
    try {
      return Long.parseLong(digits);
    } catch (NumberFormatException tooLarge) {
      throw new InvalidQueryException("This number does not fit 64 bits");
    }
  }

  /** Returns a name or a string without its quotes. The escapes of % and _ stay, for LIKE. */
  static String unquoted(String written) {
    char quote = written.charAt(0);
    if ("'\"`".indexOf(quote) < 0) {
      return written;
    }
    StringBuilder plain = new StringBuilder();
    for (int i = 1; i < written.length() - 1; i++) {
      char next = written.charAt(i);
      if (next != '\\') {
        plain.append(next);
        i += next == quote ? 1 : 0;
        continue;
      }
      char escape = written.charAt(++i);
      if (escape == '%' || escape == '_') {
        plain.append(next).append(escape);
      } else if (ESCAPES.indexOf(escape) >= 0) {
        plain.append(ESCAPED.charAt(ESCAPES.indexOf(escape)));
      } else {
        throw new InvalidQueryException(
            "GQL has no escape \\" + escape + "; double a backslash, or bind the value");
      }
    }
    return plain.toString();
  }
}
