package dev.kindred.query.plan;

import dev.kindred.query.tree.Node;
import java.util.List;

/**
 * What the steps above a FROM clause want from it.
 *
 * @param order the order that would save a sort
 * @param uses the nodes that will be evaluated on the rows
 * @param repeatsCount false if rows that agree in what is used are as good as one
 * @param role how the clause is run
 */
record Wish(ResultOrder order, List<Node> uses, boolean repeatsCount, Role role) {
  /** How a FROM clause is run. */
  enum Role {
    /** Once, for the statement's results, of which all are taken. */
    RESULTS,
    /** Once, for a page of the statement's results, which may start at a cursor. */
    PAGE,
    /** Once, for another part of the statement. */
    ONCE,
    /** For each of many outer rows. */
    REPEATED;

    boolean isOutermost() {
      return this == RESULTS || this == PAGE;
    }
  }
}
