package dev.kindred.plugin.query;

import dev.kindred.plugin.mapping.value.ScalarTypes;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.MappedQuery;

/**
 * A query with the form of its results.
 *
 * @param asArrays whether each result is an array of the columns, rather than the one column
 */
public record ResultForm(MappedQuery query, boolean asArrays) {
  /**
   * Returns the form whose results are instances of a class.
   *
   * @throws InvalidQueryException if the query has no such form
   */
  public static ResultForm of(MappedQuery query, Class<?> resultClass) {
    ResultForm form =
        new ResultForm(query, query.columnTypes().size() > 1 || resultClass == Object[].class);
    if (!ScalarTypes.boxed(resultClass).isAssignableFrom(form.type())) {
      throw new InvalidQueryException(
          "The results are of type %s, not %s; ask for that type, and convert them in Java"
              .formatted(form.type().getTypeName(), resultClass.getTypeName()));
    }
    return form;
  }

  /** Returns the class of the results. */
  public Class<?> type() {
    return asArrays ? Object[].class : query.columnTypes().get(0);
  }
}
