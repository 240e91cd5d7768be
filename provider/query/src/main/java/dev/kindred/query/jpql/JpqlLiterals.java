package dev.kindred.query.jpql;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.jpql.grammar.JpqlParser;
import dev.kindred.query.syntax.NumberLiterals;
import dev.kindred.query.syntax.Syntax;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the Java values of literals. */
final class JpqlLiterals {

  private JpqlLiterals() {}

  static Syntax of(JpqlParser.LiteralContext literal, boolean negative) {
    boolean isNumber = literal.INTEGER() != null || literal.NUMBER() != null;
    return isNumber
        ? number((negative ? "-" : "") + literal.getText())
        : new Syntax.Constant(value(literal));
  }

  private static @Nullable Object value(JpqlParser.LiteralContext literal) {
    String text = literal.getText();
    return switch (literal.getStart().getType()) {
      case JpqlParser.NULL -> null;
      case JpqlParser.TRUE -> true;
      case JpqlParser.FALSE -> false;
      case JpqlParser.STRING -> unquoted(text);
      case JpqlParser.QUOTED -> text.substring(1, text.length() - 1).translateEscapes();

      default -> time(literal.IDENTIFIER().getText(), unquoted(literal.STRING().getText()));
    };
  }

  static String unquoted(String text) {
    return text.substring(1, text.length() - 1).replace("''", "'");
  }

  static Syntax number(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    if (lower.endsWith("bd") || lower.endsWith("bi")) {
      BigDecimal exact = NumberLiterals.decimal(lower.substring(0, lower.length() - 2));
      return new Syntax.Constant(lower.endsWith("bd") ? exact : exact.toBigInteger());
    }
    return NumberLiterals.of(lower);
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
