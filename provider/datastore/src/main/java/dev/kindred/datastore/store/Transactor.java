package dev.kindred.datastore.store;

import dev.kindred.datastore.Isolation;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs work in a new transaction of one API.
 *
 * @param <M> what the work reads and writes through
 */
public interface Transactor<M> {
  /**
   * Runs the work once, and commits it unless it throws.
   *
   * @param isolation null for the API's default
   * @param applied to be told before anything is thrown, if a commit was or may have been applied
   */
  <T extends @Nullable Object> T once(
      @Nullable Isolation isolation, Function<M, T> work, Runnable applied);
}
