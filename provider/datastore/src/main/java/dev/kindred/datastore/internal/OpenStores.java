package dev.kindred.datastore.internal;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Maintenance;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.spi.EngineProvider;
import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Store;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The stores that this JVM has open, each shared by all its handles. */
public final class OpenStores {
  private static final Pattern URL = Pattern.compile("kindred:([a-z]+):(.*)", Pattern.DOTALL);
  private static final Map<String, String> ARTIFACTS =
      Map.of(
          "file",
          "kindred-engine-rocksdb",
          "mem",
          "kindred-engine-rocksdb",
          "gcp",
          "kindred-engine-gcp",
          "mongodb",
          "kindred-engine-mongodb");
  private static final String FORMS =
      "use kindred:file:PATH, kindred:mem:NAME, kindred:gcp:PROJECT or kindred:mongodb://HOSTS/DATABASE";

  private static final Map<String, Entry> OPEN = new HashMap<>();

  private static final Set<String> PREPARED = ConcurrentHashMap.newKeySet();

  private OpenStores() {}

  private static final class Entry {
    final SharedStore store;
    final @Nullable Long cacheSize;
    int handles;

    Entry(SharedStore store, @Nullable Long cacheSize) {
      this.store = store;
      this.cacheSize = cacheSize;
    }
  }

  /** Implements {@link Datastore#open}. */
  public static Datastore openDatastore(String url, Settings settings) {
    return new NativeDatastore(open(url, settings), settings.namespace(), true);
  }

  /** Implements {@link Maintenance#restore}. */
  public static Datastore restore(Path backup, String url, Settings settings) {
    return new NativeDatastore(
        open(url, settings, BackupFile.checked(backup)), settings.namespace(), true);
  }

  /** Implements {@link Store#prepare}. */
  public static void prepare(String url) {
    Matcher parts = URL.matcher(url.strip());
    if (parts.matches() && PREPARED.add(parts.group(1))) {
      // The task keeps a failure to itself, since opening the store meets it again.
      FutureTask<String> task =
          new FutureTask<>(
              () -> {
                provider(parts.group(1)).prepare();
                return url;
              });
      Thread thread = new Thread(task, "kindred-engine-loader");
      // A daemon could die with the JVM and leave a half-unpacked library behind.
      thread.setDaemon(false);
      thread.start();
    }
  }

  /** Implements {@link Store#open}. Errors never repeat the URL, which may hold credentials. */
  public static StoreHandle open(String url, Settings settings) {
    return open(url, settings, null);
  }

  private static synchronized StoreHandle open(
      String url, Settings settings, @Nullable BackupFile backup) {
    Matcher parts = URL.matcher(url.strip());
    if (!parts.matches()) {
      throw new ConfigurationException("The URL is not a Kindred URL; " + FORMS);
    }
    String scheme = parts.group(1);
    EngineProvider provider = provider(scheme);
    String address = provider.canonicalAddress(scheme, parts.group(2));
    String name = scheme + ":" + address;
    if (backup != null) {
      if (OPEN.containsKey(name)) {
        throw new ConfigurationException(
            "The store is open, and a restore overwrites nothing; name a new store");
      }
      Engine restored = backup.read(export -> provider.restore(scheme, address, settings, export));
      OPEN.put(name, new Entry(start(restored), settings.cacheSize()));
    }
    Entry entry =
        OPEN.computeIfAbsent(
            name,
            absent ->
                new Entry(start(provider.open(scheme, address, settings)), settings.cacheSize()));
    if (settings.cacheSize() != null && !settings.cacheSize().equals(entry.cacheSize)) {
      throw new ConfigurationException(
          "This JVM already has the store open with another kindred.cacheSize; give the same size everywhere");
    }
    entry.handles++;
    return new StoreHandle(entry.store, settings, () -> release(name, entry));
  }

  /** Puts a wrapper around the engine of a datastore, and returns what takes it off. */
  public static Runnable wrapEngine(Datastore datastore, UnaryOperator<Engine> wrapper) {
    if (!(datastore instanceof NativeDatastore own)) {
      throw new IllegalArgumentException(
          "The datastore is not Kindred's: " + datastore.getClass().getName());
    }
    return own.store.shared().wrapEngine(wrapper);
  }

  private static SharedStore start(Engine engine) {
    try {
      return new SharedStore(engine);
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
  }

  private static synchronized void release(String name, Entry entry) {
    if (--entry.handles == 0) {
      OPEN.remove(name);
      entry.store.close();
    }
  }

  private static EngineProvider provider(String scheme) {
    for (EngineProvider provider :
        ServiceLoader.load(EngineProvider.class, EngineProvider.class.getClassLoader())) {
      if (provider.schemes().contains(scheme)) {
        return provider;
      }
    }
    String artifact = ARTIFACTS.get(scheme);
    throw new ConfigurationException(
        artifact == null
            ? "There is no engine for kindred:" + scheme + ": URLs; " + FORMS
            : "kindred:"
                + scheme
                + ": URLs need an engine that is not on the class path; add the artifact dev.kindred:"
                + artifact);
  }
}
