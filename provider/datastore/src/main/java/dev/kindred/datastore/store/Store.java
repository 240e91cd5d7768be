package dev.kindred.datastore.store;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.UnavailableException;
import dev.kindred.datastore.internal.OpenStores;

/**
 * A handle on a store, safe for many threads. Handles on one directory or memory name share the
 * store, which closes with the last of them. Settings belong to the handle.
 */
public interface Store extends AutoCloseable {
  /**
   * Opens a handle, and the store itself if this JVM does not have it open.
   *
   * @throws ConfigurationException if the URL or the directory is wrong
   * @throws UnavailableException if another process has the store open
   */
  static Store open(String url, Settings settings) {
    return OpenStores.open(url, settings);
  }

  /**
   * Starts to load the engine of a URL in the background, for a caller that has other work before
   * it opens the store. It changes no store, and leaves every error to {@link #open}.
   */
  static void prepare(String url) {
    OpenStores.prepare(url);
  }

  /** Returns this handle's settings. */
  Settings settings();

  /** Returns the catalog. */
  Catalog catalog();

  /** Begins a session. Under read-committed it holds no resource, and need not be ended. */
  Session begin(Isolation isolation);

  /**
   * Returns an id from 1 that was never given out or written for this kind, in any namespace.
   *
   * @throws ConstraintViolationException if the next id is above {@code maxValue}
   */
  long nextId(String kind, long maxValue);

  /** Makes the ids of a kind go on above a number, if they have not passed it yet. */
  void skipIds(String kind, long last);

  /** Returns the native API on this handle. Closing it does nothing. */
  Datastore datastore();

  /** Releases the handle. Later calls on it and its sessions throw IllegalStateException. */
  @Override
  void close();
}
