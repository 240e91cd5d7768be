package dev.kindred.datastore.store;

import dev.kindred.Key;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Entity;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sharded counters of a {@link Session}. Each change says how many shards the counter should
 * have at least; the count never shrinks.
 *
 * <p>A commit throws {@link ConflictException} if a changed counter's owner is gone, and {@link
 * ConstraintViolationException} if a total would leave its range.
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
   * Says which owner the changes of a field's counter are meant for. The commit conflicts if that
   * one has been removed, even when another has taken its key.
   *
   * @param owner the entity as it was read, or as {@link Session#insert} returned it
   */
  void belongsTo(CounterId.Field id, Entity owner);

  /** Keeps the total within the range of an int, or else of a long, for all writers from now on. */
  void limit(CounterId id, boolean toInt);

  /**
   * Returns the total with this session's changes, or null if there is no such counter. Never
   * causes a conflict.
   */
  default @Nullable Long total(CounterId id) {
    return totals(List.of(id), Duration.ZERO).get(0);
  }

  /**
   * Returns one total or null per id.
   *
   * @param maxAge zero for exact totals. Otherwise they have all commits of this process, even
   *     those after the session's snapshot, and may lack those that others made within this time.
   */
  List<@Nullable Long> totals(List<CounterId> ids, Duration maxAge);

  /** Returns the committed value of each shard, or none if there is no such counter. */
  List<Long> shardValues(CounterId id);

  /**
   * Returns the entity that a reference names, without counting it as read: a later change of it
   * does not fail the commit.
   */
  @Nullable Entity owner(Key reference);
}
