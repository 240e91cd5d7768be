package dev.kindred.datastore.internal;

import dev.kindred.datastore.Maintenance;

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
}
