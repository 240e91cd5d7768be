package dev.kindred.spring.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;

import dev.kindred.Key;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.testing.Fault;
import dev.kindred.datastore.testing.FaultInjector;
import dev.kindred.jpa.KindredTransaction;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.IncorrectResultSizeDataAccessException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.orm.ObjectOptimisticLockingFailureException;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;
import org.springframework.transaction.NestedTransactionNotSupportedException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionTimedOutException;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.context.WebApplicationContext;

/** The whole application, with real commits. */
@SpringBootTest
@Tag("either-class-path")
class ApplicationTest {
  @Autowired Customers customers;
  @Autowired Products products;
  @Autowired PlatformTransactionManager transactions;
  @Autowired WebApplicationContext context;
  @Autowired MeterRegistry meters;

  @Test
  void aFailureRollsBack() {
    assertThatThrownBy(
            () ->
                transaction()
                    .executeWithoutResult(
                        status -> {
                          customers.saveAndFlush(new Customer("Ghost"));
                          throw new IllegalStateException();
                        }))
        .isInstanceOf(IllegalStateException.class);

    assertThat(customers.existsByName("Ghost")).isFalse();
  }

  @Test
  void aReadOnlyTransactionStoresNothing() {
    TransactionTemplate readOnly = transaction();
    readOnly.setReadOnly(true);
    readOnly.executeWithoutResult(status -> customers.findById(1L).orElseThrow().name = "Eve");

    assertThat(customers.findById(1L).orElseThrow().name).isEqualTo("Ada");
    assertThatThrownBy(() -> readOnly.execute(status -> customers.save(new Customer("Eve"))))
        .isInstanceOf(DataAccessException.class)
        .hasMessageContaining("read-only");
  }

  @ParameterizedTest
  @CsvSource({"READ_COMMITTED, 1", "REPEATABLE_READ, 0", "SERIALIZABLE, 0"})
  void isolation(String level, long seen) {
    TransactionTemplate reader = transaction();
    reader.setIsolationLevelName("ISOLATION_" + level);
    reader.setReadOnly(true);

    assertThat(
            reader.<Long>execute(
                status -> {
                  long before = customers.count();
                  transaction().execute(other -> customers.save(new Customer(level)));
                  return customers.count() - before;
                }))
        .isEqualTo(seen);
  }

  @Test
  void aNestedTransactionIsRefused() {
    TransactionTemplate nested = transaction();
    nested.setPropagationBehavior(TransactionDefinition.PROPAGATION_NESTED);

    assertThatThrownBy(
            () -> transaction().execute(outer -> nested.execute(inner -> customers.count())))
        .isInstanceOf(NestedTransactionNotSupportedException.class);
  }

  @Test
  void timeout() {
    EntityManager manager =
        SharedEntityManagerCreator.createSharedEntityManager(
            context.getBean(EntityManagerFactory.class));
    TransactionTemplate limited = transaction();
    limited.setTimeout(30);
    assertThat(
            limited.<Integer>execute(
                status -> manager.unwrap(KindredTransaction.class).getTimeout()))
        .isEqualTo(30);

    limited.setTimeout(0);
    assertThatThrownBy(() -> limited.execute(status -> customers.count()))
        .isInstanceOf(TransactionTimedOutException.class);
  }

  @Test
  void brokenConstraintsAreTranslated() {
    Customer twin = new Customer("Twin");
    twin.email = "ada@example.org";

    assertThatThrownBy(() -> customers.save(twin))
        .isInstanceOf(DataIntegrityViolationException.class)
        .hasMessageContaining("email");
    assertThatThrownBy(() -> customers.saveAndFlush(new Customer(null)))
        .isInstanceOf(DataIntegrityViolationException.class)
        .hasMessageContaining("name");
    assertThatThrownBy(() -> products.deleteById(1L))
        .isInstanceOf(DataIntegrityViolationException.class);
    assertThatThrownBy(() -> customers.findByAge(41))
        .isInstanceOf(IncorrectResultSizeDataAccessException.class);
  }

  @Test
  void conflictsAreTranslatedAndCounted() {
    Customer stale = customers.save(new Customer("Rosalind"));
    Consumer<Integer> age =
        years ->
            transaction().execute(status -> customers.findById(stale.id).orElseThrow().age = years);
    age.accept(1);

    assertThatThrownBy(() -> customers.save(stale))
        .isInstanceOf(ObjectOptimisticLockingFailureException.class);
    assertThatThrownBy(
            () ->
                transaction()
                    .executeWithoutResult(
                        status -> {
                          customers.findById(stale.id).orElseThrow().age = 2;
                          age.accept(3);
                        }))
        .isInstanceOf(ObjectOptimisticLockingFailureException.class);
    assertThat(
            meters
                .get("kindred.failures")
                .tag("exception", "JpaOptimisticLockingFailureException")
                .counter()
                .count())
        .isEqualTo(2);
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        Arguments.of(Fault.commitTimeout(), QueryTimeoutException.class),
        Arguments.of(Fault.readTimeout(), QueryTimeoutException.class),
        Arguments.of(Fault.commitOutage(), TransientDataAccessResourceException.class),
        Arguments.of(Fault.readOutage(), TransientDataAccessResourceException.class),
        Arguments.of(Fault.readOnly(), TransientDataAccessResourceException.class),
        Arguments.of(Fault.lostCommit(), DataAccessResourceFailureException.class));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void failuresOfTheStoreAreTranslated(Fault fault, Class<? extends Throwable> expected) {
    try (FaultInjector faults = FaultInjector.on(context.getBean(Datastore.class))) {
      faults.inject(fault);
      assertThatThrownBy(
              () -> transaction().execute(status -> customers.findById(1L).orElseThrow().age = 99))
          .isInstanceOf(expected);
    }
  }

  @Test
  void aViewReadsLazyCollections() throws Exception {
    MockMvc web = MockMvcBuilders.webAppContextSetup(context).build();

    assertThat(
            web.perform(get("/customers/1/purchases"))
                .andReturn()
                .getResponse()
                .getContentAsString())
        .isEqualTo("2");
  }

  @Test
  void health() {
    assertThat(context.getBeansOfType(HealthIndicator.class))
        .extractingByKeys("kindredHealthIndicator", "dbHealthIndicator")
        .allSatisfy(
            indicator -> {
              assertThat(indicator.health().getStatus()).isEqualTo(Status.UP);
              assertThat(indicator.health().getDetails())
                  .containsEntry("engine", "mem")
                  .containsEntry("readOnly", false);
            });
    assertThat(context.containsBean("dbHealthContributor")).isFalse();
  }

  @Test
  void transactionsAreMeasured() {
    var commits =
        meters
            .get("kindred.transactions")
            .tags("outcome", "committed", "read.only", "false")
            .timer();
    var active = meters.get("kindred.transactions.active").gauge();
    long before = commits.count();

    assertThat(transaction().<Double>execute(status -> active.value())).isEqualTo(1);
    assertThat(active.value()).isZero();
    assertThat(commits.count()).isEqualTo(before + 1);
  }

  @Test
  void theNativeApiIsABeanAndJdbcIsRefused() {
    assertThat(context.getBean(Datastore.class).get(Key.of("Product", 2)).get("name"))
        .isEqualTo("Cake");
    assertThatThrownBy(() -> context.getBean(JdbcTemplate.class).execute("select 1"))
        .rootCause()
        .hasMessageContaining("Kindred has no SQL");
  }

  private TransactionTemplate transaction() {
    TransactionTemplate template = new TransactionTemplate(transactions);
    template.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
    return template;
  }
}
