package dev.kindred.query.jpql;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.jpql.grammar.JpqlParser;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the Java values of literals. */
final class JpqlLiterals {
  /** Reading a number takes time that grows with the square of its length. */
  private static final int LONGEST_NUMBER = 1_000;

  private JpqlLiterals() {}

  static @Nullable Object value(JpqlParser.LiteralContext literal, boolean negative) {
    String text = literal.getText();
    return switch (literal.getStart().getType()) {
      case JpqlParser.NULL -> null;
      case JpqlParser.TRUE -> true;
      case JpqlParser.FALSE -> false;
      case JpqlParser.STRING -> unquoted(text);
      case JpqlParser.QUOTED -> text.substring(1, text.length() - 1).translateEscapes();
      case JpqlParser.INTEGER, JpqlParser.NUMBER -> number(negative ? "-" + text : text);
      default -> time(literal.IDENTIFIER().getText(), unquoted(literal.STRING().getText()));
    };
  }

  private static String unquoted(String text) {
    return text.substring(1, text.length() - 1).replace("''", "'");
  }

  /** A number without a suffix is exact, so that 0.1 equals a decimal, a double and a float 0.1. */
  static Number number(String text) {
    if (text.length() > LONGEST_NUMBER) {
      throw new InvalidQueryException("A number may have at most " + LONGEST_NUMBER + " digits");
    }
    String lower = text.toLowerCase(Locale.ROOT);
    if (lower.endsWith("f")) {
      return Float.valueOf(text);
    } else if (lower.endsWith("d") && !lower.endsWith("bd")) {
      return Double.valueOf(text);
    }
    return new BigDecimal(lower.replaceFirst("(l|bi|bd)$", ""));
  }

  private static Object time(String type, String text) {
    return switch (type.toLowerCase(Locale.ROOT)) {
      case "d" -> LocalDate.parse(text);
      case "t" -> LocalTime.parse(text);
      case "ts" -> LocalDateTime.parse(text.replace(' ', 'T'));
      default -> throw InvalidQueryException.unknown("literal type", type, List.of("d", "t", "ts"));
    };
  }
}
