/** Answers the queries of the native API. */
@NullMarked
package dev.kindred.query.entities;

import org.jspecify.annotations.NullMarked;
