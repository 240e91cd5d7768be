package dev.kindred.conformance.durability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.conformance.Stores;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Transaction;
import dev.kindred.datastore.query.Query;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a small heap, a transaction of any shape meets its limit before the heap runs out. */
class TransactionSizeTest {
  private static final Map<String, LongFunction<Entity.Builder>> SHAPES = new LinkedHashMap<>();

  static {
    SHAPES.put("empty", id -> Entity.builder(Key.of("Empty", id)));
    SHAPES.put("small", id -> Entity.builder(Key.of("P", id).child("Small", id)).set("n", id));
    SHAPES.put("text", id -> Entity.builder(Key.of("Text", id)).set("t", "x".repeat(50_000)));
    SHAPES.put("blob", id -> Entity.builder(Key.of("Blob", id)).set("b", new byte[1 << 20]));
    SHAPES.put("list", id -> Entity.builder(Key.of("List", id)).set("l", numbers(1000)));
  }

  private static List<Long> numbers(int count) {
    return LongStream.range(1000, 1000 + count).boxed().toList();
  }

  /** Finds the largest transaction of each shape, and commits one of that size. */
  static final class Grower {
    public static void main(String[] arguments) {
      try (Bank bank = new Bank(arguments[0], Map.of("kindred.durability", "os"))) {
        SHAPES.forEach((name, shape) -> commitTheLargest(bank.datastore, name, shape));
        refuseIndexRows(bank.datastore);
        refuseWideText(bank.datastore);
        refuseRemovalOfUnreadEntities(bank.datastore);
        refuseThroughJpa(bank.factory);
      }
    }

    private static void commitTheLargest(
        Datastore datastore, String name, LongFunction<Entity.Builder> shape) {
      long fitting = largest(datastore, shape);
      datastore.runInTransaction(
          transaction ->
              LongStream.range(0, fitting).forEach(id -> transaction.put(shape.apply(id).build())));
      assertThat(datastore.count(Query.kind(shape.apply(0).build().key().kind())))
          .isEqualTo(fitting);
      ChildJvm.say(name + " " + fitting);
    }

    private static long largest(Datastore datastore, LongFunction<Entity.Builder> shape) {
      AtomicLong fitting = new AtomicLong();
      try (Transaction transaction = datastore.begin()) {
        assertThatThrownBy(
                () -> {
                  for (; ; fitting.incrementAndGet()) {
                    transaction.put(shape.apply(fitting.get()).build());
                  }
                })
            .isInstanceOf(ConstraintViolationException.class)
            .hasMessageContainingAll("limit of 7 MB", "an eighth of the heap");
        assertThatThrownBy(transaction::commit).hasMessageContaining("rolled back");
      }
      return fitting.get();
    }

    private static void refuseIndexRows(Datastore datastore) {
      datastore.declareIndex(Index.of("Grid", "x", "y"));
      List<Entity> grids =
          IntStream.range(0, 1000)
              .mapToObj(id -> Entity.builder(Key.of("Grid", id)))
              .map(grid -> grid.set("x", numbers(100)).set("y", numbers(100)).build())
              .toList();
      assertThatThrownBy(() -> datastore.put(grids))
          .isInstanceOf(ConstraintViolationException.class)
          .hasMessageContainingAll("index rows", "a quarter of the heap");
      assertThat(datastore.count(Query.kind("Grid"))).isZero();
    }

    /** Each of these characters counts as one byte, and is stored as three. */
    private static void refuseWideText(Datastore datastore) {
      Entity book = Entity.builder(Key.of("Book", 1)).set("t", "語".repeat(7 << 20)).build();
      assertThatThrownBy(() -> datastore.put(book))
          .isInstanceOf(ConstraintViolationException.class)
          .hasMessageContaining("raise -Xmx");
    }

    private static void refuseRemovalOfUnreadEntities(Datastore datastore) {
      LongStream.range(0, 100).forEach(id -> datastore.put(SHAPES.get("blob").apply(id).build()));
      List<Key> keys = datastore.query(Query.kind("Blob").keysOnly()).keys();
      assertThatThrownBy(() -> datastore.delete(keys))
          .isInstanceOf(ConstraintViolationException.class)
          .hasMessageContaining("limit of 7 MB");
      datastore.delete(keys.subList(0, 7));
    }

    private static void refuseThroughJpa(EntityManagerFactory factory) {
      try (EntityManager manager = factory.createEntityManager()) {
        manager.getTransaction().begin();
        assertThatThrownBy(
                () -> {
                  while (true) {
                    for (int i = 0; i < 100; i++) {
                      manager.persist(new Bank.Receipt());
                    }
                    manager.flush();
                    manager.clear();
                  }
                })
            .isInstanceOf(PersistenceException.class)
            .hasMessageContaining("limit of 7 MB");
        assertThat(manager.getTransaction().getRollbackOnly()).isTrue();
        manager.getTransaction().rollback();
      }
    }
  }

  @Test
  void aTransactionIsRefusedAtTheWriteAndOneJustWithinTheLimitCommits(@TempDir Path store)
      throws Exception {
    try (ChildJvm child = ChildJvm.brief(Grower.class, "64m", StoreFiles.url(store))) {
      assertThat(child.finish()).contains("blob 7");
    }
  }

  @Test
  void writingOneKeyAgainDoesNotAddToTheSize() {
    Entity large = SHAPES.get("blob").apply(1).build();
    try (Datastore datastore = Datastore.open(Stores.freshUrl())) {
      datastore.runInTransaction(
          transaction -> IntStream.range(0, 2000).forEach(i -> transaction.put(large)));
      assertThat(datastore.get(large.key())).isEqualTo(large);
    }
  }
}
