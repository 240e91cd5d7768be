package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.Maintenance;
import dev.kindred.datastore.Retrying;
import dev.kindred.datastore.Transaction;
import dev.kindred.datastore.store.Session;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The native API on a handle, bound to a namespace. */
final class NativeDatastore extends NativeOperations implements Datastore {
  private final boolean ownsHandle;

  NativeDatastore(StoreHandle store, String namespace, boolean ownsHandle) {
    super(store, namespace);
    this.ownsHandle = ownsHandle;
  }

  @Override
  Session session() {
    return store.begin(Isolation.READ_COMMITTED);
  }

  @Override
  void write(Consumer<Session> writes) {
    new Retrying<Session>(this::alone).run(writes);
  }

  @Override
  public Datastore inNamespace(String namespace) {
    return new NativeDatastore(store, namespace, false);
  }

  @Override
  public Key allocateKey(String kind) {
    SystemKinds.refuse(kind);
    return Key.of(kind, store.nextId(kind, Long.MAX_VALUE)).inNamespace(namespace());
  }

  @Override
  public Transaction begin() {
    return begin(defaultIsolation());
  }

  @Override
  public Transaction begin(Isolation isolation) {
    return new NativeTransaction(store, namespace(), store.beginTracked(isolation));
  }

  @Override
  public Retrying<Transaction> retrying() {
    return new Retrying<>(this::once);
  }

  private <T extends @Nullable Object> T once(
      @Nullable Isolation isolation, Function<Transaction, T> work, Runnable applied) {
    Session session = store.beginTracked(isolation == null ? defaultIsolation() : isolation);
    return commitAfter(
        session, own -> work.apply(new NativeTransaction(store, namespace(), own)), applied);
  }

  private <T extends @Nullable Object> T alone(
      @Nullable Isolation unused, Function<Session, T> work, Runnable applied) {
    return commitAfter(store.beginTracked(Isolation.READ_COMMITTED), work, applied);
  }

  private static <T extends @Nullable Object> T commitAfter(
      Session session, Function<Session, T> work, Runnable applied) {
    try (session) {
      T result = work.apply(session);
      session.commit();
      return result;
    } finally {
      if (session.mayHaveCommitted()) {
        applied.run();
      }
    }
  }

  private Isolation defaultIsolation() {
    return store.settings().isolationOr(Isolation.SERIALIZABLE);
  }

  @Override
  public void declareIndex(Index index) {
    store.shared().engine.indexes().add(index, true);
  }

  @Override
  public List<Index> indexes(String kind) {
    return store.catalog().indexes(kind);
  }

  @Override
  public void awaitIndexes(Duration timeout) {
    store.shared().engine.indexes().awaitAll(timeout);
  }

  @Override
  public Maintenance maintenance() {
    return new NativeMaintenance(store);
  }

  @Override
  public void close() {
    if (ownsHandle) {
      store.close();
    }
  }
}
