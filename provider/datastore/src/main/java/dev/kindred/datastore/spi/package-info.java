/**
 * What an engine implements: entities read in batches, scans, and commits of one batch of
 * preconditions and mutations. Buffers, constraints, counters and ids are built above it.
 */
@NullMarked
package dev.kindred.datastore.spi;

import org.jspecify.annotations.NullMarked;
