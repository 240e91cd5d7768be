/** Sessions, constraints, counters, ids and the native API, written once for every engine. */
@NullMarked
package dev.kindred.datastore.internal;

import org.jspecify.annotations.NullMarked;
