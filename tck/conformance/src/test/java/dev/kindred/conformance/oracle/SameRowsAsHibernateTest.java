package dev.kindred.conformance.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Kindred;
import dev.kindred.conformance.Stores;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.ValidationMode;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.hibernate.Hibernate;
import org.junit.jupiter.api.Test;

/**
 * Generated statements give the rows that Hibernate gives on H2, under each index setting and in
 * both forms. The system properties {@code kindred.test.queries} and {@code kindred.test.seed}
 * choose others.
 */
class SameRowsAsHibernateTest {
  private static final int QUERIES = Integer.getInteger("kindred.test.queries", 2_000);
  private static final long SEED = Long.getLong("kindred.test.seed", 1);
  private static final int QUERIES_PER_DATA_SET = 500;
  private static final int MOST_REPORTED = Integer.getInteger("kindred.test.reported", 10);

  private static final List<String> STATE =
      List.of(
          "select p, p.name, p.age, p.rating, p.active, p.grade, p.born, t, treat(p as Manager).bonus from Manager p left join p.team t",
          "select p, p.name, p.age, p.rating, p.active, p.grade, p.born, t from Person p left join p.team t",
          "select p, p.title, p.cost, t, k from Project p left join p.team t left join p.tasks k",
          "select t, t.name, t.budget, t.founded from Team t",
          "select d from Desk d");

  private final List<String> differences = new ArrayList<>();
  private long nextSeed = SEED * 1_000_000_000;
  private int drawn;
  private int passedOver;
  private int refusedByOracle;
  private int withRows;

  @Test
  void generatedStatements() {
    while (drawn - passedOver < QUERIES && differences.size() < MOST_REPORTED) {
      compareOnNewData(Math.min(QUERIES_PER_DATA_SET, QUERIES - drawn + passedOver));
    }
    assertThat(differences).isEmpty();
    assertThat(passedOver).as("statements that Hibernate gets wrong").isLessThan(drawn / 10);
    assertThat(refusedByOracle)
        .as("statements that Hibernate or H2 refused")
        .isLessThan(drawn / 10);
    assertThat(withRows).as("queries with results").isGreaterThan(drawn / 2);
  }

  private void compareOnNewData(int queries) {
    long data = nextSeed++;
    List<EntityManagerFactory> factories = new ArrayList<>();
    factories.add(
        open(
            Map.of(
                PersistenceConfiguration.JDBC_URL,
                "jdbc:h2:mem:oracle" + data,
                PersistenceConfiguration.SCHEMAGEN_DATABASE_ACTION,
                "create",
                "jakarta.persistence.provider",
                "org.hibernate.jpa.HibernatePersistenceProvider")));
    Stream.of("auto", "all", "declared")
        .forEach(
            indexes ->
                factories.add(
                    open(
                        Map.of(
                            PersistenceConfiguration.JDBC_URL,
                            Stores.freshUrl(),
                            "kindred.indexes",
                            indexes))));
    try {
      factories.forEach(
          factory -> factory.runInTransaction(manager -> new CompanyData(data, manager).fill()));
      for (int end = drawn + queries; drawn < end && differences.size() < MOST_REPORTED; ) {
        compareInTransaction(factories, end);
      }
    } finally {
      factories.forEach(EntityManagerFactory::close);
    }
  }

  private static EntityManagerFactory open(Map<String, ?> properties) {
    PersistenceConfiguration unit =
        new PersistenceConfiguration("company")
            .validationMode(ValidationMode.NONE)
            .properties(properties);
    Company.CLASSES.forEach(unit::managedClass);
    return unit.createEntityManagerFactory();
  }

  /** Runs some queries, perhaps over uncommitted changes, and then a bulk statement. */
  private void compareInTransaction(List<EntityManagerFactory> factories, int end) {
    List<EntityManager> managers =
        factories.stream().map(EntityManagerFactory::createEntityManager).toList();
    long seed = nextSeed++;
    for (EntityManager manager : managers) {
      manager.getTransaction().begin();
      if (new Dice(seed).oneIn(2)) {
        new CompanyData(seed, manager).change();
      }
    }
    for (int i = 0; i < 24 && drawn < end; i++) {
      RandomQuery query = RandomQuery.select(nextSeed++);
      compare(
          managers,
          query,
          (manager, byCriteria) -> rows(query.create(manager, byCriteria), query.ordered, manager));
    }
    RandomQuery change = RandomQuery.bulk(nextSeed++);
    compare(
        managers,
        change,
        (manager, byCriteria) -> {
          List<String> outcome =
              new ArrayList<>(
                  List.of("changed " + change.create(manager, byCriteria).executeUpdate()));
          STATE.forEach(state -> outcome.addAll(rows(manager.createQuery(state), false, manager)));
          return outcome;
        });
    for (EntityManager manager : managers) {
      manager.getTransaction().rollback();
      manager.close();
    }
  }

  private void compare(
      List<EntityManager> managers,
      RandomQuery query,
      BiFunction<EntityManager, Boolean, List<String>> run) {
    if (OracleFaults.affect(query.toString())) {
      drawn++;
      passedOver++;
      return;
    }
    List<String> expected;
    try {
      expected = run.apply(managers.get(0), false);
    } catch (RuntimeException | AssertionError refused) {
      refusedByOracle++;

      return;
    }
    drawn++;
    withRows += expected.isEmpty() ? 0 : 1;
    for (int i = 1; i < managers.size(); i++) {
      boolean byCriteria = i == 1 + drawn % 3;
      Object actual;
      try {
        actual = run.apply(managers.get(i), byCriteria);
      } catch (RuntimeException e) {
        actual = e + " at " + e.getStackTrace()[0];
      }
      if (!expected.equals(actual)) {
        differences.add(
            "%n%s%s, indexes %s%n  %s%n%s"
                .formatted(
                    query,
                    byCriteria ? " by Criteria" : "",
                    managers
                        .get(i)
                        .getEntityManagerFactory()
                        .getProperties()
                        .get("kindred.indexes"),
                    difference(expected, actual),
                    Kindred.explain(query.create(managers.get(i), false))));
        return;
      }
    }
  }

  private static String difference(List<String> expected, Object actual) {
    if (!(actual instanceof List<?> given)) {
      return actual.toString();
    }
    List<Object> missing = new ArrayList<>(expected);
    List<Object> extra = new ArrayList<>(given);
    given.forEach(missing::remove);
    expected.forEach(extra::remove);
    return "%d rows for %d; missing %s, extra %s"
        .formatted(
            given.size(),
            expected.size(),
            missing.subList(0, Math.min(3, missing.size())),
            extra.subList(0, Math.min(3, extra.size())));
  }

  private static List<String> rows(
      jakarta.persistence.Query query, boolean ordered, EntityManager manager) {
    Stream<String> rows = ((List<?>) query.getResultList()).stream().map(row -> text(row, manager));
    return (ordered ? rows : rows.sorted()).toList();
  }

  private static String text(Object value, EntityManager manager) {
    Object plain = Hibernate.unproxy(value);
    if (plain instanceof Object[] row) {
      return Stream.of(row).map(each -> text(each, manager)).toList().toString();
    } else if (plain instanceof Number number) {
      return new BigDecimal(number.toString())
              .setScale(6, RoundingMode.HALF_UP)
              .stripTrailingZeros()
              .toPlainString()
          + " "
          + number.getClass().getSimpleName();
    } else if (plain instanceof java.sql.Date day) {
      return day.toLocalDate().toString();
    }
    return plain != null && Fields.isEntity(plain.getClass())
        ? plain.getClass().getSimpleName()
            + " "
            + manager.getEntityManagerFactory().getPersistenceUnitUtil().getIdentifier(plain)
        : plain instanceof String ? "'" + plain + "'" : String.valueOf(plain);
  }
}
