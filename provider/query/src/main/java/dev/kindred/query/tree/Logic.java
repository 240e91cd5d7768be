package dev.kindred.query.tree;

/** What a null does to a comparison. */
public enum Logic {
  /** A comparison with null is unknown, as in SQL and JPQL. */
  THREE_VALUED,
  /** Null equals null and differs from all else, and is neither less nor greater, as in JDOQL. */
  JAVA
}
