package dev.kindred.query.tree;

import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every combination of the rows of some sources that meets a condition. */
public record From(List<Source> sources, Condition where) implements Node {
  /** Returns the variables that get values. */
  public List<Variable> declared() {
    return sources.stream().flatMap(source -> source.declared().stream()).toList();
  }

  /** Returns the variable if the one source is a kind, and otherwise null. */
  public @Nullable Variable onlyKind() {
    return sources.size() == 1 && sources.get(0) instanceof Source.Entities only
        ? only.variable()
        : null;
  }

  /** Tells whether the rows are the results of a set operation. */
  public boolean isCombined() {
    return sources.stream().anyMatch(Source.Combined.class::isInstance);
  }

  /** Returns these rows with a further condition. */
  public From and(Condition condition) {
    return new From(sources, Condition.all(List.of(where, condition)));
  }

  From mapConditions(UnaryOperator<Condition> rewrite) {
    return new From(
        sources.stream().map(source -> source.mapConditions(rewrite)).toList(),
        rewrite.apply(where));
  }

  @Override
  public List<Node> children() {
    return Stream.<Node>concat(sources.stream(), Stream.of(where)).toList();
  }

  @Override
  public void addVariables(BitSet slots) {
    BitSet used = Node.variablesOf(children());
    declared().forEach(variable -> used.clear(variable.slot()));
    slots.or(used);
  }
}
