package dev.kindred.conformance.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Key;
import dev.kindred.Kindred;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.ValidationMode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queries over five million entities, in a JVM of their own with a heap of 256 MB. */
class SmallHeapTest {
  private static final int READINGS = 5_000_000;

  @Entity(name = "Reading")
  static class Reading {
    @Id long id;
    String station;
    long level;
  }

  @Test
  void resultsStreamAndATopTenKeepsTen(@TempDir Path directory)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "--enable-native-access=ALL-UNNAMED",
                "-Dsun.misc.unsafe.memory.access=allow",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapTest.class.getName(),
                "kindred:file:" + directory)
            .redirectErrorStream(true)
            .start();
    assertThat(process.inputReader().lines().toList())
        .containsExactly(
            "streamed " + (long) READINGS * (READINGS - 1) / 2,
            "top " + LongStream.rangeClosed(1, 10).mapToObj(rank -> READINGS - rank).toList(),
            "a full sort is refused: true");
    assertThat(process.waitFor()).isZero();
  }

  public static void main(String[] arguments) {
    try (EntityManagerFactory factory =
            new PersistenceConfiguration("readings")
                .managedClass(Reading.class)
                .validationMode(ValidationMode.NONE)
                .properties(
                    Map.of(
                        PersistenceConfiguration.JDBC_URL,
                        arguments[0],
                        "kindred.durability",
                        "os",
                        "kindred.indexes",
                        "declared"))
                .createEntityManagerFactory();
        EntityManager manager = factory.createEntityManager()) {
      for (long first = 0; first < READINGS; first += 2_000) {
        // The factor shares no divisor with the count, so each level comes once.
        Kindred.datastore(factory)
            .put(
                LongStream.range(first, first + 2_000)
                    .mapToObj(
                        i ->
                            dev.kindred.datastore.Entity.builder(Key.of("Reading", i + 1))
                                .set("station", "s" + i % 100)
                                .set("level", i * 7_919 % READINGS)
                                .build())
                    .toList());
      }
      try (Stream<Object[]> rows =
          manager
              .createQuery("select station, level from Reading", Object[].class)
              .getResultStream()) {
        System.out.println("streamed " + rows.mapToLong(row -> (Long) row[1]).sum());
      }
      System.out.println(
          "top "
              + manager
                  .createQuery(
                      "select level, station from Reading order by level desc", Object[].class)
                  .setMaxResults(10)
                  .getResultStream()
                  .map(row -> row[0])
                  .toList());
      try {
        manager
            .createQuery("select station from Reading order by level")
            .getResultStream()
            .forEach(station -> {});
      } catch (PersistenceException e) {
        System.out.println(
            "a full sort is refused: " + e.getMessage().contains("kindred.queryMemory"));
      }
    }
  }
}
