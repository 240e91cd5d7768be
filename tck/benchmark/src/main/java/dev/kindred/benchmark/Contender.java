package dev.kindred.benchmark;

import dev.kindred.datastore.Datastore;
import dev.kindred.jpa.KindredPersistenceProvider;
import jakarta.persistence.PersistenceConfiguration;
import java.nio.file.Path;
import java.util.Map;
import javax.jdo.JDOHelper;

/**
 * A provider and an interface to it. None of them syncs its commits, and none has a shared cache.
 */
enum Contender {
  HIBERNATE("Hibernate, H2"),
  JPA("Kindred JPA"),
  JDO("Kindred JDO"),
  NATIVE("Kindred native");

  final String title;

  Contender(String title) {
    this.title = title;
  }

  /** Tells whether the contender needs the classes that Kindred has enhanced. */
  boolean isEnhanced() {
    return this == JPA || this == JDO;
  }

  Driver open(Path directory) {
    String url = "kindred:file:" + directory;
    return switch (this) {
      case HIBERNATE ->
          JpaDriver.open(
              "org.hibernate.jpa.HibernatePersistenceProvider", hibernateSettings(directory));
      case JPA ->
          JpaDriver.open(
              KindredPersistenceProvider.class.getName(),
              Map.of(PersistenceConfiguration.JDBC_URL, url, "kindred.durability", "os"));
      case JDO ->
          new JdoDriver(
              JDOHelper.getPersistenceManagerFactory(
                  Map.of("javax.jdo.option.ConnectionURL", url, "kindred.durability", "os")));
      case NATIVE -> new NativeDriver(Datastore.open(url, Map.of("kindred.durability", "os")));
    };
  }

  private static Map<String, ?> hibernateSettings(Path directory) {
    return Map.of(
        PersistenceConfiguration.JDBC_URL,
        "jdbc:h2:file:" + directory.resolve("h2") + ";CACHE_SIZE=524288;QUERY_CACHE_SIZE=64",
        PersistenceConfiguration.SCHEMAGEN_DATABASE_ACTION,
        "create",
        "hibernate.connection.pool_size",
        "16",
        "hibernate.jdbc.batch_size",
        "100",
        "hibernate.order_inserts",
        "true");
  }
}
