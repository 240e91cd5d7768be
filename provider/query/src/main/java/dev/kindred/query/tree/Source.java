package dev.kindred.query.tree;

import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What gives values to some variables. It may use those of other sources of its {@link From}. */
public sealed interface Source extends Node {
  /** Returns the variables that get values. */
  List<Variable> declared();

  /** Returns this source with each WHERE or ON clause in it replaced. */
  default Source mapConditions(UnaryOperator<Condition> rewrite) {
    return this;
  }

  /** Each entity of the variable's kind. */
  record Entities(Variable variable) implements Source {
    @Override
    public List<Variable> declared() {
      return List.of(variable);
    }
  }

  /** Each position in a list. */
  record Elements(Variable variable, Expression.Property list) implements Source {
    @Override
    public List<Variable> declared() {
      return List.of(variable);
    }

    @Override
    public List<Expression> children() {
      return List.of(list);
    }
  }

  /**
   * A left join: the rows of some sources, or if there are none, one row without their variables.
   *
   * @param single whether there is never more than one row
   */
  record Optional(From from, boolean single) implements Source {
    @Override
    public List<Variable> declared() {
      return from.declared();
    }

    @Override
    public List<From> children() {
      return List.of(from);
    }

    @Override
    public Source mapConditions(UnaryOperator<Condition> rewrite) {
      return new Optional(from.mapConditions(rewrite), single);
    }
  }

  /**
   * A right or a full join.
   *
   * @param matches the rows that join to one of the left side
   * @param right the entities of the right side, each of which is in at least one row
   */
  record Preserving(From left, From matches, From right, boolean full) implements Source {
    @Override
    public List<Variable> declared() {
      return Stream.concat(left.declared().stream(), matches.declared().stream()).toList();
    }

    @Override
    public List<From> children() {
      return List.of(left, matches, right);
    }

    @Override
    public void addVariables(BitSet slots) {
      BitSet used = Node.variablesOf(children());
      declared().forEach(variable -> used.clear(variable.slot()));
      slots.or(used);
    }
  }

  /** The results of two queries, combined. The variable holds each as a list of its columns. */
  record Combined(Variable variable, SetOperator operator, boolean all, Select left, Select right)
      implements Source {
    @Override
    public List<Variable> declared() {
      return List.of(variable);
    }

    @Override
    public List<Select> children() {
      return List.of(left, right);
    }

    @Override
    public Source mapConditions(UnaryOperator<Condition> rewrite) {
      return new Combined(
          variable, operator, all, left.mapConditions(rewrite), right.mapConditions(rewrite));
    }
  }
}
