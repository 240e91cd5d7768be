package dev.kindred.datastore.store;

import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.ConstraintViolationException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sharded counters of a {@link Session}. Each change says how many shards the counter should
 * have at least; the count never shrinks.
 *
 * <p>A commit throws {@link ConflictException} if a changed counter's owner is gone, and {@link
 * ConstraintViolationException} if a total would overflow a long.
 */
public interface Counters {
  /** The most shards that a counter may have. */
  int MAX_SHARDS = 1024;

  /**
   * Makes the counter with this total, unless it exists at commit; then the stored total stays. So
   * several transactions may each seed a counter from a plain stored value, and then add to it.
   */
  void create(CounterId id, int shards, long initial);

  /**
   * Adds to the counter, making it if need be. This reads nothing and never conflicts with another
   * add.
   */
  void add(CounterId id, int shards, long delta);

  /**
   * Replaces the total. The commit conflicts unless the stored total is then what it would have to
   * be for {@link #total} to return {@code expectedTotal} now, counting an absent counter as 0.
   */
  void set(CounterId id, int shards, long expectedTotal, long value);

  /**
   * Returns the total with this session's changes, or null if there is no such counter. Never
   * causes a conflict.
   */
  @Nullable Long total(CounterId id);

  /** Returns one total or null per id. */
  List<@Nullable Long> totals(List<CounterId> ids);
}
