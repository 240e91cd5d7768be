/** Prepares queries and runs them, whatever language they were written in. */
@NullMarked
package dev.kindred.query;

import org.jspecify.annotations.NullMarked;
