package dev.kindred.datastore.internal;

import dev.kindred.datastore.Maintenance;
import dev.kindred.datastore.Verification;
import dev.kindred.datastore.spi.Snapshot;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Maintenance through one handle on a store. */
final class NativeMaintenance implements Maintenance {
  private final StoreHandle handle;

  NativeMaintenance(StoreHandle handle) {
    this.handle = handle;
  }

  @Override
  public void setReadOnly(boolean readOnly) {
    handle.shared().setReadOnly(readOnly);
  }

  @Override
  public boolean isReadOnly() {
    return handle.shared().isReadOnly();
  }

  @Override
  public Verification verify(Consumer<Verification.Problem> listener) {
    SharedStore store = handle.shared();
    return new Verifier(listener).verify(store.engine, store.schemas);
  }

  @Override
  public void backup(Path file) {
    try (Snapshot snapshot = handle.shared().engine.snapshot()) {
      new BackupFile(file).write(snapshot.storage());
    }
  }
}
