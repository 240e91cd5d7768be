package dev.kindred.query.tree;

import java.util.List;

/**
 * A query. The range of rows to return is no part of it, so that all pages share a plan.
 *
 * @param from the entities to consider
 * @param where which of them to keep
 * @param orderBy their order
 * @param columns the values of each result
 * @param distinct whether results with equal values are given once
 * @param count whether the one result is the number of the results that there would be otherwise
 */
public record Select(
    Variable from,
    Condition where,
    List<Ordering> orderBy,
    List<Expression> columns,
    boolean distinct,
    boolean count) {}
