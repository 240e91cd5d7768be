package dev.kindred.query.plan;

import dev.kindred.query.tree.Bound;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.From;
import dev.kindred.query.tree.Node;
import dev.kindred.query.tree.Source;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * An order in which to read the sources of a FROM clause, with each condition as early as it can
 * be.
 */
final class JoinOrder {
  /** Further conditions on an entity say little, since they tend to agree. */
  private static final int MOST_COUNTED_FILTERS = 3;

  /**
   * One source in its turn.
   *
   * @param conditions those that can be tested once it is read
   * @param hints conditions that follow from later ones, by which it can be found
   * @param read how many rows it reads for each row before it
   */
  record Stage(Source source, List<Condition> conditions, List<Condition> hints, double read) {
    double rows() {
      return read
          / (1
              << Math.min(
                  Math.max(0, conditions.size() - (read < Estimates.ALL ? 1 : 0)),
                  MOST_COUNTED_FILTERS));
    }
  }

  private record Clause<N extends Node>(N node, BitSet variables) {
    Clause(N node) {
      this(node, node.variables());
    }
  }

  final From from;
  final List<Stage> stages = new ArrayList<>();
  private final Estimates estimates;
  private final List<Clause<Source>> sources;
  private final List<Clause<Condition>> conditions;
  private final List<Clause<Condition.AnyValue>> hints = new ArrayList<>();

  /** The slots of the variables that have not been read. */
  private final BitSet pending = new BitSet();

  JoinOrder(From from, Estimates estimates) {
    this.from = from;
    this.estimates = estimates;
    this.sources = new ArrayList<>(from.sources().stream().map(Clause::new).toList());
    this.conditions = new ArrayList<>(from.where().conjuncts().stream().map(Clause::new).toList());
    from.declared().forEach(variable -> pending.set(variable.slot()));
    conditions.forEach(clause -> addHint(clause.node));
  }

  /** A condition on one element of a list is met by some value of it, which an index can find. */
  private void addHint(Condition condition) {
    if (condition instanceof Condition.Comparison comparison) {
      for (Expression side : comparison.children()) {
        Condition.Comparison facing =
            side instanceof Expression.Item item && isInnerJoined(item.variable())
                ? Restriction.facing(comparison, item.list().variable())
                : null;
        if (facing != null
            && facing.left() instanceof Expression.Item item
            && (facing.operator().isEquality() || facing.operator().isRange())) {
          hints.add(
              new Clause<>(
                  new Condition.AnyValue(
                      item.list(), List.of(new Bound(facing.operator(), facing.right())))));
        }
      }
    }
  }

  private boolean isInnerJoined(Variable position) {
    return from.sources().stream()
        .anyMatch(
            source ->
                source instanceof Source.Elements elements && elements.variable().equals(position));
  }

  /** Returns the stages that could come next. */
  List<Stage> options() {
    return sources.stream()
        .filter(source -> !source.variables.intersects(pending))
        .map(source -> stage(source.node))
        .toList();
  }

  /** Reads a source first, and then always the one that leaves the fewest rows. */
  JoinOrder startingWith(Stage first) {
    for (Stage next = first;
        next != null;
        next = options().stream().min(Comparator.comparingDouble(Stage::rows)).orElse(null)) {
      Source source = next.source;
      stages.add(next);
      sources.removeIf(clause -> clause.node == source);
      source.declared().forEach(variable -> pending.clear(variable.slot()));
      conditions.removeIf(clause -> !clause.variables.intersects(pending));
    }
    return this;
  }

  /** Returns a guess at the rows that all stages read. */
  double cost() {
    double cost = 0;
    double rows = 1;
    for (Stage stage : stages) {
      cost += rows * stage.read;
      rows *= stage.rows();
    }
    return cost;
  }

  private Stage stage(Source source) {
    BitSet later = (BitSet) pending.clone();
    source.declared().forEach(variable -> later.clear(variable.slot()));
    List<Condition> ready =
        conditions.stream()
            .filter(clause -> !clause.variables.intersects(later))
            .map(Clause::node)
            .toList();
    if (!(source instanceof Source.Entities entities)) {
      boolean single = source instanceof Source.Optional optional && optional.single();
      boolean related = source instanceof Source.Optional || source instanceof Source.Elements;
      // Inner joins come before left ones, since they may drop rows.
      return new Stage(
          source, ready, List.of(), single ? 1.5 : related ? Estimates.RELATED + 1 : Estimates.ALL);
    }
    Variable variable = entities.variable();
    List<Condition> implied =
        hints.stream()
            .filter(
                hint ->
                    hint.node.property().variable().equals(variable)
                        && !hint.variables.intersects(later))
            .<Condition>map(Clause::node)
            .toList();
    return new Stage(
        source,
        ready,
        implied,
        Math.min(estimates.read(variable, ready), estimates.read(variable, implied)));
  }
}
