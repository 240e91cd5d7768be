package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.LockMode;
import dev.kindred.datastore.Transaction;
import dev.kindred.datastore.store.Session;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A transaction of the native API. */
final class NativeTransaction extends NativeOperations implements Transaction {
  private final Session session;
  private final Map<NativeCounter.Life, Long> seenTotals = new HashMap<>();

  NativeTransaction(StoreHandle store, String namespace, Session session) {
    super(store, namespace);
    this.session = session;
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
  public void lock(List<Key> keys, LockMode mode, Duration timeout) {
    keys.forEach(this::checked);
    session.lock(keys, mode, timeout);
  }

  @Override
  Map<NativeCounter.Life, Long> seenTotals() {
    return seenTotals;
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
