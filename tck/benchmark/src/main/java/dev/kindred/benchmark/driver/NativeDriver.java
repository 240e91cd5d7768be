package dev.kindred.benchmark.driver;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.benchmark.model.Basket;
import dev.kindred.benchmark.model.Customer;
import dev.kindred.benchmark.model.Item;
import dev.kindred.benchmark.model.Product;
import dev.kindred.benchmark.model.Purchase;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.query.Filter;
import dev.kindred.datastore.query.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the operations through the native API, on entities of the same shape. */
public record NativeDriver(Datastore datastore) implements Driver {
  private static final String VOTES = "votes";

  /** Declares the indexes that the classes declare. */
  public NativeDriver {
    datastore.declareIndex(Index.of("Item", "category"));
    datastore.declareIndex(Index.of("Item", "price"));
    datastore.declareIndex(Index.of("Customer", "name"));
    datastore.declareIndex(Index.of("Purchase", "customer"));
  }

  @Override
  public void persist(List<?> objects) {
    List<Entity> entities = new ArrayList<>();
    for (Object object : objects) {
      if (object instanceof Item item) {
        Key key = datastore.allocateKey("Item");
        item.id = key.id();
        entities.add(
            Entity.builder(key)
                .set("name", item.name)
                .set("category", item.category)
                .set("price", item.price)
                .set("stock", item.stock)
                .set("shelf", item.shelf)
                .set("added", item.added)
                .build());
      } else if (object instanceof Customer customer) {
        entities.add(
            Entity.builder(Key.of("Customer", customer.id)).set("name", customer.name).build());
      } else if (object instanceof Product product) {
        entities.add(
            Entity.builder(Key.of("Product", product.id)).set("price", product.price).build());
      } else if (object instanceof Purchase purchase) {
        entities.add(
            Entity.builder(Key.of("Purchase", purchase.id))
                .set("customer", Key.of("Customer", purchase.customer.id))
                .set("product", Key.of("Product", purchase.product.id))
                .set("quantity", purchase.quantity)
                .build());
      } else if (object instanceof Basket basket) {
        Key key = Key.of("Basket", basket.id);
        entities.add(Entity.builder(key).set("customer", basket.customer).build());
        basket.lines.forEach(
            line ->
                entities.add(
                    Entity.builder(datastore.allocateKey(key, "Line"))
                        .set("quantity", line.quantity)
                        .build()));
      }
    }
    datastore.put(entities);
  }

  @Override
  public long find(long itemId) {
    Entity item = datastore.get(Key.of("Item", itemId));
    return item == null
        ? -1
        : item.require("price", Long.class) + item.require("stock", Long.class);
  }

  @Override
  public void restock(long itemId) {
    datastore.runInTransaction(
        transaction -> {
          Entity item = requireNonNull(transaction.get(Key.of("Item", itemId)));
          transaction.put(
              item.toBuilder().set("stock", item.require("stock", Long.class) + 1).build());
        });
  }

  @Override
  public void remove(Class<?> type, List<Long> ids) {
    List<Key> keys = new ArrayList<>();
    for (long id : ids) {
      if (type == Basket.class) {
        Key basket = Key.of("Basket", id);
        keys.add(basket);
        keys.addAll(datastore.query(Query.kind("Line").ancestor(basket).keysOnly()).keys());
      } else {
        keys.add(Key.of("Item", id));
      }
    }
    datastore.delete(keys);
  }

  @Override
  public long inCategory(int category) {
    return sum(Query.kind("Item").filter(Filter.eq("category", category)), "price");
  }

  @Override
  public long cheapestFrom(long price, int skipped) {
    return sum(
        Query.kind("Item")
            .filter(Filter.ge("price", price))
            .orderBy("price")
            .offset(skipped)
            .limit(20),
        "price");
  }

  @Override
  public long spentBy(String customer) {
    long total = 0;
    for (Key key :
        datastore
            .query(Query.kind("Customer").filter(Filter.eq("name", customer)).keysOnly())
            .keys()) {
      for (Entity purchase :
          datastore.query(Query.kind("Purchase").filter(Filter.eq("customer", key))).toList()) {
        total +=
            purchase.require("quantity", Long.class)
                * requireNonNull(datastore.get(purchase.require("product", Key.class)))
                    .require("price", Long.class);
      }
    }
    return total;
  }

  @Override
  public long byShelf() {
    Map<Long, long[]> shelves = new HashMap<>();
    datastore
        .query(Query.kind("Item"))
        .forEachRemaining(
            item -> {
              long[] totals =
                  shelves.computeIfAbsent(item.require("shelf", Long.class), shelf -> new long[2]);
              totals[0]++;
              totals[1] += item.require("price", Long.class);
            });
    return shelves.entrySet().stream()
        .mapToLong(shelf -> shelf.getKey() * shelf.getValue()[0] + shelf.getValue()[1])
        .sum();
  }

  @Override
  public long loadBasket(long basketId) {
    Entity basket = requireNonNull(datastore.get(Key.of("Basket", basketId)));
    return sum(Query.kind("Line").ancestor(basket.key()), "quantity");
  }

  @Override
  public void vote() {
    datastore.counter(VOTES).add(1);
  }

  @Override
  public long votes() {
    return datastore.counter(VOTES).get();
  }

  @Override
  public void close() {
    datastore.close();
  }

  private long sum(Query query, String property) {
    long total = 0;
    for (Entity entity : datastore.query(query).toList()) {
      total += entity.require(property, Long.class);
    }
    return total;
  }
}
