package dev.kindred.benchmark;

import dev.kindred.benchmark.model.Item;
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

  /** Sums the prices of a page of twenty items, in the order of their prices from one on. */
  long cheapestFrom(long price, int skipped);

  /** Sums the quantities times the prices of what a customer has bought, by a join. */
  long spentBy(String customer);

  /** Sums, for each shelf, its number times its count of items, and their prices. */
  long byShelf();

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

  static long sumOfProducts(List<Object[]> rows) {
    long total = 0;
    for (Object[] row : rows) {
      total +=
          ((Number) row[0]).longValue() * ((Number) row[1]).longValue()
              + (row.length > 2 ? ((Number) row[2]).longValue() : 0);
    }
    return total;
  }
}
