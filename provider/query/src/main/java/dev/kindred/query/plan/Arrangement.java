package dev.kindred.query.plan;

/** What a run needs of the order of its results, beyond the query's ORDER BY. */
public enum Arrangement {
  /** All results are streamed, so any order will do. */
  ANY,
  /** All results are gathered. Applications are used to finding them by id, which costs little. */
  BY_ID,
  /** A page is taken. It is the same under every plan, except from a join without ORDER BY. */
  PAGE,
  /** No two results tie, so that a cursor can resume them. */
  TOTAL
}
