package dev.kindred.benchmark.driver;

import dev.kindred.datastore.Datastore;
import jakarta.persistence.Persistence;
import jakarta.persistence.PersistenceConfiguration;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import javax.jdo.JDOHelper;

/** A provider on a database, or one of Kindred's APIs. None has a shared cache of objects. */
public enum Contender {
  HIBERNATE_H2("Hibernate, H2", Software.HIBERNATE, Software.H2),
  HIBERNATE_HSQLDB("Hibernate, HSQLDB", Software.HIBERNATE, Software.HSQLDB),
  ECLIPSELINK_H2("EclipseLink, H2", Software.ECLIPSELINK, Software.H2),
  ECLIPSELINK_HSQLDB("EclipseLink, HSQLDB", Software.ECLIPSELINK, Software.HSQLDB),
  HIBERNATE_POSTGRESQL("Hibernate, PostgreSQL", Software.HIBERNATE, Software.POSTGRESQL),
  JPA("Kindred JPA", Software.KINDRED, Software.KINDRED),
  JDO("Kindred JDO", Software.KINDRED, Software.KINDRED),
  NATIVE("Kindred native", Software.KINDRED, Software.KINDRED);

  private static final int DEFAULT_CACHE_MEGABYTES = 768;

  private final String title;
  private final Software provider;
  private final Software database;

  Contender(String title, Software provider, Software database) {
    this.title = title;
    this.provider = provider;
    this.database = database;
  }

  /** Returns its name in a table. */
  public String title() {
    return title;
  }

  /** Tells whether a provider or a database is part of it. */
  public boolean uses(Software software) {
    return software == provider || software == database;
  }

  /** Tells whether Kindred is compared with it. */
  public boolean isPeer() {
    return provider != Software.KINDRED;
  }

  /** Tells whether it has an entity manager factory. */
  public boolean isJpa() {
    return this != JDO && this != NATIVE;
  }

  /** Starts it on a store. */
  public Driver open(Store store) {
    return open(store, provider.name());
  }

  /** Starts it on a store, with a persistence unit other than its own if it has one. */
  public Driver open(Store store, String unit) {
    String url = url(store);
    Map<String, String> properties = properties(store);
    if (this == NATIVE) {
      return new NativeDriver(Datastore.open(url, properties));
    } else if (this == JDO) {
      properties.put("javax.jdo.option.ConnectionURL", url);
      return new JdoDriver(JDOHelper.getPersistenceManagerFactory(properties));
    }
    properties.put(PersistenceConfiguration.JDBC_URL, url);
    return new JpaDriver(Persistence.createEntityManagerFactory(unit, properties));
  }

  /** Gives a store that was loaded with a larger cache its own. HSQLDB ignores the URL in that. */
  public void beforeReopening(Store store) throws SQLException {
    if (database == Software.HSQLDB) {
      execute(store, "set files cache size " + cacheKilobytes(store));
    }
  }

  /** Does for PostgreSQL what H2 and HSQLDB do by themselves: index references, and count rows. */
  public void afterLoading(Store store) throws SQLException {
    if (database == Software.POSTGRESQL) {
      execute(store, "create index on Line (basket_id)", "vacuum analyze", "checkpoint");
    }
  }

  private void execute(Store store, String... commands) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url(store));
        Statement statement = connection.createStatement()) {
      for (String command : commands) {
        statement.execute(command);
      }
    }
  }

  private static int cacheKilobytes(Store store) {
    return 1024 * (store.cacheMegabytes() > 0 ? store.cacheMegabytes() : DEFAULT_CACHE_MEGABYTES);
  }

  private Map<String, String> properties(Store store) {
    Map<String, String> properties = new HashMap<>();
    if (database == Software.HSQLDB) {
      // The name that a plain connection has. EclipseLink would give an empty one.
      properties.put(PersistenceConfiguration.JDBC_USER, "SA");
    }
    if (isPeer()) {
      properties.put(
          PersistenceConfiguration.SCHEMAGEN_DATABASE_ACTION, store.isNew() ? "create" : "none");
      return properties;
    }
    if (!store.synced()) {
      properties.put("kindred.durability", "os");
    }
    if (store.cacheMegabytes() > 0) {
      properties.put("kindred.cacheSize", store.cacheMegabytes() + "m");
    }
    return properties;
  }

  private String url(Store store) {
    int kilobytes = cacheKilobytes(store);
    return switch (database) {
      case H2 ->
          "jdbc:h2:file:" + store.location() + "/h2;QUERY_CACHE_SIZE=64;CACHE_SIZE=" + kilobytes;
      case HSQLDB ->
          "jdbc:hsqldb:file:"
              + store.location()
              + "/hsqldb;shutdown=true;hsqldb.default_table_type=cached;hsqldb.tx=mvcc"
              + ";hsqldb.log_size=1000;hsqldb.nio_max_size=4096;hsqldb.cache_rows=8000000"
              + ";hsqldb.cache_size="
              + kilobytes;
      case POSTGRESQL -> store.location() + "&reWriteBatchedInserts=true";
      default -> "kindred:file:" + store.location();
    };
  }
}
