package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.Maintenance;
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
    Retries.run(
        () -> {
          try (Session session = session()) {
            writes.accept(session);
            session.commit();
            return true;
          }
        });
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
    return new NativeTransaction(store, namespace(), isolation);
  }

  @Override
  public <T extends @Nullable Object> T transaction(Function<Transaction, T> work) {
    return transaction(defaultIsolation(), work);
  }

  @Override
  public <T extends @Nullable Object> T transaction(
      Isolation isolation, Function<Transaction, T> work) {
    return Retries.run(
        () -> {
          try (Transaction transaction = begin(isolation)) {
            T result = work.apply(transaction);
            transaction.commit();
            return result;
          }
        });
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
