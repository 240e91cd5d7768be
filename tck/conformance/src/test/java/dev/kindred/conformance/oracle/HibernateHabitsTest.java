package dev.kindred.conformance.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.Stores;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.Query;
import jakarta.persistence.ValidationMode;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.hibernate.Hibernate;
import org.junit.jupiter.api.Test;

/** The statements in {@code habits.jpql} give what Hibernate gives on H2, in the same classes. */
class HibernateHabitsTest {
  @Test
  void handWrittenStatements() throws IOException {
    List<String> differences = new ArrayList<>();
    try (InputStream file = getClass().getResourceAsStream("habits.jpql");
        EntityManagerFactory oracle =
            open(
                Map.of(
                    PersistenceConfiguration.JDBC_URL,
                    "jdbc:h2:mem:habits",
                    PersistenceConfiguration.SCHEMAGEN_DATABASE_ACTION,
                    "create",
                    "jakarta.persistence.provider",
                    "org.hibernate.jpa.HibernatePersistenceProvider"));
        EntityManagerFactory kindred =
            open(
                Map.of(
                    PersistenceConfiguration.JDBC_URL,
                    Stores.freshUrl(),
                    "kindred.indexes",
                    "all"))) {
      for (String line : new String(file.readAllBytes(), StandardCharsets.UTF_8).lines().toList()) {
        if (!line.isBlank() && !line.startsWith("#")) {
          String expected = outcome(oracle, line);
          String actual = outcome(kindred, line);
          if (!actual.equals(expected) || actual.startsWith("failed")) {
            differences.add("%n%s%n  H %s%n  K %s".formatted(line, expected, actual));
          }
        }
      }
    }
    assertThat(String.join("", differences)).isEmpty();
  }

  private static EntityManagerFactory open(Map<String, ?> properties) {
    PersistenceConfiguration unit =
        new PersistenceConfiguration("store")
            .validationMode(ValidationMode.NONE)
            .properties(properties);
    Store.CLASSES.forEach(unit::managedClass);
    EntityManagerFactory factory = unit.createEntityManagerFactory();
    factory.runInTransaction(Store::fill);
    return factory;
  }

  /** Runs the statements of one line, which semicolons part, and rolls them back. */
  private static String outcome(EntityManagerFactory factory, String line) {
    try (EntityManager manager = factory.createEntityManager()) {
      manager.getTransaction().begin();
      try {
        return Stream.of(line.split("; ")).map(jpql -> run(manager, jpql)).toList().toString();
      } catch (RuntimeException | AssertionError e) {
        return "failed: " + e.toString().lines().findFirst().orElseThrow();
      } finally {
        manager.getTransaction().rollback();
      }
    }
  }

  private static String run(EntityManager manager, String jpql) {
    Query query = manager.createQuery(jpql);
    query
        .getParameters()
        .forEach(each -> query.setParameter(each.getName(), value(each.getName(), manager)));
    if (jpql.matches("(update|delete|insert) .*")) {
      return "changed " + query.executeUpdate();
    }
    Stream<String> rows = ((List<?>) query.getResultList()).stream().map(row -> text(row, manager));
    return (jpql.contains(" order by ") ? rows : rows.sorted()).toList().toString();
  }

  private static Object value(String name, EntityManager manager) {
    return switch (name) {
      case "nothing" -> null;
      case "none" -> List.of();
      case "two" -> 2;
      case "ten" -> 10L;
      case "half" -> 0.5;
      case "yes" -> true;
      case "text" -> "tea";
      case "names" -> List.of("Ann", "Cy");
      case "ids" -> List.of(10L, 21L);
      case "uuid" -> Store.buyerId(1);
      case "uuids" -> List.of(Store.buyerId(1), Store.buyerId(3));
      case "status" -> Store.Status.PAID;
      case "statuses" -> List.of(Store.Status.PAID, Store.Status.OPEN);
      case "email" -> new Store.Email("Bob@shop.test");
      case "phone" -> new Store.Phone("home", "5510");
      case "lineId" -> new Store.LineId(10L, 9);
      case "lineIds" -> List.of(new Store.LineId(10L, 9), new Store.LineId(31L, 11));
      case "stockId" -> new Store.StockId("north", 9);
      case "instant" -> Store.START.plus(Duration.ofDays(30));
      case "date" -> Date.from(Store.START.plus(Duration.ofDays(50)));
      case "offset" -> Store.START.plus(Duration.ofDays(30)).atOffset(ZoneOffset.ofHours(5));
      case "day" -> LocalDate.of(2024, 2, 11);
      case "time" -> LocalDateTime.of(2024, 2, 11, 12, 0);
      case "duration" -> Duration.ofHours(21);
      case "buyer" -> manager.getReference(Store.Buyer.class, Store.buyerId(2));
      case "buyers" ->
          List.of(value("buyer", manager), manager.find(Store.Buyer.class, Store.buyerId(1)));
      case "line" -> manager.find(Store.Line.class, value("lineId", manager));
      case "country" -> manager.find(Store.Country.class, "Ch");
      case "category" -> manager.find(Store.Category.class, 8);
      default -> throw new IllegalArgumentException(name);
    };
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
    } else if (plain instanceof Date date) {
      return "Date " + date.getTime();
    }
    return plain != null && Store.CLASSES.contains(plain.getClass())
        ? plain.getClass().getSimpleName()
            + " "
            + manager.getEntityManagerFactory().getPersistenceUnitUtil().getIdentifier(plain)
        : plain instanceof String ? "'" + plain + "'" : String.valueOf(plain);
  }
}
