package dev.kindred.datastore.internal;

import dev.kindred.datastore.spi.Snapshot;
import java.lang.ref.Cleaner;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A snapshot shared by a session and its views. It is released by the last of them, or once
 * unreachable.
 */
final class PinnedSnapshot {
  private static final Cleaner CLEANER = Cleaner.create();

  final Snapshot snapshot;
  private final Cleaner.Cleanable cleanable;
  private final AtomicInteger users = new AtomicInteger(1);

  PinnedSnapshot(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.cleanable = CLEANER.register(this, snapshot::close);
  }

  PinnedSnapshot share() {
    users.incrementAndGet();
    return this;
  }

  void release() {
    if (users.decrementAndGet() == 0) {
      cleanable.clean();
    }
  }
}
