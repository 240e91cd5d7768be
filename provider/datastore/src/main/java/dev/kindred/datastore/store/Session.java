package dev.kindred.datastore.store;

import dev.kindred.Key;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.DuplicateKeyException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.LockException;
import dev.kindred.datastore.LockMode;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One transaction, for one thread at a time. Writes gather in a buffer that the session's own reads
 * see. Constraints apply to the final state, so the order of writes does not matter.
 *
 * <p>Conflicts are found by value. A {@code before} argument is the entity as the caller last read
 * or wrote it, in this session or an earlier one. If the stored entity differs, {@link #check} and
 * {@link #commit} throw {@link ConflictException}; if this session's own buffered entity differs,
 * the call throws it at once.
 *
 * <p>{@link #insert}, {@link #update}, {@link #move} and {@link #delete(Entity)} follow moves of
 * ancestors: those of this session, and committed ones for kinds with locators. They return the
 * entity under the key that it really has.
 */
public interface Session extends AutoCloseable {
  /**
   * How long a lock is waited for by default. It is finite, since a thread may be waiting for an
   * outer transaction of its own.
   */
  Duration LOCK_TIMEOUT = Duration.ofSeconds(30);

  /** Returns the entity with exactly this key, or null. */
  @Nullable Entity get(Key key);

  /** Returns one entity or null per key, from one committed state. */
  List<@Nullable Entity> get(List<Key> keys);

  /**
   * Returns the entity that a reference names, under its real key, or null. For a kind with
   * locators only the last element of the key counts; for any other kind this is {@link #get(Key)}.
   */
  @Nullable Entity locate(Key reference);

  /** Returns one entity or null per reference. */
  List<@Nullable Entity> locate(List<Key> references);

  /**
   * Opens a view for scans, which the caller must close. It stays usable after the session ends.
   */
  ReadView view();

  /**
   * Adds an entity. A taken key, or a taken id in a kind with locators, is a {@link
   * DuplicateKeyException}. An owner of counters is returned with a new {@link
   * CounterOwner#INCARNATION}.
   */
  Entity insert(Entity entity);

  /** Stores an entity under exactly its key, whatever is there. */
  void put(Entity entity);

  /** Replaces an entity with one that has the same key. */
  Entity update(Entity before, Entity after);

  /**
   * Replaces an entity with one that has the same last key element and another parent, or none. All
   * descendants and locators move with it. Counters and references are keyed by the flat key, so
   * they stay valid for kinds with locators.
   */
  Entity move(Entity before, Entity after);

  /** Removes an entity, with its locator and counters but not its descendants. */
  void delete(Entity before);

  /** Removes whatever has exactly this key. */
  void delete(Key key);

  /**
   * Runs reads that all see one committed state, under read-committed too. A lock that is taken
   * among them moves them on to the latest state.
   */
  <T extends @Nullable Object> T inOneState(Supplier<T> reads);

  /**
   * Counts an entity that an earlier session has read among this one's reads, for the isolations
   * that check them at commit.
   */
  void relyOn(Entity entity);

  /** Returns the counters, as this session sees and changes them. */
  Counters counters();

  /**
   * Throws what a commit would throw now about the writes since the last check, and applies
   * nothing.
   */
  void check();

  /**
   * Locks what some references name until the session ends, and returns its latest state, with a
   * null for no entity. Other sessions of this process wait; a change from any other process makes
   * the commit fail.
   *
   * @throws LockException if the wait runs out, or could never end
   * @throws ConflictException if this session reads a snapshot in which an entity differs
   */
  List<@Nullable Entity> lock(List<Key> references, LockMode mode, Duration timeout);

  /**
   * Throws what a commit would, and then holds back the other commits of this process until the
   * session ends.
   */
  void prepare(Duration lockTimeout);

  /**
   * Applies all writes atomically once no other session has them locked, and ends the session
   * whether it succeeds or not.
   */
  void commit(Duration lockTimeout);

  /** Commits, with the default wait for locks. */
  default void commit() {
    commit(LOCK_TIMEOUT);
  }

  /** Tells whether a commit has been applied, or has failed in a way that leaves that open. */
  boolean mayHaveCommitted();

  /** Drops all writes and ends the session. Does nothing if it has ended. */
  void rollback();

  @Override
  default void close() {
    rollback();
  }
}
