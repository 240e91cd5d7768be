/** Parses JPQL and binds it to the query tree. */
@NullMarked
package dev.kindred.query.jpql;

import org.jspecify.annotations.NullMarked;
