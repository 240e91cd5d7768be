package dev.kindred.engine.rocksdb;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.spi.EngineProvider;
import dev.kindred.datastore.store.Settings;
import dev.kindred.kv.KvEngine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;

/** Opens {@code kindred:file:} and {@code kindred:mem:} URLs. */
public final class RocksEngineProvider implements EngineProvider {
  private static final String FILE = "file";
  private static final long LARGEST_DEFAULT_CACHE = 768L << 20;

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
  public void prepare() throws IOException {
    NativeLibrary.load();
  }

  @Override
  public Engine open(String scheme, String address, Settings settings) {
    return KvEngine.open(store(scheme, address, settings), heapCacheSize(settings));
  }

  @Override
  public Engine restore(String scheme, String address, Settings settings, InputStream export)
      throws IOException {
    return KvEngine.restore(store(scheme, address, settings), heapCacheSize(settings), export);
  }

  private static RocksStore store(String scheme, String address, Settings settings) {
    long blockCacheBytes = cacheSize(settings) - heapCacheSize(settings);
    return scheme.equals(FILE)
        ? RocksStore.in(Path.of(address), blockCacheBytes)
        : RocksStore.inMemory(blockCacheBytes);
  }

  /** The rest is RocksDB's block cache. */
  private static long heapCacheSize(Settings settings) {
    return cacheSize(settings) / 3 * 2;
  }

  private static long cacheSize(Settings settings) {
    return Objects.requireNonNullElse(
        settings.cacheSize(),
        Math.min(Runtime.getRuntime().maxMemory() / 4, LARGEST_DEFAULT_CACHE));
  }
}
