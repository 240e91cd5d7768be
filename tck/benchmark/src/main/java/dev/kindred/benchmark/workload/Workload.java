package dev.kindred.benchmark.workload;

import dev.kindred.benchmark.driver.Front;
import java.util.function.ToLongFunction;

/** The workloads, in the order that they run in: reads first, on the store as it was loaded. */
public enum Workload {
  FIND("find", Client::find),
  EQUALITY("equality query, 10 rows", Client::inCategory),
  TOP_20("top 20 of a range", client -> client.page(0)),
  FIFTH_PAGE("fifth page of 20", client -> client.page(80)),
  JOIN("three-way join, 5 rows", Client::join),
  LOAD_OWNER("load an owner of 10", Client::loadBasket),
  GROUP_BY("group by, over all", Client::groupBy),
  UPDATE("update", Client::update),
  PERSIST_5("persist 5 per transaction", client -> client.persist(5)),
  PERSIST_1000("persist 1,000 per transaction", client -> client.persist(Dataset.BULK)),
  PERSIST_OWNER("persist an owner of 10", Client::persistBasket),
  REMOVE("remove", Client::remove),
  COUNTER("one counter, 8 threads", Client::vote),
  MIX("mix, 8 threads", Client::mixed);

  private final String title;
  private final ToLongFunction<Client> operation;

  Workload(String title, ToLongFunction<Client> operation) {
    this.title = title;
    this.operation = operation;
  }

  /** Returns its name in a table. */
  public String title() {
    return title;
  }

  /** Tells whether it runs through an interface. Where that adds nothing to JPA, it does not. */
  public boolean runsThrough(Front front) {
    return switch (this) {
      case EQUALITY, TOP_20 -> true;
      case JOIN -> front != Front.SPRING_DATA;
      case FIND, UPDATE, PERSIST_5 -> front != Front.CRITERIA;
      default -> front == Front.PLAIN;
    };
  }

  /** Runs some operations, and returns their checksum. */
  long run(Client client, int operations) {
    long checksum = 0;
    for (int i = 0; i < operations; i++) {
      checksum += operation.applyAsLong(client);
    }
    return checksum;
  }

  int threads() {
    return this == COUNTER || this == MIX ? 8 : 1;
  }

  /** Returns what an operation counts for. Persists of items are counted in objects. */
  int units() {
    return switch (this) {
      case PERSIST_5 -> 5;
      case PERSIST_1000 -> Dataset.BULK;
      default -> 1;
    };
  }

  /** Returns how many of each thread's first operations make the checksum. */
  int checkedOperations() {
    return this == GROUP_BY ? 1 : Math.max(1, 200 / units() / threads());
  }

  /** Returns how many operations of each thread change the size of their kind by a fifth. */
  int longestRound(Dataset data) {
    return switch (this) {
      case PERSIST_5, PERSIST_1000, REMOVE -> data.items / 5 / units();
      case PERSIST_OWNER -> data.baskets / 5;
      case MIX -> 10 * data.items / 5 / threads();
      default -> Integer.MAX_VALUE;
    };
  }
}
