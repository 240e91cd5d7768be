package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.LockMode;
import dev.kindred.datastore.OutcomeUnknownException;
import dev.kindred.datastore.spi.EntityReader;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Session;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session that gathers its writes and hands them to the engine in one batch. */
final class BufferedSession implements Session {
  private final StoreHandle handle;
  private final SharedStore store;
  private final Isolation isolation;
  private final @Nullable ReadSet reads;
  private final WriteBuffer buffer = new WriteBuffer();
  private final AtomicReference<@Nullable PinnedSnapshot> pinned = new AtomicReference<>();
  private @Nullable KeyReader reader;
  private @Nullable CounterBuffer counters;
  private @Nullable Moves moves;

  /** Remembers the claims of the writes that have been checked. */
  private @Nullable CommitPlanner checker;

  // A transaction manager may roll back from another thread.
  private volatile @Nullable SessionLocks locks;
  private volatile boolean ended;
  private volatile boolean applied;

  /**
   * Whether reads go to one snapshot: always, or under read-committed during {@link #inOneState}.
   */
  private boolean pinning;

  BufferedSession(StoreHandle handle, Isolation isolation, boolean tracksReads) {
    this.handle = handle;
    this.store = handle.shared();
    this.isolation = isolation;
    this.pinning = isolation != Isolation.READ_COMMITTED;
    this.reads = tracksReads ? new ReadSet(isolation) : null;
  }

  @Override
  public @Nullable Entity get(Key key) {
    return reader().get(key);
  }

  @Override
  public List<@Nullable Entity> get(List<Key> keys) {
    return reader().get(keys);
  }

  @Override
  public @Nullable Entity locate(Key reference) {
    return reader().locate(reference);
  }

  @Override
  public List<@Nullable Entity> locate(List<Key> references) {
    return reader().locate(references);
  }

  @Override
  public ReadView view() {
    requireActive();
    PinnedSnapshot state = pinning ? pin().share() : new PinnedSnapshot(store.engine.snapshot());
    return new SessionView(state, buffer, store.schemas, reads, this::counterBuffer);
  }

  @Override
  public <T extends @Nullable Object> T inOneState(Supplier<T> work) {
    if (pinning) {
      return work.get();
    }
    pinning = true;
    try {
      return work.get();
    } finally {
      pinning = false;
      unpin();
    }
  }

  @Override
  public void relyOn(Entity entity) {
    if (reads != null
        && isolation != Isolation.READ_COMMITTED
        && buffer.get(entity.key()) == null) {
      committed();
      reads.readEarlier(entity);
    }
  }

  @Override
  public Entity insert(Entity entity) {
    Key key = moves().underCurrentParent(entity.key());
    Entity placed = store.schemas.rules(key.kind()).incarnate(entity.withKey(key));
    add(placed);
    return placed;
  }

  @Override
  public void put(Entity entity) {
    requireActive();
    handle.admit(entity.key());
    overwrite(entity.key(), entity);
  }

  @Override
  public Entity update(Entity before, Entity after) {
    Key key = moves().current(before.key());
    if (!after.key().equals(before.key()) && !after.key().equals(key)) {
      throw new IllegalArgumentException(
          "An update cannot turn " + before.key() + " into " + after.key() + "; move it");
    }
    Entity placed = after.withKey(key);
    replace(before.withKey(key), placed);
    return placed;
  }

  @Override
  public Entity move(Entity before, Entity after) {
    if (!before.key().flat().equals(after.key().flat())) {
      throw new IllegalArgumentException(
          "A move changes only the parent, so " + before.key() + " cannot become " + after.key());
    }
    Key from = moves().current(before.key());
    Entity placed = after.withKey(moves().underCurrentParent(after.key()));
    if (placed.key().equals(from)) {
      replace(before.withKey(from), placed);
      return placed;
    }
    Map<Entity, Entity> subtree = moves().subtree(before.withKey(from), placed);
    subtree.keySet().forEach(this::requireCurrent);
    subtree.values().forEach(entity -> requireFree(entity.key()));
    subtree.forEach(
        (old, moved) -> {
          replace(old, null).movedAway |= old.key().equals(from);
          add(moved);
          moves().record(old.key(), moved.key());
        });
    return placed;
  }

  @Override
  public void delete(Entity before) {
    Key key = moves().current(before.key());
    replace(before.withKey(key), null);
    dropCounters(key);
  }

  @Override
  public void delete(Key key) {
    requireActive();
    SystemKinds.refuse(key.kind());
    if (!store.schemas.rules(key.kind()).schema.counters().isEmpty() && wasThere(key)) {
      dropCounters(key);
    }
    overwrite(key, null);
  }

  private boolean wasThere(Key key) {
    return reads != null && reads.has(key) && buffer.get(key) == null
        ? reads.get(key) != null
        : get(key) != null;
  }

  private void add(Entity entity) {
    Key key = entity.key();
    requireFree(key);
    handle.admit(key);
    moves().forget(key);
    buffer.write(key, Write.Basis.NEW, null, entity);
  }

  private Write replace(Entity before, @Nullable Entity after) {
    SystemKinds.refuse(before.key().kind());
    requireCurrent(before);
    // The caller may have read the key again, but what it writes may rest on the first read.
    Key key = before.key();
    Entity basis =
        isolation == Isolation.READ_COMMITTED && reads != null && reads.has(key)
            ? reads.get(key)
            : before;
    return buffer.write(key, Write.Basis.READ, basis, after);
  }

  private void overwrite(Key key, @Nullable Entity after) {
    if (moves != null) {
      moves.forget(key);
    }
    if (reads != null && reads.has(key)) {
      buffer.write(key, Write.Basis.READ, reads.get(key), after);
    } else {
      buffer.write(key, Write.Basis.BLIND, null, after);
    }
  }

  private void requireFree(Key key) {
    if (buffer.live(key) != null) {
      throw CommitPlanner.DUPLICATE.at(key);
    }
  }

  private void requireCurrent(Entity before) {
    Write write = buffer.get(before.key());
    if (write != null && !before.equals(write.after)) {
      throw CommitPlan.CHANGED.at(before.key());
    }
  }

  private void dropCounters(Key key) {
    KindRules rules = store.schemas.rules(key.kind());
    for (String property : rules.schema.counters()) {
      counters().drop(CounterId.field(rules.identity(key), property));
    }
  }

  @Override
  public CounterBuffer counters() {
    requireActive();
    return counterBuffer();
  }

  private CounterBuffer counterBuffer() {
    if (counters == null) {
      counters = new CounterBuffer(store, buffer, this::committed);
    }
    return counters;
  }

  @Override
  public void check() {
    requireActive();
    List<CounterChange> changes = counters == null ? List.of() : counters.unchecked();
    if (buffer.unchecked().isEmpty() && changes.isEmpty()) {
      return;
    }
    if (checker == null) {
      checker = new CommitPlanner(store, buffer);
    }
    CommitPlanner planner = checker;
    store.verify(() -> planner.plan(buffer.unchecked(), changes, new CommitPlan()));
    buffer.markChecked();
    if (counters != null) {
      counters.markChecked();
    }
  }

  @Override
  public List<@Nullable Entity> lock(List<Key> references, LockMode mode, Duration timeout) {
    requireOpen();
    List<@Nullable Entity> latest = locks().lock(references, mode, timeout, buffer);
    if (isolation == Isolation.READ_COMMITTED) {
      unpin();
      return latest;
    }
    List<@Nullable Entity> seen = locate(references);
    for (int i = 0; i < seen.size(); i++) {
      if (!Objects.equals(seen.get(i), latest.get(i))) {
        throw CommitPlan.CHANGED.at(references.get(i));
      }
    }
    return latest;
  }

  @Override
  public void prepare(Duration lockTimeout) {
    requireActive();
    if (hasWrites()) {
      locks().lockAllCommits(buffer, lockTimeout);
      store.verify(this::planCommit);
    }
  }

  @Override
  public void commit(Duration lockTimeout) {
    requireActive();
    boolean writes = hasWrites();
    try {
      if (writes) {
        handle.indexUpFront(buffer.all());
        if (!store.locks.passBy(() -> store.commit(this::planCommit))) {
          locks().lockForCommit(buffer, lockTimeout);
          store.commit(this::planCommit);
        }
        applied = true;
      } else if (locks != null && isolation == Isolation.READ_COMMITTED) {
        store.verify(this::planCommit);
      }
    } catch (OutcomeUnknownException e) {
      applied = true;
      throw e;
    } finally {
      rollback();
    }
    // The locks are free by now, so that those who waited for them can share this sync.
    if (writes) {
      handle.syncIfAsked();
    }
  }

  @Override
  public boolean mayHaveCommitted() {
    return applied;
  }

  private boolean hasWrites() {
    return !buffer.isEmpty() || counters != null && !counters.all().isEmpty();
  }

  private SessionLocks locks() {
    SessionLocks own = locks;
    if (own == null) {
      own = new SessionLocks(store, handle.lockHolders);
      locks = own;
    }
    return own;
  }

  private CommitPlan planCommit() {
    CommitPlan plan = new CommitPlan();
    if (locks != null) {
      locks().plan(buffer, plan);
    }
    PinnedSnapshot state = pinned.get();
    if (reads != null && state != null && isolation != Isolation.READ_COMMITTED) {
      reads.plan(state.snapshot, buffer.keys(), plan);
    }
    return new CommitPlanner(store, buffer)
        .plan(buffer.all(), counters == null ? List.of() : counters.all(), plan);
  }

  @Override
  public void rollback() {
    ended = true;
    unpin();
    if (locks != null) {
      locks().release();
    }
  }

  private void requireOpen() {
    if (ended) {
      throw new IllegalStateException("The transaction has ended");
    }
    handle.shared();
  }

  private void requireActive() {
    requireOpen();
    if (isolation == Isolation.ENTITY_GROUP) {
      // A group counts as touched by a blind write too, so that needs a state to compare with.
      pin();
    }
  }

  private PinnedSnapshot pin() {
    PinnedSnapshot state = pinned.get();
    if (state == null) {
      state = new PinnedSnapshot(store.engine.snapshot());
      pinned.set(state);
    }
    return state;
  }

  private void unpin() {
    PinnedSnapshot state = pinned.getAndSet(null);
    if (state != null) {
      state.release();
    }
  }

  private EntityReader committed() {
    requireActive();
    return pinning ? pin().snapshot : store.engine;
  }

  private KeyReader reader() {
    EntityReader committed = committed();
    if (reader == null || !reader.readsFrom(committed)) {
      reader = new KeyReader(committed, buffer, store.schemas, reads);
    }
    return reader;
  }

  private Moves moves() {
    requireActive();
    if (moves == null) {
      moves = new Moves(this, buffer, store);
    }
    return moves;
  }
}
