package dev.kindred.benchmark.workload;

import dev.kindred.benchmark.driver.Contender;
import dev.kindred.benchmark.driver.Driver;
import dev.kindred.benchmark.driver.Store;
import dev.kindred.benchmark.model.Item;
import java.util.List;

/** Starts a contender and commits one item. It prints the time of that commit's return. */
public final class StartupFork {
  private StartupFork() {}

  /** Takes the contender and its store. */
  public static void main(String[] arguments) {
    try (Driver driver = Contender.valueOf(arguments[0]).open(Store.parse(arguments[1]))) {
      Item item = new Item(1);
      driver.persist(List.of(item));
      long committed = System.currentTimeMillis();
      System.out.println("= " + committed + ":" + driver.find(item.id));
    }
  }
}
