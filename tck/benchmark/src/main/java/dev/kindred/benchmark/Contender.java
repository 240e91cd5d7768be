package dev.kindred.benchmark;

import dev.kindred.datastore.Datastore;
import jakarta.persistence.PersistenceConfiguration;
import java.nio.file.Path;
import java.util.Map;
import javax.jdo.JDOHelper;

/**
 * A provider and an interface to it. None of them syncs its commits, and none has a shared cache.
 */
enum Contender {
  HIBERNATE_H2("Hibernate, H2"),
  HIBERNATE_HSQLDB("Hibernate, HSQLDB"),
  ECLIPSELINK_H2("EclipseLink, H2"),
  ECLIPSELINK_HSQLDB("EclipseLink, HSQLDB"),
  JPA("Kindred JPA"),
  JDO("Kindred JDO"),
  NATIVE("Kindred native");

  final String title;

  Contender(String title) {
    this.title = title;
  }

  boolean isPeer() {
    return compareTo(JPA) < 0;
  }

  /** Tells whether the contender needs the classes that Kindred has enhanced. */
  boolean isEnhanced() {
    return this == JPA || this == JDO;
  }

  /** Tells whether the contender needs EclipseLink's agent, which weaves the classes. */
  boolean isWoven() {
    return this == ECLIPSELINK_H2 || this == ECLIPSELINK_HSQLDB;
  }

  Driver open(Path directory) {
    String url = "kindred:file:" + directory;
    String h2 =
        "jdbc:h2:file:" + directory.resolve("h2") + ";CACHE_SIZE=524288;QUERY_CACHE_SIZE=64";
    String hsqldb =
        "jdbc:hsqldb:file:"
            + directory.resolve("hsqldb")
            + ";hsqldb.default_table_type=cached;hsqldb.cache_rows=4000000;hsqldb.cache_size=524288;hsqldb.log_size=1000;hsqldb.tx=mvcc";
    return switch (this) {
      case HIBERNATE_H2 -> hibernate(h2);
      case HIBERNATE_HSQLDB -> hibernate(hsqldb);
      case ECLIPSELINK_H2 -> eclipseLink(h2);
      case ECLIPSELINK_HSQLDB -> eclipseLink(hsqldb);
      case JPA ->
          JpaDriver.open(
              "kindred",
              Map.of(PersistenceConfiguration.JDBC_URL, url, "kindred.durability", "os"));
      case JDO ->
          new JdoDriver(
              JDOHelper.getPersistenceManagerFactory(
                  Map.of("javax.jdo.option.ConnectionURL", url, "kindred.durability", "os")));
      case NATIVE -> new NativeDriver(Datastore.open(url, Map.of("kindred.durability", "os")));
    };
  }

  private static Driver hibernate(String url) {
    return JpaDriver.open("hibernate", Map.of(PersistenceConfiguration.JDBC_URL, url));
  }

  private static Driver eclipseLink(String url) {
    return JpaDriver.open("eclipselink", Map.of(PersistenceConfiguration.JDBC_URL, url));
  }
}
