package dev.kindred.query.jdoql;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that decides what a JDOQL query compiles to, as the application wrote it. The range is left
 * out, so that pages share plans.
 *
 * @param candidateClass the class that the query was given, or null if only {@code from} names it
 * @param from a class name, perhaps with an alias
 * @param amongCandidates whether the objects come from a collection, {@link Jdoql#CANDIDATES}
 * @param subqueries those that were added through the API, by the variable that stands for each
 */
public record JdoqlClauses(
    @Nullable Class<?> candidateClass,
    @Nullable String from,
    boolean subclasses,
    boolean amongCandidates,
    @Nullable String result,
    @Nullable String filter,
    @Nullable String variables,
    @Nullable String parameters,
    @Nullable String imports,
    @Nullable String grouping,
    @Nullable String ordering,
    Map<String, Added> subqueries) {
  /**
   * A subquery that was added through the API.
   *
   * @param candidates an expression of the outer query for the objects that it ranges over, or null
   * @param arguments expressions of the outer query, by the name or position of a parameter
   * @param first the start of its range
   * @param end the end of its range, or {@link Long#MAX_VALUE}
   */
  public record Added(
      JdoqlClauses clauses,
      @Nullable String candidates,
      Map<Object, String> arguments,
      long first,
      long end) {}
}
