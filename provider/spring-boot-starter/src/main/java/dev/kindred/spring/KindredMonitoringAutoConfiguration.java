package dev.kindred.spring;

import io.micrometer.core.instrument.MeterRegistry;
import jakarta.persistence.EntityManagerFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Health and metrics, for an application that has Boot's support for them. */
@AutoConfiguration(
    after = KindredAutoConfiguration.class,
    beforeName =
        "org.springframework.boot.jdbc.autoconfigure.health.DataSourceHealthContributorAutoConfiguration")
@ConditionalOnBean(KindredJpaDialect.class)
public final class KindredMonitoringAutoConfiguration {
  KindredMonitoringAutoConfiguration() {}

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  @ConditionalOnBean(KindredJpaDialect.class)
  static class HealthChecks {
    @Bean
    @ConditionalOnEnabledHealthIndicator("kindred")
    @ConditionalOnMissingBean(name = "kindredHealthIndicator")
    KindredHealthIndicator kindredHealthIndicator(EntityManagerFactory factory) {
      return new KindredHealthIndicator(factory);
    }

    /** Boot's own would find no connection, and health groups that name "db" must go on working. */
    @Bean
    @ConditionalOnEnabledHealthIndicator("db")
    @ConditionalOnBean(NoSqlDataSource.class)
    @ConditionalOnMissingBean(name = {"dbHealthIndicator", "dbHealthContributor"})
    KindredHealthIndicator dbHealthIndicator(EntityManagerFactory factory) {
      return new KindredHealthIndicator(factory);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterRegistry.class)
  @ConditionalOnBean(KindredJpaDialect.class)
  static class Metrics {
    @Bean
    KindredMetrics kindredMetrics(KindredJpaDialect dialect) {
      KindredMetrics metrics = new KindredMetrics();
      dialect.observeFailures(metrics::failed);
      return metrics;
    }
  }
}
