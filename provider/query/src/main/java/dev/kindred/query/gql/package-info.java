/** Reads GQL, the native query language. */
@NullMarked
package dev.kindred.query.gql;

import org.jspecify.annotations.NullMarked;
