package dev.kindred.plugin.description;

/**
 * A named source of numbers, which several classes and the application may share.
 *
 * @param allocator its name among the store's allocators of ids, which no kind has
 * @param first its initial value
 */
public record Sequence(String allocator, long first) {}
