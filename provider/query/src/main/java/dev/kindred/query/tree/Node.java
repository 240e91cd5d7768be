package dev.kindred.query.tree;

import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** A part of a query tree. Nodes are immutable, and print as they would be written in a query. */
public interface Node {
  /** Returns the nodes that this one is made of. */
  default List<? extends Node> children() {
    return List.of();
  }

  /** Tells whether this node has the same value for every row of one run, and reads no store. */
  default boolean isConstant() {
    return children().stream().allMatch(Node::isConstant);
  }

  /** Adds the slots of the variables that this node reads and does not declare itself. */
  default void addVariables(BitSet slots) {
    children().forEach(child -> child.addVariables(slots));
  }

  /** Returns the slots of the variables that this node reads and does not declare itself. */
  default BitSet variables() {
    BitSet slots = new BitSet();
    addVariables(slots);
    return slots;
  }

  /** Tells whether this node reads a variable. */
  default boolean uses(Variable variable) {
    return variables().get(variable.slot());
  }

  /** Returns the slots of the variables that any of some nodes reads. */
  static BitSet variablesOf(Collection<? extends Node> nodes) {
    BitSet slots = new BitSet();
    nodes.forEach(node -> node.addVariables(slots));
    return slots;
  }

  /** Prints some nodes with commas between them. */
  static String describe(Collection<?> nodes) {
    return nodes.stream().map(Object::toString).collect(Collectors.joining(", "));
  }
}
