package dev.kindred.conformance.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.QueryTimeoutException;
import jakarta.persistence.TypedQuery;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a query reads follows its results, not the size of its kind. */
class MillionEntitiesTest {
  private static final int ENTITIES = 1_000_000;
  private static final int BATCH = 5_000;

  @RegisterExtension final Units units = new Units();

  @Entity(name = "Reading")
  static class Reading {
    @Id long id;
    long sensor;
  }

  @Test
  void tenResultsReadAboutTenRows() {
    EntityManagerFactory factory = units.jpa(Map.of("kindred.durability", "os"), Reading.class);
    EntityManager manager = factory.createEntityManager();
    TypedQuery<Reading> equal =
        manager.createQuery("from Reading where sensor = 54321", Reading.class);
    TypedQuery<Reading> top =
        manager
            .createQuery("from Reading where sensor < 70000 order by sensor desc", Reading.class)
            .setMaxResults(10);
    // The index that the empty kind gets at once is kept by the writes.
    assertThat(equal.getResultList()).isEmpty();
    for (long first = 0; first < ENTITIES; first += BATCH) {
      Kindred.datastore(factory)
          .put(
              LongStream.range(first, first + BATCH)
                  .mapToObj(
                      id ->
                          dev.kindred.datastore.Entity.builder(Key.of("Reading", id))
                              .set("sensor", id / 10)
                              .build())
                  .toList());
    }
    for (TypedQuery<Reading> query : List.of(equal, top)) {
      assertThat(query.getResultList()).hasSize(10);
      assertThat(Kindred.explain(query).indexRowsRead()).isBetween(10L, 11L);
      assertThat(Kindred.explain(query).entitiesRead()).isEqualTo(10);
    }
    TypedQuery<Long> count = manager.createQuery("select count(*) from Reading", Long.class);
    assertThat(count.getSingleResult()).isEqualTo(ENTITIES);
    assertThatThrownBy(count.setTimeout(1)::getSingleResult)
        .isInstanceOf(QueryTimeoutException.class);
  }
}
