package dev.kindred.query.tree;

/** How the results of two queries are combined. */
public enum SetOperator {
  UNION,
  INTERSECT,
  EXCEPT
}
