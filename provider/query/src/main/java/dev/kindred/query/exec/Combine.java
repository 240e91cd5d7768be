package dev.kindred.query.exec;

import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.SetOperator;
import dev.kindred.query.tree.Source;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the union, the intersection or the difference of the results of two queries. */
public final class Combine extends Step {
  private final Source.Combined source;

  /** Takes the steps of the two queries. */
  public Combine(Step left, Step right, Source.Combined source) {
    super(List.of(left, right));
    this.source = source;
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    List<Expression> whole = List.of(new Expression.Whole(source.variable()));
    RowStream rows =
        source.operator() == SetOperator.UNION
            ? RowStream.inTurn(List.of(() -> results(0, run, outer), () -> results(1, run, outer)))
            : matched(run, outer, whole);
    return source.all() ? rows : Distinct.firstOfEach(rows, whole, false, run.share(this));
  }

  private RowStream matched(Execution run, Row outer, List<Expression> whole) {
    MemoryBudget.Share memory = run.share(this);
    Map<@Nullable Object, long[]> counts = new HashMap<>();
    RowStream right = results(1, run, outer);
    for (Row row = right.next(); row != null; row = right.next()) {
      counts
          .computeIfAbsent(
              HashKeys.of(whole, row),
              key -> {
                memory.add(2 * HashKeys.ENTRY_SIZE + MemoryBudget.sizeOf(key));
                return new long[1];
              })[0]++;
    }
    return results(0, run, outer)
        .filter(
            row -> {
              long[] remaining = counts.get(HashKeys.of(whole, row));
              boolean found = remaining != null && (!source.all() || remaining[0]-- > 0);
              return found == (source.operator() == SetOperator.INTERSECT);
            })
        .thenRelease(memory);
  }

  private RowStream results(int side, Execution run, Row outer) {
    List<Expression> columns = source.children().get(side).columns();
    RowStream rows = inputs.get(side).open(run, outer, ALL_ROWS);
    return () -> {
      Row row = rows.next();
      return row == null
          ? null
          : outer.with(source.variable(), Arrays.asList(Expression.evaluateAll(columns, row)));
    };
  }

  @Override
  String operation() {
    return "Combine";
  }

  @Override
  String detail(Window window) {
    return source.operator().name().toLowerCase(Locale.ROOT) + (source.all() ? " all" : "");
  }
}
