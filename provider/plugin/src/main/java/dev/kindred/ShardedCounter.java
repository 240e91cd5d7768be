package dev.kindred;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Spreads a field over shard entities, so that many transactions can add to it without conflicts.
 *
 * <p>The field is a {@code long}, an {@code int}, one of their boxes, or a {@link Counter}. Raising
 * a numeric field is stored as a delta, and writes neither its owner nor the owner's version.
 * Lowering it may be a reset, so that conflicts with concurrent changes.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface ShardedCounter {
  /** Returns the least number of shards, from 1 to 1,024. A stored counter's count only grows. */
  int shards() default 20;

  /**
   * Returns for how long a total that was read may serve later reads, or 0 if each read is exact.
   * The changes of this process show at once; only those of other processes can be missed. Queries
   * always use exact totals.
   */
  int cacheSeconds() default 0;
}
