package dev.kindred.benchmark;

import dev.kindred.benchmark.model.Basket;
import dev.kindred.benchmark.model.Customer;
import dev.kindred.benchmark.model.Item;
import dev.kindred.benchmark.model.Product;
import dev.kindred.benchmark.model.Purchase;
import dev.kindred.benchmark.model.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The workloads, in the order that they run in. Every contender gets the same operations. */
final class Workloads {
  /**
   * What one workload measured.
   *
   * @param checksum a sum over all that it read, which must be equal for all contenders
   */
  record Result(String workload, double perSecond, long checksum) {}

  private static final int BULK = 1000;
  private static final int VOTERS = 8;

  private final Driver driver;
  private final int size;
  private final int operations;
  private final SplittableRandom random = new SplittableRandom(1);
  private final List<Result> results = new ArrayList<>();
  private int items;
  private int baskets;
  private long removed;

  /**
   * Prepares a run.
   *
   * @param size the number of items that the reads choose from
   * @param operations how many times the cheapest operation is timed
   */
  Workloads(Driver driver, int size, int operations) {
    this.driver = driver;
    this.size = size;
    this.operations = operations;
  }

  List<Result> run() {
    while (items < size) {
      persistItems(Math.min(BULK, size - items));
    }
    driver.persist(List.of(new Tally()));
    persistPurchases();
    measure("find", operations, 1, () -> driver.find(anyItem()));
    measure(
        "equality query, 10 rows",
        operations / 4,
        1,
        () -> driver.inCategory(random.nextInt(size / 10)));
    measure(
        "top 20 of a range",
        operations / 8,
        1,
        () -> driver.cheapestFrom(Item.priceOf(random.nextInt(size)), 0));
    measure(
        "fifth page of 20",
        operations / 16,
        1,
        () -> driver.cheapestFrom(Item.priceOf(random.nextInt(size)), 80));
    measure(
        "three-way join, 5 rows",
        operations / 4,
        1,
        () -> driver.spentBy(Customer.nameOf(1 + random.nextInt(size / 10))));
    // A write between two of them keeps H2 from giving its last result again.
    measure(
        "group by, over all",
        Math.max(1, 5 * operations / size),
        1,
        () -> restock() + driver.byShelf());
    measure("update", operations / 4, 1, this::restock);
    // Writes come after the reads, so that those see the stated size.
    measure("persist 5 per transaction", operations / 20, 5, () -> persistItems(5));
    measure(
        "persist 1,000 per transaction",
        Math.max(1, operations / 4 / BULK),
        BULK,
        () -> persistItems(BULK));
    measure("remove", operations / 4, 1, this::remove);
    measure("persist an owner of 10", operations / 20, 1, this::persistBasket);
    measure(
        "load an owner of 10", operations / 4, 1, () -> driver.loadBasket(random.nextInt(baskets)));
    measure("one counter, 8 threads", 1, operations / 4 / VOTERS * VOTERS, this::vote);
    return results;
  }

  /** Runs the operations twice to warm up, and times a third round. */
  private void measure(String workload, int times, int unitsEach, LongSupplier operation) {
    long checksum = 0;
    long start = 0;
    for (int round = 0; round < 3; round++) {
      start = System.nanoTime();
      for (int i = 0; i < times; i++) {
        checksum += operation.getAsLong();
      }
    }
    double perSecond = 1e9 * times * unitsEach / (System.nanoTime() - start);
    // The effect of a write shows in what is read afterwards.
    for (int id = 1; id <= items; id += 997) {
      checksum += driver.find(id);
    }
    results.add(new Result(workload, perSecond, checksum));
  }

  private long anyItem() {
    return 1 + random.nextInt(size);
  }

  private long persistItems(int count) {
    List<Item> batch = new ArrayList<>(count);
    while (batch.size() < count) {
      batch.add(new Item(items++));
    }
    driver.persist(batch);
    return 0;
  }

  /** Stores a customer and a product for every ten items, and five purchases by each customer. */
  private void persistPurchases() {
    for (int first = 1; first <= size / 10; first += 100) {
      List<Customer> customers =
          IntStream.range(first, first + 100).mapToObj(Customer::new).toList();
      List<Product> products = IntStream.range(first, first + 100).mapToObj(Product::new).toList();
      List<Object> batch = new ArrayList<>(customers);
      batch.addAll(products);
      for (int i = 0; i < 500; i++) {
        batch.add(
            new Purchase(5 * first + i, customers.get(i % 100), products.get(random.nextInt(100))));
      }
      driver.persist(batch);
    }
  }

  private long restock() {
    driver.restock(anyItem());
    return 0;
  }

  private long remove() {
    driver.remove(++removed);
    return 0;
  }

  private long persistBasket() {
    driver.persist(List.of(new Basket(baskets++)));
    return 0;
  }

  private long vote() {
    ExecutorService threads = Executors.newFixedThreadPool(VOTERS);
    try {
      Runnable voter =
          () -> IntStream.range(0, operations / 4 / VOTERS).forEach(i -> driver.vote());
      Stream.generate(() -> CompletableFuture.runAsync(voter, threads))
          .limit(VOTERS)
          .toList()
          .forEach(CompletableFuture::join);
    } finally {
      threads.shutdown();
    }
    return driver.votes();
  }
}
