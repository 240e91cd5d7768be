/** The native API: entities under hierarchical keys, transactions, indexes and counters. */
@NullMarked
package dev.kindred.datastore;

import org.jspecify.annotations.NullMarked;
