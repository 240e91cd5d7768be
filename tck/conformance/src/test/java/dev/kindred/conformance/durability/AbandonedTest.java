package dev.kindred.conformance.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Key;
import dev.kindred.conformance.Units;
import dev.kindred.datastore.Blob;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.Maintenance;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.query.QueryResults;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Store;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What users leave open, interrupt or close under other threads' feet. */
class AbandonedTest {
  @RegisterExtension final Units units = new Units();

  @TempDir Path temp;

  private static void awaitCollection(WeakReference<?> reference) {
    for (int attempt = 0; attempt < 50 && reference.get() != null; attempt++) {
      System.gc();
    }
    assertThat(reference.get()).isNull();
  }

  @Test
  void anEntityManagerIsCollectedAndItsLockFreed() {
    try (Bank bank = new Bank(units.url(), Map.of())) {
      bank.openAccounts();
      awaitCollection(abandonWithALock(bank.factory.createEntityManager()));
      bank.step(0, 0);
      assertThat(bank.audit()).containsExactly(1, 0, 0, 0);
    }
  }

  private static WeakReference<?> abandonWithALock(EntityManager manager) {
    manager.getTransaction().begin();
    manager.find(Bank.Account.class, 1L, LockModeType.PESSIMISTIC_WRITE).balance = 99;
    manager.createQuery("from Account").getResultStream().iterator().next();
    return new WeakReference<>(manager);
  }

  @Test
  void aPersistenceManagerIsCollectedButOneInUseClosesWithItsFactory() {
    PersistenceManagerFactory factory = units.jdo();
    awaitCollection(abandonWithAWrite(factory.getPersistenceManager()));
    PersistenceManager inUse = factory.getPersistenceManager();
    assertThat(inUse.getExtent(MixedLoad.Memo.class)).isEmpty();
    factory.close();
    assertThat(inUse.isClosed()).isTrue();
  }

  private static WeakReference<?> abandonWithAWrite(PersistenceManager manager) {
    manager.currentTransaction().begin();
    manager.makePersistent(new MixedLoad.Memo());
    manager.getExtent(MixedLoad.Memo.class).iterator().next();
    return new WeakReference<>(manager);
  }

  /** Keeps a result open across each of many memtables, where no collector can free it. */
  static final class Hoarder {
    public static void main(String[] arguments) throws IOException {
      Datastore datastore = Datastore.open(arguments[0], Map.of("kindred.durability", "os"));
      datastore.put(IntStream.range(0, 1000).mapToObj(id -> row(id, 0)).toList());
      List<QueryResults> open = new ArrayList<>();
      Blob megabyte = Blob.of(new byte[1 << 20]);
      for (int round = 0; round < 20; round++) {
        open.add(datastore.query(Query.kind("Row")));
        open.get(round).next();
        for (int i = 0; i < 32; i++) {
          datastore.put(row(-i, round).toBuilder().set("bulk", megabyte).build());
        }
      }
      ChildJvm.say("resident " + ChildJvm.residentMegabytes());
      ChildJvm.say("rest " + open.get(0).toList().size());
      datastore.close();
    }
  }

  private static Entity row(int id, int version) {
    return Entity.builder(Key.of("Row", id)).set("version", version).build();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void resultsThatAreLeftOpenHoldNoMemtables() throws Exception {
    try (ChildJvm child = ChildJvm.brief(Hoarder.class, "64m", StoreFiles.url(temp))) {
      assertThat(Long.valueOf(child.await("resident "))).isLessThan(20 * 32 / 2);
      assertThat(child.await("rest ")).isEqualTo("999");
      child.finish();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aScanThatLosesItsIteratorGoesOnInItsOwnState(boolean reverse) {
    try (Store store = Store.open(units.url(), Settings.DEFAULTS)) {
      store.datastore().put(IntStream.range(0, 4).mapToObj(id -> row(id, 1)).toList());
      Scan scan = reverse ? Scan.kind("", "Row").reversed() : Scan.kind("", "Row");
      List<Entity> read = new ArrayList<>();
      List<ReadView> crowd = new ArrayList<>();
      try (ReadView view = store.begin(Isolation.READ_COMMITTED).view();
          Rows rows = view.scan(scan)) {
        while (rows.next()) {
          read.add(reverse ? 0 : read.size(), rows.entity());
          store.datastore().put(IntStream.range(0, 9).mapToObj(id -> row(id, 2)).toList());
          for (int i = 0; i < 300; i++) {
            crowd.add(store.begin(Isolation.READ_COMMITTED).view());
          }
        }
      }
      assertThat(read).containsExactly(row(0, 1), row(1, 1), row(2, 1), row(3, 1));
      crowd.forEach(ReadView::close);
    }
  }

  @Test
  void anInterruptedThreadCanDoEverythingAndStaysInterrupted() {
    String url = StoreFiles.url(temp.resolve("store"));
    Thread.currentThread().interrupt();
    try {
      for (int opening = 1; opening <= 2; opening++) {
        try (Datastore datastore = Datastore.open(url)) {
          datastore.put(row(opening, 0));
          assertThat(datastore.count(Query.kind("Row"))).isEqualTo(opening);
          assertThat(datastore.maintenance().verify().problems()).isEmpty();
          datastore.maintenance().backup(temp.resolve("backup" + opening));
        }
      }
      Maintenance.restore(temp.resolve("backup2"), StoreFiles.url(temp.resolve("copy"))).close();
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void closingABusyFactoryUnderInterruptsOnlyStopsItsThreads() throws InterruptedException {
    String url = StoreFiles.url(temp);
    for (int round = 0; round < 4; round++) {
      Bank bank = new Bank(url, Map.of());
      if (round == 0) {
        bank.openAccounts();
      }
      long[] acknowledged = bank.audit();
      AtomicInteger steps = new AtomicInteger();
      List<Runnable> work = new ArrayList<>();
      for (int i = 0; i < Bank.TELLERS; i++) {
        int teller = i;
        work.add(
            () -> {
              bank.step(teller, 100);
              acknowledged[teller]++;
              steps.incrementAndGet();
            });
      }
      work.add(() -> assertThat(bank.datastore.maintenance().verify().problems()).isEmpty());
      work.add(
          () ->
              bank.factory
                  .createEntityManager()
                  .createQuery("from Receipt")
                  .getResultStream()
                  .iterator()
                  .hasNext());
      ConcurrentLinkedQueue<Throwable> ends = new ConcurrentLinkedQueue<>();
      List<Thread> threads = work.stream().map(step -> repeatUntilItFails(step, ends)).toList();
      while (steps.get() < 100 && ends.isEmpty()) {
        threads.forEach(Thread::interrupt);
        Thread.sleep(1);
      }
      assertThat(ends).isEmpty();
      bank.close();
      for (Thread thread : threads) {
        thread.join();
      }
      assertThat(ends).allSatisfy(end -> assertThat(end).hasStackTraceContaining("closed"));
      try (Bank reopened = new Bank(url, Map.of())) {
        long[] stored = reopened.audit();
        for (int teller = 0; teller < Bank.TELLERS; teller++) {
          assertThat(stored[teller]).isBetween(acknowledged[teller], acknowledged[teller] + 1);
        }
      }
    }
  }

  private static Thread repeatUntilItFails(Runnable step, ConcurrentLinkedQueue<Throwable> ends) {
    Thread thread =
        new Thread(
            () -> {
              while (true) {
                step.run();
              }
            });
    thread.setUncaughtExceptionHandler((ended, error) -> ends.add(error));
    thread.start();
    return thread;
  }
}
