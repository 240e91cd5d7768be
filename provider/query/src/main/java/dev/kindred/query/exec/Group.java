package dev.kindred.query.exec;

import static java.util.Objects.requireNonNull;

import dev.kindred.query.function.Aggregator;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Grouping;
import dev.kindred.query.tree.Grouping.Aggregate;
import dev.kindred.query.tree.Node;
import dev.kindred.query.tree.Row;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the first row of each group, with the group's aggregates in their variables. */
public final class Group extends Step {
  private static final int ACCUMULATOR_SIZE = 64;

  private final List<Expression> keys;
  private final List<Aggregate> aggregates;
  private final boolean onlyCounts;

  /** Groups the rows of a step. */
  public Group(Step input, Grouping grouping) {
    super(List.of(input));
    this.keys = grouping.keys();
    this.aggregates = grouping.aggregates();
    this.onlyCounts =
        keys.isEmpty() && aggregates.stream().allMatch(aggregate -> aggregate.argument() == null);
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    MemoryBudget.Share memory = run.share(this);
    Map<@Nullable Object, State> groups = new LinkedHashMap<>();
    RowStream input = openInput(run, outer, ALL_ROWS);
    if (keys.isEmpty()) {
      State all = new State(outer, memory);
      groups.put(null, all);
      for (Row row = outer; onlyCounts ? input.skip() : (row = input.next()) != null; ) {
        all.add(requireNonNull(row));
      }
    } else {
      for (Row row = input.next(); row != null; row = input.next()) {
        Object key = HashKeys.of(keys, row);
        State group = groups.get(key);
        if (group == null) {
          memory.add(
              2 * HashKeys.ENTRY_SIZE
                  + MemoryBudget.sizeOf(key)
                  + MemoryBudget.sizeOf(row)
                  + (long) ACCUMULATOR_SIZE * aggregates.size());
          group = new State(row, memory);
          groups.put(key, group);
        }
        group.add(row);
      }
    }
    Iterator<State> states = groups.values().iterator();
    RowStream results = () -> states.hasNext() ? states.next().result() : null;
    return results.thenRelease(memory);
  }

  @Override
  String operation() {
    return onlyCounts ? "Count" : "Group";
  }

  @Override
  String detail(Window window) {
    String functions =
        onlyCounts
            ? ""
            : Node.describe(aggregates.stream().map(each -> each.variable().name()).toList());
    return (functions + (keys.isEmpty() ? "" : " by " + Node.describe(keys))).strip();
  }

  private final class State {
    private final Row first;
    private final MemoryBudget.Share memory;
    private final Aggregator.Accumulator[] accumulators =
        new Aggregator.Accumulator[aggregates.size()];

    /** The values that distinct aggregates have met, each with the position of its aggregate. */
    private @Nullable Set<List<Object>> seen;

    State(Row first, MemoryBudget.Share memory) {
      this.first = first;
      this.memory = memory;
      Arrays.setAll(accumulators, i -> aggregates.get(i).function().start());
    }

    void add(Row row) {
      for (int i = 0; i < accumulators.length; i++) {
        Expression argument = aggregates.get(i).argument();
        Object value = argument == null ? row : argument.evaluate(row);
        if (value != null && (!aggregates.get(i).distinct() || isNew(i, value))) {
          accumulators[i].add(value);
        }
      }
    }

    private boolean isNew(int aggregate, Object value) {
      seen = seen == null ? new HashSet<>() : seen;
      boolean added = seen.add(List.of(aggregate, requireNonNull(HashKeys.of(value))));
      if (added) {
        memory.add(2 * HashKeys.ENTRY_SIZE + MemoryBudget.sizeOf(value));
      }
      return added;
    }

    Row result() {
      Row row = first;
      for (int i = 0; i < accumulators.length; i++) {
        row = row.with(aggregates.get(i).variable(), accumulators[i].result());
      }
      return row;
    }
  }
}
