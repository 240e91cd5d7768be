package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Statement;
import java.util.List;

/** A criteria object that a manager can make a query of. */
interface StatementNode {
  Statement statement(StatementWriter writer);

  /** Returns the class that each result is to have. */
  default Class<?> resultClass() {
    return Object.class;
  }

  /** Returns what is selected, with a tuple or an array taken apart. */
  default List<? extends SelectionNode<?>> items() {
    return List.of();
  }
}
