package dev.kindred.conformance.transactions;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.kindred.Key;
import dev.kindred.conformance.transactions.Bank.Branch;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.Transaction;
import dev.kindred.datastore.query.Filter;
import dev.kindred.datastore.query.Query;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks what a {@link History} must keep true, from plain scans of the entities. */
final class Invariants {
  enum Rule {
    BALANCES,
    COVER,
    UNIQUE_VALUES,
    REFERENCES,
    OWNERS,
    COUNTER,
    INDEXES,
    OUTCOMES
  }

  /** The first breach of each rule. */
  final Map<Rule, String> breaches = new ConcurrentHashMap<>();

  private final Bank bank;
  private final Isolation isolation;

  Invariants(Bank bank, Isolation isolation) {
    this.bank = bank;
    this.isolation = isolation;
  }

  /** Checks one snapshot, while the history runs or after it. */
  void checkState() {
    try (Transaction state = bank.datastore().begin(Isolation.SERIALIZABLE)) {
      List<Entity> all = state.query(Query.anyKind()).toList();
      checkAccounts(ofKind(all, "Account"), ofKind(all, "Receipt"));
      checkLinks(all);
      long visits = sum(ofKind(all, "Receipt").stream(), "visits");
      long shards = sum(state.query(Query.kind("~CounterShard")).toList().stream(), "value");
      require(shards == visits, Rule.COUNTER, shards + " in the shards for " + visits + " visits");
      for (String property : List.of("payer", "amount", "visits")) {
        checkIndex(state, ofKind(all, "Receipt"), "Receipt", property);
      }
      checkIndex(state, ofKind(all, "Box"), "Box", "weight");
      checkIndex(state, ofKind(all, "Account"), "Account", "balance");
    }
  }

  /** Checks the store against what the callers were told, once they have all returned. */
  void checkOutcomes(History history) {
    List<Entity> receipts = bank.datastore().query(Query.kind("Receipt")).toList();
    Map<Long, Long> applied =
        receipts.stream().collect(groupingBy(receipt -> number(receipt, "operation"), counting()));
    history.outcomes.forEach(
        (operation, outcome) -> {
          long times = applied.getOrDefault(operation, 0L);
          require(
              outcome == History.Outcome.UNKNOWN
                  ? times <= 1
                  : times == (outcome == History.Outcome.APPLIED ? 1 : 0),
              Rule.OUTCOMES,
              "an operation reported as " + outcome + " was applied " + times + " times");
        });
    long total =
        bank.jpa()
            .callInTransaction(manager -> manager.find(Branch.class, History.HEAD_OFFICE).visits);
    require(total == sum(receipts.stream(), "visits"), Rule.COUNTER, "the total is " + total);
  }

  private void checkAccounts(List<Entity> accounts, List<Entity> receipts) {
    for (Entity account : accounts) {
      long id = account.key().id();
      long due =
          History.OPENING_BALANCE
              + sum(receipts.stream().filter(receipt -> number(receipt, "payee") == id), "amount")
              - sum(receipts.stream().filter(receipt -> number(receipt, "payer") == id), "amount");
      require(number(account, "balance") == due, Rule.BALANCES, account + " should have " + due);
      long pair = number(account, "balance") + number(accounts.get((int) id ^ 1), "balance");
      // Keeping a pair covered takes an isolation without write skew.
      require(
          pair >= 0 || isolation == Isolation.READ_COMMITTED, Rule.COVER, account + " lacks cover");
    }
    List<Object> handles =
        accounts.stream().map(account -> account.get("handle")).filter(Objects::nonNull).toList();
    require(Set.copyOf(handles).size() == handles.size(), Rule.UNIQUE_VALUES, handles.toString());
  }

  private void checkLinks(List<Entity> all) {
    Set<Key> keys = all.stream().map(Entity::key).collect(Collectors.toSet());
    Map<Key, Long> places = keys.stream().collect(groupingBy(Key::flat, counting()));
    for (Entity entity : all) {
      Key key = entity.key();
      boolean owned = key.kind().equals("Vault") || key.kind().equals("Box");
      require(!owned || keys.contains(key.parent()), Rule.OWNERS, key + " is stranded");
      require(places.get(key.flat()) == 1, Rule.OWNERS, key + " has several owners");
      require(
          entity.get("label") == null || keys.contains(entity.require("label", Key.class)),
          Rule.REFERENCES,
          entity + " dangles");
    }
  }

  /** The first of these queries starts the index's build, and the next ones overlap with it. */
  private void checkIndex(Transaction state, List<Entity> scanned, String kind, String property) {
    List<Entity> expected =
        scanned.stream()
            .filter(entity -> number(entity, property) >= 0)
            .sorted(Comparator.comparing(entity -> number(entity, property)))
            .toList();
    Query query = Query.kind(kind).filter(Filter.ge(property, 0)).orderBy(property);
    require(state.query(query).toList().equals(expected), Rule.INDEXES, kind + "." + property);
  }

  private static List<Entity> ofKind(List<Entity> all, String kind) {
    return all.stream().filter(entity -> entity.key().kind().equals(kind)).toList();
  }

  private static long number(Entity entity, String property) {
    return entity.require(property, Long.class);
  }

  private static long sum(Stream<Entity> entities, String property) {
    return entities.mapToLong(entity -> number(entity, property)).sum();
  }

  private void require(boolean holds, Rule rule, String breach) {
    if (!holds) {
      breaches.putIfAbsent(rule, breach);
    }
  }
}
