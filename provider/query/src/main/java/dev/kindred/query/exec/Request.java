package dev.kindred.query.exec;

import dev.kindred.datastore.store.Session;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where a run reads, and how much.
 *
 * @param timeout how long its scans may go on, or null for no limit
 */
public record Request(
    Session session, String namespace, Window window, @Nullable Duration timeout) {}
