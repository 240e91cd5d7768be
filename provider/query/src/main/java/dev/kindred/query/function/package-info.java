/** The functions of the query languages, on stored values. */
@NullMarked
package dev.kindred.query.function;

import org.jspecify.annotations.NullMarked;
