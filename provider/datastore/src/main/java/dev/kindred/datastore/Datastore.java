package dev.kindred.datastore;

import dev.kindred.Key;
import dev.kindred.datastore.internal.OpenStores;
import dev.kindred.datastore.store.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A store of entities. It is safe for many threads, and all who open one URL in a JVM share its
 * data.
 *
 * <p>Keys carry their namespace. A datastore that is bound to a namespace refuses keys of any
 * other.
 */
public interface Datastore extends DatastoreReader, DatastoreWriter, AutoCloseable {
  /** Opens the store at a URL such as {@code kindred:file:PATH} or {@code kindred:mem:NAME}. */
  static Datastore open(String url) {
    return open(url, Map.of());
  }

  /**
   * Opens a store with {@code kindred.*} properties.
   *
   * @throws ConfigurationException if the URL, a property or the directory is wrong
   * @throws UnavailableException if another process has the store open
   */
  static Datastore open(String url, Map<?, ?> properties) {
    return OpenStores.openDatastore(url, Settings.fromOnly(properties));
  }

  /** Returns a view bound to another namespace. Closing the view does nothing. */
  Datastore inNamespace(String namespace);

  /** Returns a root key whose id was never given out or stored for this kind. */
  Key allocateKey(String kind);

  /** Returns a child key whose id was never given out or stored for this kind. */
  default Key allocateKey(Key parent, String kind) {
    return allocateKey(kind).withParent(parent);
  }

  /** Begins a transaction with the {@code kindred.isolation} setting, by default serializable. */
  Transaction begin();

  /** Begins a transaction, which the caller must commit or close. */
  Transaction begin(Isolation isolation);

  /** Returns a runner of transactions, whose isolation and retries can be chosen. */
  Retrying<Transaction> retrying();

  /** Runs work in a transaction and commits it, with the default {@link #retrying retries}. */
  default <T extends @Nullable Object> T transaction(Function<Transaction, T> work) {
    return retrying().call(work);
  }

  /** Like {@link #transaction(Function)}, with the given isolation. */
  default <T extends @Nullable Object> T transaction(
      Isolation isolation, Function<Transaction, T> work) {
    return retrying().isolation(isolation).call(work);
  }

  /** Like {@link #transaction(Function)}, for work with no result. */
  default void runInTransaction(Consumer<Transaction> work) {
    retrying().run(work);
  }

  /** Starts to build an index in the background, unless it exists. */
  void declareIndex(Index index);

  /** Returns the indexes of a kind that are built. */
  List<Index> indexes(String kind);

  /**
   * Waits until no index is being built.
   *
   * @throws DatastoreTimeoutException if that takes longer than the timeout
   */
  void awaitIndexes(Duration timeout);

  /** Returns the operations on the whole store. */
  Maintenance maintenance();

  /** Releases this use of the store, which closes with its last user. */
  @Override
  void close();
}
