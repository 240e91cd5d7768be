package dev.kindred.conformance.counters;

import dev.kindred.Key;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.spi.EngineProvider;
import dev.kindred.datastore.spi.IndexAdmin;
import dev.kindred.datastore.spi.Mutation;
import dev.kindred.datastore.spi.Precondition;
import dev.kindred.datastore.spi.Snapshot;
import dev.kindred.datastore.store.Settings;
import dev.kindred.engine.rocksdb.RocksEngineProvider;
import jakarta.persistence.PersistenceConfiguration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One engine under several stores that know nothing of each other, as processes share a server. */
public final class Cluster implements AfterEachCallback {
  private static final Map<String, Cluster> BY_ADDRESS = new ConcurrentHashMap<>();

  /** The batches of keys that have been read from the latest state. */
  final AtomicInteger reads = new AtomicInteger();

  /** Runs before each commit reaches the engine. */
  volatile Runnable beforeCommit = () -> {};

  /** Runs between a commit and its reply. */
  volatile Runnable afterCommit = () -> {};

  private final List<Datastore> opened = new ArrayList<>();
  private final Engine engine =
      new RocksEngineProvider().open("mem", "cluster", Settings.from(Map.of()));

  /** Returns the property that puts a unit in a new process. */
  Map<String, String> newUnit() {
    return Map.of(PersistenceConfiguration.JDBC_URL, newUrl());
  }

  /** Opens the native API in a new process. */
  Datastore newProcess() {
    Datastore datastore = Datastore.open(newUrl());
    opened.add(datastore);
    return datastore;
  }

  private String newUrl() {
    String address = UUID.randomUUID().toString();
    BY_ADDRESS.put(address, this);
    return "kindred:cluster:" + address;
  }

  @Override
  public void afterEach(ExtensionContext context) {
    opened.forEach(Datastore::close);
    BY_ADDRESS.values().removeIf(this::equals);
    engine.close();
  }

  /** Serves {@code kindred:cluster:ADDRESS}. */
  public static final class Engines implements EngineProvider {
    @Override
    public Set<String> schemes() {
      return Set.of("cluster");
    }

    @Override
    public String canonicalAddress(String scheme, String address) {
      return address;
    }

    @Override
    public Engine open(String scheme, String address, Settings settings) {
      return BY_ADDRESS.get(address).new Connection();
    }
  }

  private final class Connection implements Engine {
    @Override
    public Entity get(Key key) {
      reads.incrementAndGet();
      return engine.get(key);
    }

    @Override
    public List<Entity> get(List<Key> keys) {
      reads.incrementAndGet();
      return engine.get(keys);
    }

    @Override
    public Snapshot snapshot() {
      return engine.snapshot();
    }

    @Override
    public boolean commit(List<Precondition> preconditions, List<Mutation> mutations) {
      beforeCommit.run();
      boolean applied = engine.commit(preconditions, mutations);
      afterCommit.run();
      return applied;
    }

    @Override
    public void sync() {}

    @Override
    public IndexAdmin indexes() {
      return engine.indexes();
    }

    @Override
    public void close() {}
  }
}
