/** Resolves names and checks types, for every query language over mapped classes. */
@NullMarked
package dev.kindred.query.bind;

import org.jspecify.annotations.NullMarked;
