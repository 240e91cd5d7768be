package dev.kindred.query.tree;

import dev.kindred.query.function.Aggregator;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes one row of each group of rows with equal keys, and without keys one row of them all. */
public record Grouping(List<Expression> keys, List<Aggregate> aggregates, Condition having)
    implements Node {
  /** A function of a group, whose result goes into a variable. With no argument it counts rows. */
  public record Aggregate(
      Variable variable, Aggregator function, boolean distinct, @Nullable Expression argument) {}

  @Override
  public List<Node> children() {
    List<Node> nodes = new ArrayList<>(keys);
    aggregates.stream().map(Aggregate::argument).filter(Objects::nonNull).forEach(nodes::add);
    nodes.add(having);
    return nodes;
  }
}
