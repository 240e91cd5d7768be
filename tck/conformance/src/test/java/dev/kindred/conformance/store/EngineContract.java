package dev.kindred.conformance.store;

import dev.kindred.Key;
import dev.kindred.conformance.Stores;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.store.Catalog;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Session;
import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The base of the suites that every engine must pass. Each test gets a new store on each engine.
 */
@ParameterizedClass
@EnumSource(Stores.class)
abstract class EngineContract {
  static final Duration PATIENCE = Duration.ofMinutes(1);

  @Parameter Stores engine;

  String url;
  Store store;
  Datastore datastore;
  Catalog catalog;

  @BeforeEach
  void open() {
    url = engine.newUrl();
    store = Store.open(url, Settings.from(Map.of("kindred.durability", "os")));
    datastore = store.datastore();
    catalog = store.catalog();
  }

  @AfterEach
  void close() {
    store.close();
  }

  /** Returns an entity with a key in text form, and names and values in turn. */
  static Entity entity(String key, Object... properties) {
    return entity(Key.parse(key), properties);
  }

  static Entity entity(Key key, Object... properties) {
    Entity.Builder builder = Entity.builder(key);
    for (int i = 0; i < properties.length; i += 2) {
      builder.set((String) properties[i], properties[i + 1]);
    }
    return builder.build();
  }

  static Key key(String text) {
    return Key.parse(text);
  }

  Session begin() {
    return store.begin(Isolation.READ_COMMITTED);
  }

  void commit(Consumer<Session> work) {
    try (Session session = begin()) {
      work.accept(session);
      session.commit();
    }
  }

  void put(Entity... entities) {
    datastore.put(List.of(entities));
  }

  List<String> keys(Scan scan) {
    return keys(begin(), scan);
  }

  static List<String> keys(Session session, Scan scan) {
    List<String> keys = new ArrayList<>();
    try (ReadView view = session.view();
        Rows rows = view.scan(scan)) {
      while (rows.next()) {
        keys.add(rows.key().toString());
      }
    }
    return keys;
  }

  /** Runs a task on several threads that start together, and rethrows the first failure. */
  static void inParallel(int threads, IntConsumer task) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      CyclicBarrier start = new CyclicBarrier(threads);
      List<Callable<Object>> tasks = new ArrayList<>();
      for (int i = 0; i < threads; i++) {
        int thread = i;
        tasks.add(
            () -> {
              start.await();
              task.accept(thread);
              return thread;
            });
      }
      for (Future<Object> result : pool.invokeAll(tasks)) {
        result.get();
      }
    } catch (InterruptedException | ExecutionException e) {
      throw new AssertionError(e);
    } finally {
      pool.shutdown();
    }
  }
}
