package dev.kindred.spring;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.datastore.Datastore;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceConfiguration;
import org.springframework.boot.health.contributor.AbstractHealthIndicator;
import org.springframework.boot.health.contributor.Health;

/** Up while the store answers a read. It shows the engine, since the URL may hold a password. */
final class KindredHealthIndicator extends AbstractHealthIndicator {
  private final EntityManagerFactory factory;

  KindredHealthIndicator(EntityManagerFactory factory) {
    super("Kindred's health check failed");
    this.factory = factory;
  }

  @Override
  protected void doHealthCheck(Health.Builder health) {
    Datastore datastore = Kindred.datastore(factory);
    datastore.get(Key.of("HealthCheck", 1).inNamespace(datastore.namespace()));
    String url = String.valueOf(factory.getProperties().get(PersistenceConfiguration.JDBC_URL));
    health
        .up()
        .withDetail("database", "Kindred")
        .withDetail("engine", url.replaceFirst("(?s)kindred:(\\w+).*", "$1"))
        .withDetail("readOnly", datastore.maintenance().isReadOnly());
  }
}
