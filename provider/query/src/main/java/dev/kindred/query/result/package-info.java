/** Makes the Java values of a query's results from its columns. */
@NullMarked
package dev.kindred.query.result;

import org.jspecify.annotations.NullMarked;
