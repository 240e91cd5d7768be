package dev.kindred.plugin.description;

import org.jspecify.annotations.Nullable;

/**
 * What a collection, array or map has beyond its elements.
 *
 * @param key a map's keys
 * @param keyPath the field of the values that a map's keys are: empty for their id
 * @param indexed whether the order is stored
 * @param orderBy the order to load in
 * @param table the name of the join or collection table
 * @param arranged whether the mapping calls it a collection, rather than one value
 */
public record Plurality(
    @Nullable Content key,
    @Nullable String keyPath,
    @Nullable String keyColumn,
    boolean indexed,
    @Nullable String orderBy,
    @Nullable Class<?> comparator,
    @Nullable String table,
    boolean arranged) {}
