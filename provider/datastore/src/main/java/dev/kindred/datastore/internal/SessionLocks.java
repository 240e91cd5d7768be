package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.LockMode;
import java.lang.ref.Cleaner;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The locks of one session. They are freed when it ends or becomes unreachable. The table binds
 * only this process, so the commit also checks that each locked entity is as it was.
 */
final class SessionLocks {
  /** Every commit shares this key, so whoever has it alone holds all others back. */
  static final Key ALL_COMMITS = Key.of("__commits__", 1);

  private static final Cleaner CLEANER = Cleaner.create();

  private final SharedStore store;
  private final LockTable.Holder holder;
  private final Map<Key, @Nullable Entity> locked = new HashMap<>();
  private final Cleaner.Cleanable release;

  SessionLocks(SharedStore store, Set<LockTable.Holder> ofHandle) {
    LockTable.Holder own = new LockTable.Holder();
    ofHandle.add(own);
    this.store = store;
    this.holder = own;
    this.release =
        CLEANER.register(
            this,
            () -> {
              store.locks.release(own);
              ofHandle.remove(own);
            });
  }

  /** Waits for locks, and returns the latest state with the session's writes laid over it. */
  List<@Nullable Entity> lock(
      List<Key> references, LockMode mode, Duration timeout, WriteBuffer buffer) {
    store.locks.acquire(
        holder,
        identities(references.stream()),
        mode == LockMode.SHARED ? LockTable.Mode.SHARED : LockTable.Mode.EXCLUSIVE,
        timeout);
    List<@Nullable Entity> latest =
        new KeyReader(store.engine, buffer, store.schemas, null).locate(references);
    for (int i = 0; i < latest.size(); i++) {
      Entity entity = latest.get(i);
      Key key = entity == null ? references.get(i) : entity.key();
      if (buffer.get(key) == null && !locked.containsKey(key)) {
        locked.put(key, entity);
      }
    }
    return latest;
  }

  /** Waits until no other session has a lock on what a commit changes. */
  void lockForCommit(WriteBuffer buffer, Duration timeout) {
    Stream<Key> changed =
        buffer.all().stream()
            .filter(write -> write.after == null || !write.after.equals(write.before))
            .map(write -> write.key);
    store.locks.acquire(
        holder,
        identities(Stream.concat(changed, Stream.of(ALL_COMMITS))),
        LockTable.Mode.COMMIT,
        timeout);
  }

  /** Holds back all other commits, once no lock is in the way of this one. */
  void lockAllCommits(WriteBuffer buffer, Duration timeout) {
    store.locks.acquire(holder, identities(buffer.keys().stream()), LockTable.Mode.COMMIT, timeout);
    store.locks.acquire(holder, Set.of(ALL_COMMITS), LockTable.Mode.EXCLUSIVE, timeout);
  }

  void plan(WriteBuffer buffer, CommitPlan plan) {
    locked.forEach(
        (key, entity) -> {
          Write write = buffer.get(key);
          if (write == null || !Objects.equals(write.before, entity)) {
            plan.mutate(key, entity, entity, CommitPlan.CHANGED);
          }
        });
  }

  void release() {
    release.clean();
  }

  private Set<Key> identities(Stream<Key> keys) {
    return keys.map(key -> store.schemas.rules(key.kind()).identity(key))
        .collect(Collectors.toSet());
  }
}
