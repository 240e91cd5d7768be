package dev.kindred.conformance.durability;

import dev.kindred.Key;
import dev.kindred.conformance.Units;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.query.Filter;
import dev.kindred.datastore.query.Query;
import jakarta.persistence.EntityManager;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import javax.jdo.JDOHelper;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.PrimaryKey;

/**
 * Loads a store of bounded size through JPA, JDO and the native API, leaving managers, transactions
 * and results open. It takes a directory and a number of seconds, and prints samples of its memory.
 */
final class MixedLoad {
  static final int SAMPLES = 20;

  private static final int NOTES = 50_000;

  @PersistenceCapable
  static class Memo {
    @PrimaryKey long id;
    int topic;
    String text;
  }

  private final Bank bank;
  private final PersistenceManagerFactory jdo;
  private final LongAdder operations = new LongAdder();
  private final LongAdder abandoned = new LongAdder();

  private MixedLoad(String url) {
    bank = new Bank(url, Map.of("kindred.durability", "os"));
    bank.openAccounts();
    // The data and the cache have their full size from the start, however slow the machine.
    for (int first = 0; first < NOTES; first += 1000) {
      bank.datastore.put(IntStream.range(first, first + 1000).mapToObj(MixedLoad::note).toList());
    }
    jdo =
        JDOHelper.getPersistenceManagerFactory(
            Map.of("javax.jdo.option.ConnectionURL", url, "datanucleus.validation.mode", "none"));
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path directory = Path.of(arguments[0]);
    long seconds = Long.parseLong(arguments[1]);
    MixedLoad load = new MixedLoad(StoreFiles.url(directory));
    load.repeat(() -> load.bank.step(0, 100), load::writeThroughJdo, load::writeNatively);
    load.repeat(() -> load.bank.step(1, 2000), load::query, load::abandon);
    long start = System.nanoTime();
    for (int sample = 1; sample <= SAMPLES; sample++) {
      TimeUnit.NANOSECONDS.sleep(
          start + TimeUnit.SECONDS.toNanos(seconds) * sample / SAMPLES - System.nanoTime());
      long resident = ChildJvm.residentMegabytes();
      System.gc();
      ChildJvm.say(
          "sample %d s, %d MB heap, %d MB resident, %d MB disk, %d operations, %d abandoned"
              .formatted(
                  seconds * sample / SAMPLES,
                  ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20,
                  resident,
                  StoreFiles.list(directory).stream()
                          .mapToLong(file -> file.toFile().length())
                          .sum()
                      >> 20,
                  load.operations.sum(),
                  load.abandoned.sum()));
    }
    ChildJvm.say("problems " + load.bank.datastore.maintenance().verify().problems());
    System.exit(0);
  }

  private void repeat(Runnable... steps) {
    ChildJvm.repeatInThread(
        () -> {
          for (Runnable step : steps) {
            step.run();
            operations.increment();
          }
        });
  }

  private static int below(int bound) {
    return ThreadLocalRandom.current().nextInt(bound);
  }

  private void writeThroughJdo() {
    Units.run(
        jdo,
        manager -> {
          long id = below(1000);
          List<Memo> found =
              manager.newQuery(Memo.class, "id == :id").setParameters(id).executeList();
          if (found.isEmpty()) {
            Memo memo = new Memo();
            memo.id = id;
            memo.topic = below(10);
            manager.makePersistent(memo);
          } else if (below(4) == 0) {
            manager.deletePersistent(found.get(0));
          } else {
            found.get(0).text = "text " + below(1_000_000);
          }
        });
  }

  private static Entity note(int id) {
    return Entity.builder(Key.of("Folder", id % 100).child("Note", id))
        .set("rank", below(1_000_000))
        .set("body", StoreFiles.noise(1000, id))
        .build();
  }

  private void writeNatively() {
    bank.datastore.runInTransaction(
        transaction -> {
          transaction.put(note(below(NOTES)));
          transaction.counter("notes " + below(10)).add(1);
        });
  }

  private void query() {
    bank.datastore
        .query(Query.kind("Note").filter(Filter.gt("rank", below(1_000_000))).limit(20))
        .toList();
    try (EntityManager manager = bank.factory.createEntityManager()) {
      // The literal makes each statement a new one.
      manager
          .createQuery("select count(r) from Receipt r where r.step > " + below(1_000_000))
          .getSingleResult();
    }
  }

  private void abandon() {
    switch (below(5)) {
      case 0 -> bank.datastore.query(Query.kind("Note")).hasNext();
      case 1 -> bank.datastore.begin().query(Query.kind("Note")).hasNext();
      case 2 ->
          bank.factory
              .createEntityManager()
              .createQuery("from Receipt", Bank.Receipt.class)
              .getResultStream()
              .iterator()
              .hasNext();
      case 3 -> {
        EntityManager manager = bank.factory.createEntityManager();
        manager.getTransaction().begin();
        manager.find(Bank.Account.class, 7L).balance++;
        manager.flush();
      }
      default -> {
        PersistenceManager manager = jdo.getPersistenceManager();
        manager.currentTransaction().begin();
        manager.getExtent(Memo.class).iterator().hasNext();
      }
    }
    abandoned.increment();
  }
}
