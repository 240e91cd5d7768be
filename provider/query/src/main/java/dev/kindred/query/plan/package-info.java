/** Chooses the indexes and operators that answer a query. */
@NullMarked
package dev.kindred.query.plan;

import org.jspecify.annotations.NullMarked;
