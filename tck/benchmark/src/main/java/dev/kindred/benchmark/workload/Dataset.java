package dev.kindred.benchmark.workload;

import dev.kindred.benchmark.driver.Driver;
import dev.kindred.benchmark.model.Basket;
import dev.kindred.benchmark.model.Customer;
import dev.kindred.benchmark.model.Item;
import dev.kindred.benchmark.model.Product;
import dev.kindred.benchmark.model.Purchase;
import dev.kindred.benchmark.model.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The stored objects, by number. For every 1,000 items there are 100 customers, 100 products, 500
 * purchases and 20 baskets of 10 lines.
 *
 * <p>It keeps each item's id and stock, and the tally, so that checksums do not depend on how many
 * writes a contender has had time for.
 */
final class Dataset {
  /** The items of one bulk transaction. Sizes are multiples of it. */
  static final int BULK = 1000;

  final int items;
  final int categories;
  final int customers;
  final int baskets;
  final int[] ids;
  final short[] stock;
  long votes;

  Dataset(int size) {
    items = size;
    categories = size / 10;
    customers = size / 10;
    baskets = size / 50;
    ids = IntStream.rangeClosed(1, size).toArray();
    stock = new short[size];
  }

  void load(Driver driver) {
    for (int first = 0; first < items; first += BULK) {
      driver.persist(numbered(first, BULK, Item::new));
    }
    SplittableRandom random = new SplittableRandom(1);
    for (int first = 0; first < customers; first += 100) {
      List<Customer> buyers = numbered(first, 100, Customer::new);
      List<Product> products = numbered(first, 100, Product::new);
      List<Object> batch = new ArrayList<>(buyers);
      batch.addAll(products);
      batch.addAll(
          numbered(
              5 * first,
              500,
              n -> new Purchase(n, buyers.get(n % 100), products.get(random.nextInt(100)))));
      driver.persist(batch);
    }
    for (int first = 0; first < baskets; first += 100) {
      driver.persist(numbered(first, Math.min(100, baskets - first), Basket::new));
    }
    driver.persist(List.of(new Tally()));
  }

  /** Reads every object, which random choices would take long to bring into a cache. */
  void fillCaches(Driver driver) {
    IntStream.range(0, categories).forEach(driver::inCategory);
    IntStream.range(0, customers).mapToObj(Customer::nameOf).forEach(driver::spentBy);
    IntStream.range(0, baskets).forEach(driver::loadBasket);
  }

  /** Finds an item, and returns its price if its stock is as it should be. */
  long find(Driver driver, int item) {
    return driver.find(ids[item]) - stock[item];
  }

  /** Returns a checksum of the tally and of some items, which no workload should change. */
  long audit(Driver driver) {
    long checksum = driver.votes() - votes;
    // Lost votes should spoil only the workload that lost them.
    votes += checksum;
    for (int item = 0; item < items; item += items / 200) {
      checksum += find(driver, item);
    }
    return checksum;
  }

  static <T> List<T> numbered(int first, int count, IntFunction<T> maker) {
    List<T> objects = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      objects.add(maker.apply(first + i));
    }
    return objects;
  }
}
