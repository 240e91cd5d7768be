package dev.kindred.benchmark.driver;

import dev.kindred.benchmark.model.Item;
import java.util.List;

/** The operations of the workloads. Each uses a fresh manager, and reads return a checksum. */
public interface Driver extends AutoCloseable {
  /** Stores new objects in one transaction, and leaves each item with its id. */
  void persist(List<?> objects);

  /** Returns the price plus the stock of an item, or -1 if there is none. */
  long find(long itemId);

  /** Adds one to the stock of an item. */
  void restock(long itemId);

  /** Removes items or baskets in one transaction. */
  void remove(Class<?> type, List<Long> ids);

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

  /** Returns the tally. */
  long votes();

  @Override
  void close();

  /** Returns the checksum of items. */
  static long totalPrice(List<Item> items) {
    long total = 0;
    for (Item item : items) {
      total += item.price;
    }
    return total;
  }

  /** Returns the checksum of rows of two or three numbers. */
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
