package dev.kindred.spring;

import dev.kindred.Kindred;
import dev.kindred.datastore.Datastore;
import jakarta.persistence.EntityManagerFactory;
import javax.sql.DataSource;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.data.jpa.autoconfigure.DataJpaRepositoriesAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceInitializationAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceTransactionManagerAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.XADataSourceAutoConfiguration;
import org.springframework.boot.transaction.autoconfigure.TransactionAutoConfiguration;
import org.springframework.boot.transaction.autoconfigure.TransactionManagerCustomizationAutoConfiguration;
import org.springframework.boot.transaction.jta.autoconfigure.JtaAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ResourceLoader;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.data.jpa.repository.query.DefaultJpaQueryMethodFactory;
import org.springframework.data.jpa.repository.query.JpaQueryMethodFactory;

/** Makes Kindred the application's JPA provider. */
@AutoConfiguration(
    after = {JtaAutoConfiguration.class, TransactionManagerCustomizationAutoConfiguration.class},
    before = {
      DataSourceAutoConfiguration.class,
      XADataSourceAutoConfiguration.class,
      DataSourceInitializationAutoConfiguration.class,
      DataSourceTransactionManagerAutoConfiguration.class,
      TransactionAutoConfiguration.class,
      DataJpaRepositoriesAutoConfiguration.class
    },
    beforeName =
        "org.springframework.boot.jpa.test.autoconfigure.TestEntityManagerAutoConfiguration")
@Conditional(OnKindredCondition.class)
@Import(JpaConfiguration.class)
public final class KindredAutoConfiguration {
  KindredAutoConfiguration() {}

  @Bean
  static HqlQueryParsing kindredQueryParsing() {
    return new HqlQueryParsing();
  }

  @Bean
  @ConditionalOnMissingBean
  KindredJpaDialect kindredJpaDialect() {
    return new KindredJpaDialect();
  }

  @Bean
  @ConditionalOnMissingBean
  JpaQueryMethodFactory kindredQueryMethodFactory() {
    return new DefaultJpaQueryMethodFactory(new QueryText());
  }

  @Bean(destroyMethod = "")
  @ConditionalOnMissingBean
  @Lazy
  Datastore kindredDatastore(EntityManagerFactory factory) {
    return Kindred.datastore(factory);
  }

  @Configuration(proxyBeanMethods = false)
  @Conditional(WithoutSql.NoSqlUrl.class)
  @ConditionalOnMissingBean(DataSource.class)
  static class WithoutSql {
    @Bean
    NoSqlDataSource dataSource() {
      return new NoSqlDataSource();
    }

    @Bean
    @Lazy(false)
    LeftoverSqlScripts kindredLeftoverSqlScripts(
        Environment environment, ResourceLoader resources) {
      return new LeftoverSqlScripts(environment, resources);
    }

    static final class NoSqlUrl implements Condition {
      @Override
      public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
        KindredProperties properties = new KindredProperties(context.getEnvironment());
        return properties.enabled() && !properties.hasSqlStore();
      }
    }
  }
}
