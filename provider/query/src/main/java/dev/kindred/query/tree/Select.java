package dev.kindred.query.tree;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query. The range that a run asks for is no part of it, so that all pages share a plan.
 *
 * @param from the rows
 * @param grouping how they are grouped, or null
 * @param columns the values of each result
 * @param distinct whether results with equal values are given once
 * @param orderBy their order
 * @param identity values that tell any two of the rows apart, to break ties by
 * @param offset how many results to skip, or null
 * @param limit the most results to give, or null
 * @param distinctOn in how many of their first sort values the results must differ
 */
public record Select(
    From from,
    @Nullable Grouping grouping,
    List<Expression> columns,
    boolean distinct,
    List<Ordering> orderBy,
    List<Expression> identity,
    @Nullable Expression offset,
    @Nullable Expression limit,
    int distinctOn)
    implements Node {
  /** Makes a query whose results need not differ in their sort values. */
  public Select(
      From from,
      @Nullable Grouping grouping,
      List<Expression> columns,
      boolean distinct,
      List<Ordering> orderBy,
      List<Expression> identity,
      @Nullable Expression offset,
      @Nullable Expression limit) {
    this(from, grouping, columns, distinct, orderBy, identity, offset, limit, 0);
  }

  /** Makes the query for some values of each row, in any order. */
  public Select(From from, List<Expression> columns) {
    this(from, null, columns, false, List.of(), List.of(), null, null);
  }

  /** Tells whether the query leaves out rows by their place in its order. */
  public boolean isLimited() {
    return offset != null || limit != null || distinctOn > 0;
  }

  /** Returns this query with each WHERE or ON clause replaced, except in its subqueries. */
  public Select mapConditions(UnaryOperator<Condition> rewrite) {
    return new Select(
        from.mapConditions(rewrite),
        grouping,
        columns,
        distinct,
        orderBy,
        identity,
        offset,
        limit,
        distinctOn);
  }

  /** Returns the nodes that are evaluated on the rows. */
  public List<Node> uses() {
    List<Node> nodes = new ArrayList<>(columns);
    orderBy.forEach(ordering -> nodes.add(ordering.value()));
    if (grouping != null) {
      nodes.add(grouping);
    }
    return nodes;
  }

  @Override
  public List<Node> children() {
    return Stream.concat(Stream.of(from), uses().stream()).toList();
  }

  @Override
  public void addVariables(BitSet slots) {
    BitSet used = Node.variablesOf(children());
    from.declared().forEach(variable -> used.clear(variable.slot()));
    if (grouping != null) {
      grouping.aggregates().forEach(aggregate -> used.clear(aggregate.variable().slot()));
    }
    slots.or(used);
  }
}
