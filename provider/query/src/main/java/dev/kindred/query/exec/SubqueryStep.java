package dev.kindred.query.exec;

import dev.kindred.datastore.QueryFailedException;
import dev.kindred.datastore.Values;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Subquery;
import dev.kindred.query.tree.ValueSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a subquery into its value. */
final class SubqueryStep extends Step {
  private final Subquery subquery;
  private final @Nullable List<Expression> outerValues;

  SubqueryStep(Subquery subquery, Step input) {
    super(List.of(input));
    this.subquery = subquery;
    this.outerValues = KnownAnswers.inputsOf(subquery);
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    return openInput(run, outer, expectedRows);
  }

  @Nullable Object valueFor(Execution run, Row outer) {
    if (!subquery.isCorrelated()) {
      return run.once(this, () -> evaluate(run, outer));
    }
    Supplier<@Nullable Object> afresh = () -> run.scoped(() -> evaluate(run, outer));
    return outerValues == null
        ? afresh.get()
        : run.once(this, KnownAnswers::new).get(outerValues, outer, afresh);
  }

  private @Nullable Object evaluate(Execution run, Row outer) {
    return switch (subquery.form()) {
      case EXISTS -> open(run, outer, 1).skip();
      case SCALAR -> only(open(run, outer, 2));
      case SET -> all(open(run, outer, ALL_ROWS), run);
    };
  }

  private @Nullable Object only(RowStream rows) {
    Row row = rows.next();
    if (row != null && rows.skip()) {
      throw new QueryFailedException(
          "The "
              + subquery
              + " has more than one result, where one value is needed. Use IN, an aggregate or a limit",
          null);
    }
    return row == null ? null : valueOf(row);
  }

  private ValueSet all(RowStream rows, Execution run) {
    MemoryBudget.Share memory =
        run.memory.share(this, subquery.isCorrelated() ? run.scope() : null);
    Set<@Nullable Object> values = new TreeSet<>(Values::compare);
    for (Row row = rows.next(); row != null; row = rows.next()) {
      Object value = valueOf(row);
      if (values.add(value)) {
        memory.add(HashKeys.ENTRY_SIZE + MemoryBudget.sizeOf(value));
      }
    }
    return new ValueSet(values);
  }

  private @Nullable Object valueOf(Row row) {
    return subquery.select().columns().get(0).evaluate(row);
  }

  @Override
  String operation() {
    return "Subquery";
  }

  @Override
  String detail(Window window) {
    return subquery.number() + (subquery.isCorrelated() ? ", for each row" : ", once");
  }
}
