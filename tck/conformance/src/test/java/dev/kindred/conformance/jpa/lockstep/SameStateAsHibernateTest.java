package dev.kindred.conformance.jpa.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.Stores;
import dev.kindred.conformance.jpa.lockstep.Office.Client;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.ValidationMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Takes the same random steps on Kindred and on Hibernate with H2, and compares what each sees and
 * stores.
 */
class SameStateAsHibernateTest {
  private static final int SEEDS = Integer.getInteger("kindred.test.seeds", 12);
  private static final int STEPS = 250;
  private static final String FAILED = "failed: ";

  private final Clerk kindred = new Clerk();
  private final Clerk hibernate = new Clerk();
  private final List<String> history = new ArrayList<>();
  private Map<Long, Map.Entry<Integer, String>> versions = new HashMap<>();

  static IntStream seeds() {
    return IntStream.range(0, SEEDS);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void storedStatesAgree(int seed) {
    Random random = new Random(seed);
    Map<String, String> store =
        Map.of(PersistenceConfiguration.JDBC_URL, Stores.FILE.newUrl(), "kindred.durability", "os");
    EntityManagerFactory factory = open(store);
    try (EntityManagerFactory oracle =
        open(
            Map.of(
                PersistenceConfiguration.JDBC_URL,
                "jdbc:h2:mem:lockstep" + seed,
                PersistenceConfiguration.SCHEMAGEN_DATABASE_ACTION,
                "create",
                "jakarta.persistence.provider",
                "org.hibernate.jpa.HibernatePersistenceProvider"))) {
      for (int step = 1; step < STEPS; ) {
        if (step == 1 || random.nextInt(3) == 0) {
          if (random.nextInt(8) == 0) {
            factory.close();
            factory = open(store);
          }
          history.add("reopen");
          kindred.open(factory);
          hibernate.open(oracle);
        }
        step = transaction(random, step);
        assertThat(stored(factory)).as(this::lastSteps).isEqualTo(stored(oracle));
        assertVersionsFollowChanges(factory);
      }
    } finally {
      factory.close();
    }
  }

  private int transaction(Random random, int firstStep) {
    both("begin", Clerk::begin);
    int end = firstStep + 1 + random.nextInt(10);
    boolean going = true;
    for (int step = firstStep; going && step < end; step++) {
      long seed = random.nextLong();
      int number = step;
      going = compare(clerk -> clerk.step(seed, number));
    }
    if (!going || random.nextInt(8) == 0 || !both("commit", Clerk::commit)) {
      both("rollback", Clerk::rollback);
    }
    return end;
  }

  private boolean both(String name, Consumer<Clerk> action) {
    return compare(
        clerk -> {
          action.accept(clerk);
          return name;
        });
  }

  private boolean compare(Function<Clerk, String> action) {
    String expected = outcome(hibernate, action);
    String actual = outcome(kindred, action);
    history.add(expected);
    assertThat(actual.replaceAll("(?s) - .*", ""))
        .as(() -> lastSteps() + "\nKindred: " + actual)
        .isEqualTo(expected.replaceAll("(?s) - .*", ""));
    return !expected.startsWith(FAILED);
  }

  private static String outcome(Clerk clerk, Function<Clerk, String> action) {
    try {
      return action.apply(clerk);
    } catch (PersistenceException | IllegalStateException | IllegalArgumentException e) {
      return FAILED + (e instanceof OptimisticLockException ? "conflict" : "refused") + " - " + e;
    }
  }

  /**
   * The numbers differ from Hibernate's, which writes an object twice if it changes before its
   * first flush.
   */
  private void assertVersionsFollowChanges(EntityManagerFactory factory) {
    Map<Long, Map.Entry<Integer, String>> before = versions;
    versions =
        factory.callInTransaction(
            manager ->
                manager.createQuery("from Client", Client.class).getResultList().stream()
                    .collect(
                        Collectors.toMap(
                            client -> client.id,
                            client -> Map.entry(client.version, client.versioned()))));
    before.keySet().removeAll(kindred.removed);
    kindred.removed.clear();
    before.forEach(
        (id, old) ->
            assertThat(versions.get(id))
                .as(this::lastSteps)
                .matches(now -> now.equals(old) || now.getKey() > old.getKey()));
  }

  private String lastSteps() {
    return String.join("\n", history.subList(Math.max(0, history.size() - 12), history.size()));
  }

  private static List<String> stored(EntityManagerFactory factory) {
    return factory.callInTransaction(
        manager ->
            Office.CLASSES.stream()
                .map(
                    type ->
                        manager
                            .createQuery("from " + type.getSimpleName() + " order by id", type)
                            .getResultList()
                            .toString())
                .toList());
  }

  private static EntityManagerFactory open(Map<String, ?> properties) {
    PersistenceConfiguration unit =
        new PersistenceConfiguration("office")
            .validationMode(ValidationMode.NONE)
            .properties(properties);
    Office.CLASSES.forEach(unit::managedClass);
    return unit.createEntityManagerFactory();
  }
}
