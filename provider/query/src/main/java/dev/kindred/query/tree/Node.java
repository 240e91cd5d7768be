package dev.kindred.query.tree;

import java.util.List;

/** A part of a query tree. Nodes are immutable, and print as they would be written in a query. */
public interface Node {
  /** Returns the nodes that this one is made of. */
  default List<? extends Node> children() {
    return List.of();
  }

  /** Tells whether this node has the same value for every row of one run. */
  default boolean isConstant() {
    return children().stream().allMatch(Node::isConstant);
  }
}
