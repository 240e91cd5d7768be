package dev.kindred.benchmark;

import dev.kindred.benchmark.model.Basket;
import dev.kindred.benchmark.model.Item;
import dev.kindred.benchmark.model.Line;
import java.util.List;

/** The operations of the workloads. Each uses a fresh manager, and reads return a checksum. */
interface Driver extends AutoCloseable {
  /** Stores new objects in one transaction. */
  void persist(List<?> objects);

  long find(long itemId);

  void restock(long itemId);

  void remove(long itemId);

  /** Sums the prices of a category's items. */
  long inCategory(int category);

  /** Sums the prices of the twenty cheapest items from a price on. */
  long cheapestFrom(long price);

  /** Sums the quantities of a basket's lines. */
  long loadBasket(long basketId);

  /** Adds one to the tally, trying again after a conflict. */
  void vote();

  long votes();

  @Override
  void close();

  static long totalPrice(List<Item> items) {
    long total = 0;
    for (Item item : items) {
      total += item.price;
    }
    return total;
  }

  static long totalQuantity(Basket basket) {
    long total = 0;
    for (Line line : basket.lines) {
      total += line.quantity;
    }
    return total;
  }
}
