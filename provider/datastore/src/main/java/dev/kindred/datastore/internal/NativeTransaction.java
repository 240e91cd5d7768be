package dev.kindred.datastore.internal;

import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.Transaction;
import dev.kindred.datastore.store.Session;
import java.util.function.Consumer;

/** A transaction of the native API. */
final class NativeTransaction extends NativeOperations implements Transaction {
  private final Session session;

  NativeTransaction(StoreHandle store, String namespace, Isolation isolation) {
    super(store, namespace);
    this.session = store.beginTracked(isolation);
  }

  @Override
  Session session() {
    return session;
  }

  @Override
  void write(Consumer<Session> writes) {
    writes.accept(session);
  }

  @Override
  public void commit() {
    session.commit();
  }

  @Override
  public void rollback() {
    session.rollback();
  }
}
