package dev.kindred.plugin.nucleus;

import java.util.Map;
import org.datanucleus.ExecutionContext;
import org.datanucleus.exceptions.NucleusUserException;
import org.datanucleus.store.connection.ConnectionManager;
import org.datanucleus.store.connection.ManagedConnection;
import org.datanucleus.transaction.Transaction;

/** Stands where DataNucleus expects pooled connections. Each manager has a session instead. */
final class NoConnections implements ConnectionManager {
  @Override
  @SuppressWarnings("rawtypes") // The overridden method takes a raw type.
  public ManagedConnection getConnection(ExecutionContext context, Map options) {
    throw refusal();
  }

  @Override
  public ManagedConnection getConnection(
      boolean primary, ExecutionContext context, Transaction transaction) {
    throw refusal();
  }

  @Override
  public ManagedConnection getConnection(int isolation) {
    throw refusal();
  }

  @Override
  public void disableConnectionCaching() {}

  @Override
  public void closeAllConnections(ExecutionContext context) {}

  @Override
  public void close() {}

  private static RuntimeException refusal() {
    return new NucleusUserException("Kindred has no connections. Use Kindred.datastore(factory).");
  }
}
