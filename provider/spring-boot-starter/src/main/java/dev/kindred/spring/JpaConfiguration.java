package dev.kindred.spring;

import dev.kindred.jpa.KindredEntityManagerFactory;
import dev.kindred.spring.seed.Seed;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceConfiguration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import javax.sql.DataSource;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.jpa.autoconfigure.JpaBaseConfiguration;
import org.springframework.boot.jpa.autoconfigure.JpaProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.orm.jpa.vendor.AbstractJpaVendorAdapter;
import org.springframework.transaction.jta.JtaTransactionManager;

/** The entity manager factory, the transaction manager and open-in-view, as Boot makes them. */
@Configuration(proxyBeanMethods = false)
class JpaConfiguration extends JpaBaseConfiguration {
  private static final Log LOG = LogFactory.getLog(JpaConfiguration.class);
  private static final String DDL_AUTO = "spring.jpa.hibernate.ddl-auto";

  /** Boot's own unit. Others that the application builds with Boot's builder are not seeded. */
  private static final String DEFAULT_UNIT = "default";

  private final ApplicationContext context;
  private final KindredProperties properties;
  private final KindredJpaDialect dialect;
  private final String url;

  JpaConfiguration(
      JpaProperties jpa,
      ObjectProvider<JtaTransactionManager> jta,
      ObjectProvider<KindredTestStoreAutoConfiguration.TestStore> testStore,
      KindredJpaDialect dialect,
      ApplicationContext context) {
    super(new NoSqlDataSource(), jpa, jta);
    this.context = context;
    this.dialect = dialect;
    properties = new KindredProperties(context.getEnvironment());
    url = testStore.stream().map(store -> store.url()).findAny().orElseGet(properties::url);
  }

  @Override
  protected AbstractJpaVendorAdapter createJpaVendorAdapter() {
    return new KindredJpaVendorAdapter(dialect) {
      @Override
      public void postProcessEntityManagerFactory(EntityManagerFactory factory) {
        if (factory.getName().equals(DEFAULT_UNIT)) {
          seed(factory);
        }
      }
    };
  }

  @Override
  protected Map<String, Object> getVendorProperties(DataSource unused) {
    if (properties.text(DDL_AUTO).matches("(?i)create|create-drop|truncate|drop")
        && !url.startsWith("kindred:mem:")) {
      LOG.warn(
          "%s has no effect, and the stored data stays. To empty the store at each start, set spring.jpa.properties.%s=drop-and-create."
              .formatted(DDL_AUTO, PersistenceConfiguration.SCHEMAGEN_DATABASE_ACTION));
    }
    Map<String, Object> unit = new HashMap<>(properties.settings());
    unit.put(PersistenceConfiguration.JDBC_URL, url);
    unit.put("kindred.beans", (Function<Class<?>, Object>) this::bean);
    JtaTransactionManager jta = getJtaTransactionManager();
    if (jta != null && jta.getTransactionManager() != null) {
      unit.put("kindred.transactionManager", jta.getTransactionManager());
    }
    return unit;
  }

  /** Returns the bean of a listener's or converter's class, or else a new, autowired object. */
  private <T> T bean(Class<T> type) {
    return context
        .getBeanProvider(type)
        .getIfUnique(() -> context.getAutowireCapableBeanFactory().createBean(type));
  }

  /** Runs before Spring hands the factory to any bean. */
  private void seed(EntityManagerFactory factory) {
    try {
      new Seed(factory.unwrap(KindredEntityManagerFactory.class), context).load(properties.seed());
    } catch (RuntimeException e) {
      // Spring does not know the factory yet, and would leave the store locked.
      factory.close();
      throw e;
    }
  }
}
