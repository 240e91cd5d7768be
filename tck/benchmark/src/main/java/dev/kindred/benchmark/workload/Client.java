package dev.kindred.benchmark.workload;

import dev.kindred.benchmark.driver.Driver;
import dev.kindred.benchmark.model.Basket;
import dev.kindred.benchmark.model.Customer;
import dev.kindred.benchmark.model.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/**
 * One thread's sequence of operations, which is the same for every contender. Each returns its
 * share of the checksum. Clients that run together find and update different items, so what they
 * read does not depend on how they interleave.
 */
final class Client {
  private final Driver driver;
  private final Dataset data;
  private final int index;
  private final int clients;
  private final SplittableRandom random;
  private final List<Long> addedItems = new ArrayList<>();
  private final List<Long> addedBaskets = new ArrayList<>();
  private final List<Integer> removedItems = new ArrayList<>();
  private int nextAdded;
  private int nextRemoved;
  private int votes;

  Client(Driver driver, Dataset data, int index, int clients) {
    this.driver = driver;
    this.data = data;
    this.index = index;
    this.clients = clients;
    random = new SplittableRandom(index);
    nextAdded = data.items + index * (1 << 24);
  }

  long find() {
    return data.find(driver, ownItem());
  }

  long inCategory() {
    return driver.inCategory(random.nextInt(data.categories));
  }

  long page(int skipped) {
    return driver.cheapestFrom(Item.priceOf(random.nextInt(data.items)), skipped);
  }

  long join() {
    return driver.spentBy(Customer.nameOf(random.nextInt(data.customers)));
  }

  /** Writes first, which keeps H2 from giving its last result again. */
  long groupBy() {
    return update() + driver.byShelf();
  }

  long loadBasket() {
    return driver.loadBasket(random.nextInt(data.baskets));
  }

  long update() {
    int item = ownItem();
    driver.restock(data.ids[item]);
    data.stock[item]++;
    return 0;
  }

  long persist(int count) {
    List<Item> items = Dataset.numbered(nextAdded, count, Item::new);
    nextAdded += count;
    driver.persist(items);
    items.forEach(item -> addedItems.add(item.id));
    return 0;
  }

  long persistBasket() {
    addedBaskets.add((long) nextAdded);
    driver.persist(List.of(new Basket(nextAdded++)));
    return 0;
  }

  /** Removes the oldest item. */
  long remove() {
    int item = nextRemoved++ % data.items;
    driver.remove(Item.class, List.of((long) data.ids[item]));
    removedItems.add(item);
    return 0;
  }

  long vote() {
    driver.vote();
    votes++;
    return 0;
  }

  /** Half are finds, a fifth queries, a fifth updates and a tenth persists. */
  long mixed() {
    return switch (random.nextInt(10)) {
      case 0 -> inCategory();
      case 1 -> join();
      case 2, 3 -> update();
      case 4 -> persist(1);
      default -> find();
    };
  }

  /** Returns a checksum of what it has persisted and removed since the last {@link #restore}. */
  long readBack() {
    return addedItems.stream().mapToLong(driver::find).sum()
        + addedBaskets.stream().mapToLong(driver::loadBasket).sum()
        + removedItems.stream().mapToLong(item -> driver.find(data.ids[item])).sum();
  }

  /** Removes what it has persisted and persists what it has removed, so the size stays. */
  void restore() {
    drain(addedItems, Dataset.BULK, ids -> driver.remove(Item.class, ids));
    drain(addedBaskets, 100, ids -> driver.remove(Basket.class, ids));
    drain(removedItems, Dataset.BULK, this::persistAgain);
    data.votes += votes;
    votes = 0;
  }

  private void persistAgain(List<Integer> numbers) {
    List<Item> items = numbers.stream().map(Item::new).toList();
    driver.persist(items);
    for (int i = 0; i < items.size(); i++) {
      data.ids[numbers.get(i)] = Math.toIntExact(items.get(i).id);
      data.stock[numbers.get(i)] = 0;
    }
  }

  private int ownItem() {
    return random.nextInt(data.items / clients) * clients + index;
  }

  private static <T> void drain(List<T> pending, int batch, Consumer<List<T>> transaction) {
    for (int first = 0; first < pending.size(); first += batch) {
      transaction.accept(pending.subList(first, Math.min(first + batch, pending.size())));
    }
    pending.clear();
  }
}
