package dev.kindred.jdo.query;

import org.jspecify.annotations.Nullable;

/**
 * All that decides what a JDOQL query compiles to. The range is left out, so that pages share
 * plans.
 *
 * @param from the class with an alias, if the query has one
 */
record JdoqlClauses(
    @Nullable Class<?> candidateClass,
    @Nullable String from,
    @Nullable String result,
    boolean distinct,
    @Nullable String filter,
    @Nullable String ordering,
    @Nullable String parameters,
    @Nullable String imports) {}
