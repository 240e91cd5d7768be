package dev.kindred.datastore.testing;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.rows.RowSource;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.spi.IndexAdmin;
import dev.kindred.datastore.spi.Mutation;
import dev.kindred.datastore.spi.Precondition;
import dev.kindred.datastore.spi.Snapshot;
import dev.kindred.datastore.spi.Storage;
import dev.kindred.datastore.store.Scan;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An engine that asks an injector before each read, and before and after each commit. */
final class FaultyEngine implements Engine {
  private final Engine engine;
  private final FaultInjector faults;

  FaultyEngine(Engine engine, FaultInjector faults) {
    this.engine = engine;
    this.faults = faults;
  }

  @Override
  public @Nullable Entity get(Key key) {
    strike(Fault.Moment.READ, List.of(key));
    return engine.get(key);
  }

  @Override
  public List<@Nullable Entity> get(List<Key> keys) {
    strike(Fault.Moment.READ, keys);
    return engine.get(keys);
  }

  @Override
  public Snapshot snapshot() {
    return new FaultySnapshot(engine.snapshot());
  }

  @Override
  public boolean commit(List<Precondition> preconditions, List<Mutation> mutations) {
    List<Key> written = mutations.stream().filter(Mutation::writes).map(Mutation::key).toList();
    strike(Fault.Moment.BEFORE_COMMIT, written);
    boolean applied =
        engine.commit(preconditions.stream().map(FaultyEngine::unwrapped).toList(), mutations);
    if (applied) {
      strike(Fault.Moment.AFTER_COMMIT, written);
    }
    return applied;
  }

  @Override
  public void sync() {
    engine.sync();
  }

  @Override
  public IndexAdmin indexes() {
    return engine.indexes();
  }

  @Override
  public void close() {
    engine.close();
  }

  private void strike(Fault.Moment moment, List<Key> keys) {
    faults.strike(moment, keys.stream().<@Nullable String>map(Key::kind).toList(), keys);
  }

  /** An engine knows only its own snapshots. */
  private static Precondition unwrapped(Precondition precondition) {
    return precondition instanceof Precondition.Unchanged range
        ? new Precondition.Unchanged(unwrapped(range.since()), range.scan(), range.through())
        : precondition;
  }

  private static Snapshot unwrapped(Snapshot snapshot) {
    return snapshot instanceof FaultySnapshot faulty ? faulty.state : snapshot;
  }

  private final class FaultySnapshot implements Snapshot {
    private final Snapshot state;

    FaultySnapshot(Snapshot state) {
      this.state = state;
    }

    @Override
    public @Nullable Entity get(Key key) {
      strike(Fault.Moment.READ, List.of(key));
      return state.get(key);
    }

    @Override
    public List<@Nullable Entity> get(List<Key> keys) {
      strike(Fault.Moment.READ, keys);
      return state.get(keys);
    }

    @Override
    public List<@Nullable Entity> getFirst(List<Key> keys, long enoughBytes) {
      strike(Fault.Moment.READ, keys);
      return state.getFirst(keys, enoughBytes);
    }

    @Override
    public RowSource scan(Scan scan) {
      faults.strike(Fault.Moment.READ, Collections.singletonList(scan.kind()), List.of());
      return state.scan(scan);
    }

    /** Has nothing at hand, so that what the engine has cached does not decide what fails. */
    @Override
    public @Nullable Entity cached(Row row) {
      return null;
    }

    @Override
    public @Nullable String namespaceAfter(String namespace) {
      return state.namespaceAfter(namespace);
    }

    @Override
    public boolean sameStateAs(Snapshot other) {
      return state.sameStateAs(unwrapped(other));
    }

    @Override
    public Storage storage() {
      return state.storage();
    }

    @Override
    public void close() {
      state.close();
    }
  }
}
