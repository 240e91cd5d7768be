package dev.kindred.query.bind;

import org.jspecify.annotations.Nullable;

/** Works out a stored value from the Java values of a query's parameters. */
interface Input {
  @Nullable Object compute(@Nullable Object[] parameterValues);
}
