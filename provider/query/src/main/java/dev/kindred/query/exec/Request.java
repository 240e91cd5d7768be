package dev.kindred.query.exec;

import dev.kindred.datastore.store.Session;
import dev.kindred.datastore.store.Settings;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a run reads, and how much.
 *
 * @param timeout how long it may go on, or null for no limit
 * @param cancelled tells whether it is to stop; it is asked often
 */
public record Request(
    Session session,
    Settings settings,
    String namespace,
    Window window,
    @Nullable Duration timeout,
    BooleanSupplier cancelled) {
  /** What a run that nobody can cancel is asked. */
  public static final BooleanSupplier NEVER_CANCELLED = () -> false;
}
