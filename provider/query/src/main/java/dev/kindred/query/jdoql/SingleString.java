package dev.kindred.query.jdoql;

import dev.kindred.query.jdoql.grammar.JdoqlLexer;
import dev.kindred.query.jdoql.grammar.JdoqlParser;
import dev.kindred.query.syntax.Places;
import dev.kindred.query.syntax.QueryText;
import org.jspecify.annotations.Nullable;

/** The clauses of a query that was written as one string. Those that it lacks are null. */
public record SingleString(
    boolean unique,
    @Nullable String result,
    @Nullable String into,
    @Nullable String from,
    @Nullable String filter,
    @Nullable String variables,
    @Nullable String parameters,
    @Nullable String imports,
    @Nullable String grouping,
    @Nullable String ordering,
    @Nullable String range) {
  /**
   * Splits a query.
   *
   * @throws InvalidQueryException at the first token that does not fit
   */
  public static SingleString parse(String text) {
    JdoqlParser.QueryContext query =
        new QueryText(text, new Places())
            .parse(JdoqlLexer::new, JdoqlParser::new, JdoqlParser::wholeQuery)
            .query();
    return new SingleString(
        query.UNIQUE() != null,
        QueryText.source(query.result()),
        QueryText.source(query.typeName()),
        QueryText.source(query.candidate()),
        QueryText.source(query.expression()),
        QueryText.source(query.variables()),
        QueryText.source(query.parameters()),
        QueryText.source(query.imports()),
        QueryText.source(query.grouping()),
        QueryText.source(query.ordering()),
        QueryText.source(query.range()));
  }
}
