package dev.kindred.query.tree;

import org.jspecify.annotations.Nullable;

/**
 * A name for the entities that a query ranges over.
 *
 * @param slot the variable's place in a {@link Row}
 * @param kind their kind, or null for every kind
 */
public record Variable(int slot, @Nullable String kind) {}
