package dev.kindred.query.jdoql;

import dev.kindred.query.jdoql.grammar.JdoqlLexer;
import dev.kindred.query.jdoql.grammar.JdoqlParser;
import dev.kindred.query.syntax.Places;
import dev.kindred.query.syntax.QueryText;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A parsed clause with the text that it came from. */
record Clause<T>(QueryText text, T tree) {
  /** Parses a clause that was given by itself, unless it is absent. */
  static <T> @Nullable Clause<T> parse(
      @Nullable String source, Places places, Function<JdoqlParser, T> rule) {
    if (source == null || source.isBlank()) {
      return null;
    }
    QueryText text = new QueryText(source, places);
    return new Clause<>(text, text.parse(JdoqlLexer::new, JdoqlParser::new, rule));
  }

  /** Returns a clause of an inline subquery, unless it is absent. */
  static <T> @Nullable Clause<T> of(QueryText text, @Nullable T tree) {
    return tree == null ? null : new Clause<>(text, tree);
  }
}
