package dev.kindred.query.bind;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Select;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A query whose columns are still open, since their stored forms depend on what they are used for.
 *
 * @param results what it selects
 * @param aliases the alias of each result, or null
 * @param finish makes the query that has some columns
 */
record BoundSelect(
    List<Term> results, List<@Nullable String> aliases, Function<List<Expression>, Select> finish) {
  Term onlyResult() {
    if (results.size() != 1) {
      throw new InvalidQueryException("This subquery must select one value, not " + results.size());
    }
    return results.get(0);
  }

  Select withColumns(List<Expression> columns) {
    return finish.apply(List.copyOf(columns));
  }
}
