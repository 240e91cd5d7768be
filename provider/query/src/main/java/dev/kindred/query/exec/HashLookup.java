package dev.kindred.query.exec;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.Entity;
import dev.kindred.query.tree.Condition.Comparison;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Node;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The right side of a hash join: the entities of its input whose values equal those of the outer
 * row. The table is only built for a second outer row, since one is answered as well by reading.
 */
public final class HashLookup extends Step {
  private final Variable variable;
  private final List<Comparison> equalities;
  private final List<Expression> ownValues;
  private final List<Expression> outerValues;
  private final List<Expression.Total> outerTotals;

  /**
   * Describes the lookup.
   *
   * @param input the entities of a variable, which use no other variable
   * @param equalities each between a value of that variable, on the left, and one of the outer row
   */
  public HashLookup(Step input, Variable variable, List<Comparison> equalities) {
    super(List.of(ReadTotals.before(equalities.stream().map(Comparison::left).toList(), input)));
    this.variable = variable;
    this.equalities = equalities;
    this.ownValues = equalities.stream().map(Comparison::left).toList();
    this.outerValues = equalities.stream().map(Comparison::right).toList();
    this.outerTotals = Expression.Total.in(outerValues);
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    for (Comparison equality : equalities) {
      if (equality.logic() == Logic.THREE_VALUED && equality.right().evaluate(outer) == null) {
        return RowStream.EMPTY;
      }
    }
    Object wanted = HashKeys.of(outerValues, outer);
    if (counts(run).starts++ == 0) {
      return openInput(run, outer, expectedRows)
          .filter(row -> Objects.equals(HashKeys.of(ownValues, row), wanted));
    }
    List<Entity> matches = run.once(this, () -> table(run, outer)).getOrDefault(wanted, List.of());
    return RowStream.of(outer, variable, matches)
        .filter(
            row -> {
              run.tick();
              return true;
            });
  }

  @Override
  boolean readsInBatches() {
    return true;
  }

  /** A batch tells at once that there is a second row. */
  @Override
  IntFunction<RowStream> rowsOfEach(Execution run, List<Row> outers, long expectedRows) {
    counts(run).starts += outers.size() - 1;
    if (!outerTotals.isEmpty()) {
      run.totals().readAhead(outerTotals, outers);
    }
    return super.rowsOfEach(run, outers, expectedRows);
  }

  private Map<@Nullable Object, List<Entity>> table(Execution run, Row outer) {
    MemoryBudget.Share memory = run.memory.share(this, null);
    Map<@Nullable Object, List<Entity>> table = new HashMap<>();
    RowStream rows = openInput(run, outer, ALL_ROWS);
    for (Row row = rows.next(); row != null; row = rows.next()) {
      Entity entity = requireNonNull(row.entity(variable));
      Object key = HashKeys.of(ownValues, row);
      memory.add(2 * HashKeys.ENTRY_SIZE + MemoryBudget.sizeOf(entity) + MemoryBudget.sizeOf(key));
      table.computeIfAbsent(key, first -> new ArrayList<>(1)).add(entity);
    }
    return table;
  }

  @Override
  String operation() {
    return "HashLookup";
  }

  @Override
  String detail(Window window) {
    return equalities.isEmpty() ? "of all" : Node.describe(equalities);
  }
}
