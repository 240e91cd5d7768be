package dev.kindred.engine.rocksdb;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.spi.EngineProvider;
import dev.kindred.datastore.store.Settings;
import dev.kindred.kv.KvEngine;
import java.nio.file.Path;
import java.util.Set;

/** Opens {@code kindred:file:} and {@code kindred:mem:} URLs. */
public final class RocksEngineProvider implements EngineProvider {
  private static final String FILE = "file";
  private static final long LARGEST_DEFAULT_CACHE = 512L << 20;

  /** For {@code ServiceLoader}. */
  public RocksEngineProvider() {}

  @Override
  public Set<String> schemes() {
    return Set.of(FILE, "mem");
  }

  @Override
  public String canonicalAddress(String scheme, String address) {
    if (address.isBlank()) {
      throw new ConfigurationException(
          "The URL names no store; use kindred:file:PATH or kindred:mem:NAME");
    }
    if (address.contains("?") || address.contains(";")) {
      throw new ConfigurationException(
          "A kindred:"
              + scheme
              + ": URL takes no options after ? or ;. Give them as kindred.* properties");
    }
    return scheme.equals(FILE) ? StoreDirectory.canonical(address).toString() : address;
  }

  @Override
  public Engine open(String scheme, String address, Settings settings) {
    Long configured = settings.cacheSize();
    long cacheSize =
        configured != null
            ? configured
            : Math.min(Runtime.getRuntime().maxMemory() / 6, LARGEST_DEFAULT_CACHE);
    StoreDirectory directory = scheme.equals(FILE) ? StoreDirectory.lock(Path.of(address)) : null;
    return KvEngine.open(new RocksStore(new RocksDatabase(directory, cacheSize / 2)), cacheSize);
  }
}
