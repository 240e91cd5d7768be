package dev.kindred.conformance.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Key;
import dev.kindred.conformance.Stores;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.DatastoreReader;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Transaction;
import dev.kindred.datastore.query.Cursor;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.query.QueryResults;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random native queries give what a store without indexes and a naive evaluation do. */
class IndexesNeverChangeResultsTest {
  private static final int QUERIES = Integer.getInteger("kindred.test.queries", 250);

  private final Map<Key, Entity> entities = new HashMap<>();
  private final Set<String> operations = new HashSet<>();

  @ParameterizedTest
  @CsvSource({"auto, 1", "auto, 2", "all, 3", "declared, 4", "declared, 5"})
  void randomQueries(String indexes, long seed) {
    RandomQueries random = new RandomQueries(seed);
    try (Datastore indexed = Datastore.open(Stores.freshUrl(), Map.of("kindred.indexes", indexes));
        Datastore plain =
            Datastore.open(Stores.freshUrl(), Map.of("kindred.indexes", "declared"))) {
      Stream.generate(random::entity)
          .limit(120)
          .forEach(entity -> entities.put(entity.key(), entity));
      indexed.put(List.copyOf(entities.values()));
      plain.put(List.copyOf(entities.values()));
      Stream.generate(random::index).limit(seed * 4).forEach(indexed::declareIndex);
      indexed.awaitIndexes(Duration.ofMinutes(1));
      for (int i = 0; i < QUERIES; i++) {
        Query query = random.query();
        check(indexed, query, entities.values());
        check(plain, query, entities.values());
        checkPages(query, List.of(indexed, plain, indexed), entities.values());
        if (random.oneIn(3)) {
          checkUncommitted(indexed, query, random);
        }
      }
      assertThat(plain.indexes("Item")).isEmpty();
    }
    assertThat(operations)
        .contains(
            "KeyLookup", "KindScan", "AncestorScan", "IndexScan", "MergeJoin", "Union", "Sort");
  }

  private void check(DatastoreReader reader, Query query, Collection<Entity> stored) {
    List<Entity> expected = NativeModel.results(query, stored);
    QueryResults results = reader.query(query);
    assertThat(results.toList()).as(() -> query + "\n" + results.plan()).isEqualTo(expected);
    assertThat(reader.count(query)).as("count of %s", query).isEqualTo(expected.size());
    results.plan().steps().forEach(step -> operations.add(step.operation()));
  }

  /** The readers take turns, so each page resumes from the cursor of another plan. */
  private void checkPages(Query query, List<DatastoreReader> readers, Collection<Entity> stored) {
    Query whole = query.offset(0).limit(Long.MAX_VALUE);
    List<Entity> expected = NativeModel.results(whole, stored);
    List<Entity> found = new ArrayList<>();
    Cursor cursor = null;
    for (int page = 0; page < 6; page++) {
      DatastoreReader reader = readers.get(page % readers.size());
      QueryResults results =
          reader.query(whole.startAt(cursor).limit(page == 5 ? 1_000 : page * 3));
      found.addAll(results.toList());
      cursor = Cursor.parse(results.cursor().toString());
      assertThat(reader.count(whole.startAt(cursor)))
          .as("rest of %s", whole)
          .isEqualTo(expected.size() - found.size());
    }
    assertThat(found).as("pages of %s", whole).isEqualTo(expected);
  }

  private void checkUncommitted(Datastore datastore, Query query, RandomQueries random) {
    Map<Key, Entity> seen = new HashMap<>(entities);
    try (Transaction transaction = datastore.begin()) {
      for (int i = 0; i < 15; i++) {
        Entity entity = random.entity();
        transaction.put(entity);
        seen.put(entity.key(), entity);
        Key removed = random.key();
        transaction.delete(removed);
        seen.remove(removed);
      }
      check(transaction, query, seen.values());
      checkPages(query, List.of(transaction), seen.values());
    }
  }
}
