package dev.kindred.spring;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.internal.arjuna.utils.UuidProcessId;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import dev.kindred.datastore.store.Settings;
import dev.kindred.jpa.KindredEntityManagerFactory;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceInitializationAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.JdbcTemplateAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.orm.jpa.JpaVendorAdapter;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;
import org.springframework.test.context.support.TestPropertySourceUtils;
import org.springframework.transaction.jta.JtaTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class SetupTest {
  private static final String MEMORY = "kindred.url=kindred:mem:setup";
  private static final String DATA = "spring.sql.init.data-locations=classpath*:leftover/data.sql";
  private static final String SCHEMA =
      "spring.sql.init.schema-locations=classpath:leftover/schema.sql";

  private final ApplicationContextRunner application =
      new ApplicationContextRunner()
          .withBean(
              PersistenceManagedTypes.class, () -> PersistenceManagedTypes.of(Note.class.getName()))
          .withConfiguration(
              AutoConfigurations.of(
                  KindredAutoConfiguration.class,
                  DataSourceAutoConfiguration.class,
                  DataSourceInitializationAutoConfiguration.class,
                  JdbcTemplateAutoConfiguration.class,
                  HibernateJpaAutoConfiguration.class));

  @jakarta.persistence.Entity
  static class Note {
    @jakarta.persistence.Id long id;
  }

  @TempDir Path directory;

  @Test
  void settingsArePassedOnInAnySpelling() {
    application
        .withPropertyValues(
            MEMORY,
            "kindred.cache-size=1m",
            "kindred.queryMemory=2m",
            "spring.jpa.properties.kindred.namespace=a")
        .withInitializer(
            context ->
                context
                    .getEnvironment()
                    .getPropertySources()
                    .addFirst(
                        new SystemEnvironmentPropertySource(
                            "systemEnvironment",
                            Map.of("KINDRED_DURABILITY", "os", "KINDRED_HOME", "/opt"))))
        .run(
            context ->
                assertThat(factory(context).shared().store().settings())
                    .extracting(
                        Settings::cacheSize,
                        Settings::queryMemory,
                        Settings::namespace,
                        Settings::durability)
                    .containsExactly(1L << 20, 2L << 20, "a", Settings.Durability.OS));
  }

  @Test
  void everyPropertyHasMetadata() throws IOException {
    assertThat(
            Files.readString(
                Path.of("src/main/resources/META-INF/spring-configuration-metadata.json")))
        .contains(KindredProperties.names().stream().map(name -> '"' + name + '"').toList());
  }

  @Test
  void mistakesAreExplained() {
    assertRefused("Kindred has no URL");
    assertRefused("does not start with kindred:", "spring.datasource.url=jdbc:kindred:mem:a");
    assertRefused("Did you mean kindred.seed?", MEMORY, "kindred.sead=a.yaml");
    assertRefused("must be one of sync, os", MEMORY, "kindred.durability=fast");
    assertRefused("There is no seed file at a.yaml", MEMORY, "kindred.seed=a.yaml");
    assertRefused("leftover/data.sql would be missing", MEMORY, DATA);
  }

  @Test
  void scriptsThatLoseNoDataAreReported() {
    assertThat(warnings(MEMORY, SCHEMA))
        .singleElement()
        .asString()
        .contains("skips leftover/schema.sql");
    assertThat(warnings(MEMORY, SCHEMA, DATA, "spring.sql.init.mode=never")).isEmpty();
  }

  @Test
  void aRestartKeepsTheDataAndDoesNotSeedAgain() throws IOException {
    Path seed = Files.writeString(directory.resolve("notes.yaml"), "Note: [{id: 1}, {id: 2}]");
    String[] properties = {
      "spring.datasource.url=kindred:file:" + directory.resolve("store"),
      "spring.jpa.hibernate.ddl-auto=create-drop",
      "kindred.seed=optional:absent.yaml, " + seed.toUri()
    };
    application
        .withPropertyValues(properties)
        .run(
            context ->
                factory(context)
                    .runInTransaction(manager -> manager.remove(manager.find(Note.class, 1L))));

    assertThat(warnings(properties)).singleElement().asString().contains("ddl-auto has no effect");
    application
        .withPropertyValues(properties)
        .run(
            context ->
                assertThat(
                        factory(context)
                            .<List<?>>callInTransaction(
                                manager ->
                                    manager.createQuery("select n.id from Note n").getResultList()))
                    .singleElement()
                    .isEqualTo(2L));
  }

  @Test
  void aPartOfTheApplicationWithoutEntitiesStartsUnseeded() {
    new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(KindredAutoConfiguration.class))
        .withPropertyValues(MEMORY, "kindred.seed=shop.yaml")
        .run(context -> assertThat(factory(context).getMetamodel().getEntities()).isEmpty());
  }

  @Test
  void aSqlStoreCanStayBeside() {
    application
        .withPropertyValues(MEMORY, "spring.datasource.url=jdbc:h2:mem:beside", SCHEMA, DATA)
        .run(
            context -> {
              assertThat(factory(context).isOpen()).isTrue();
              assertThat(
                      context
                          .getBean(JdbcTemplate.class)
                          .queryForObject("select name from product", String.class))
                  .isEqualTo("Tea");
            });
  }

  @Test
  void aJtaTransactionManagerIsJoined() throws IOException {
    // Narayana would otherwise open a socket, and write to the working directory.
    arjPropertyManager
        .getCoreEnvironmentBean()
        .setProcessImplementationClassName(UuidProcessId.class.getName());
    arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
    arjPropertyManager.getObjectStoreEnvironmentBean().setObjectStoreDir(directory.toString());
    BeanPopulator.getNamedInstance(ObjectStoreEnvironmentBean.class, "communicationStore")
        .setObjectStoreDir(directory.toString());
    Path seed = Files.writeString(directory.resolve("notes.yaml"), "Note: [{id: 1}]");

    application
        .withPropertyValues(MEMORY, "kindred.seed=" + seed.toUri())
        .withBean(
            JtaTransactionManager.class,
            () ->
                new JtaTransactionManager(
                    com.arjuna.ats.jta.TransactionManager.transactionManager()))
        .run(
            context -> {
              EntityManager manager =
                  SharedEntityManagerCreator.createSharedEntityManager(
                      context.getBean(EntityManagerFactory.class));
              TransactionTemplate transaction =
                  new TransactionTemplate(context.getBean(JtaTransactionManager.class));
              transaction.executeWithoutResult(
                  status -> {
                    manager.remove(manager.find(Note.class, 1L));
                    manager.flush();
                    status.setRollbackOnly();
                  });
              transaction.executeWithoutResult(status -> manager.persist(new Note()));

              assertThat(manager.createQuery("select n.id from Note n", Long.class).getResultList())
                  .containsExactlyInAnyOrder(0L, 1L);
            });
  }

  @Test
  void aJdbcUrlAloneIsLeftToHibernate() {
    application
        .withPropertyValues("spring.datasource.url=jdbc:h2:mem:alone")
        .run(
            context ->
                assertThat(context.getBean(JpaVendorAdapter.class))
                    .isInstanceOf(HibernateJpaVendorAdapter.class));
  }

  @ParameterizedTest
  @CsvSource({"'', false, true", "NONE, false, false", "'', true, false", "ANY, true, true"})
  void aTestMayKeepItsUrl(String replace, boolean setByTest, boolean replaced) {
    new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(KindredTestStoreAutoConfiguration.class))
        .withPropertyValues(MEMORY, "spring.test.database.replace=" + replace)
        .withInitializer(
            context ->
                TestPropertySourceUtils.addInlinedPropertiesToEnvironment(
                    context, setByTest ? MEMORY : "a=b"))
        .run(context -> assertThat(context.containsBean("kindredTestStore")).isEqualTo(replaced));
  }

  private void assertRefused(String explanation, String... properties) {
    application
        .withPropertyValues(properties)
        .run(
            context ->
                assertThat(new SetupFailureAnalyzer().analyze(context.getStartupFailure()))
                    .extracting(analysis -> analysis.getDescription() + " " + analysis.getAction())
                    .asString()
                    .contains(explanation));
  }

  private List<String> warnings(String... properties) {
    var log = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger("dev.kindred");
    ListAppender<ILoggingEvent> events = new ListAppender<>();
    events.start();
    log.addAppender(events);
    application.withPropertyValues(properties).run(context -> assertThat(context).hasNotFailed());
    log.detachAppender(events);
    return events.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
  }

  private static KindredEntityManagerFactory factory(ApplicationContext context) {
    return context.getBean(EntityManagerFactory.class).unwrap(KindredEntityManagerFactory.class);
  }
}
