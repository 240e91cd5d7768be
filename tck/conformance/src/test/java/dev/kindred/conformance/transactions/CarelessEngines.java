package dev.kindred.conformance.transactions;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.spi.EngineProvider;
import dev.kindred.datastore.spi.IndexAdmin;
import dev.kindred.datastore.spi.Mutation;
import dev.kindred.datastore.spi.Precondition;
import dev.kindred.datastore.spi.Snapshot;
import dev.kindred.datastore.store.Settings;
import dev.kindred.engine.rocksdb.RocksEngineProvider;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Serves {@code kindred:careless:NAME}: a store in memory that detects no conflict. */
public final class CarelessEngines implements EngineProvider {
  @Override
  public Set<String> schemes() {
    return Set.of("careless");
  }

  @Override
  public String canonicalAddress(String scheme, String address) {
    return address;
  }

  @Override
  public Engine open(String scheme, String address, Settings settings) {
    return new Careless(new RocksEngineProvider().open("mem", address, settings));
  }

  private record Careless(Engine engine) implements Engine {
    @Override
    public boolean commit(List<Precondition> preconditions, List<Mutation> mutations) {
      // A counter's shard is read during the commit, so only here can two adds meet.
      LockSupport.parkNanos(1_000_000);
      return overwrite(mutations);
    }

    private synchronized boolean overwrite(List<Mutation> mutations) {
      return engine.commit(
          List.of(),
          mutations.stream()
              .filter(Mutation::writes)
              .map(write -> new Mutation(write.key(), engine.get(write.key()), write.after()))
              .toList());
    }

    @Override
    public Entity get(Key key) {
      return engine.get(key);
    }

    @Override
    public List<Entity> get(List<Key> keys) {
      return engine.get(keys);
    }

    @Override
    public Snapshot snapshot() {
      return engine.snapshot();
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
  }
}
