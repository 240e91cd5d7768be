package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import dev.kindred.datastore.Isolation;
import dev.kindred.jpa.KindredPersistenceProvider;
import dev.kindred.jpa.KindredTransaction;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import jakarta.inject.Inject;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Convert;
import jakarta.persistence.Converter;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.LockModeType;
import jakarta.persistence.LockTimeoutException;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.PrePersist;
import jakarta.persistence.RollbackException;
import jakarta.persistence.spi.PersistenceUnitInfo;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What frameworks ask of a provider. */
class ContainersTest {
  private static final List<String> DISPOSED = new CopyOnWriteArrayList<>();

  @Dependent
  static class Signature {
    String text() {
      return "!";
    }
  }

  static class Signer {
    @Inject Signature signature;

    @PrePersist
    void sign(Letter letter) {
      letter.text += signature.text();
    }

    @PreDestroy
    void dispose() {
      DISPOSED.add("signer");
    }
  }

  @Converter
  static class Marker implements AttributeConverter<String, String> {
    @Inject Signature signature;

    @Override
    public String convertToDatabaseColumn(String text) {
      return signature.text() + text;
    }

    @Override
    public String convertToEntityAttribute(String stored) {
      return stored.substring(1);
    }
  }

  @Entity
  @EntityListeners(Signer.class)
  static class Letter {
    @Id long id;

    @Convert(converter = Marker.class)
    String text = "hello";
  }

  @Entity
  static class Page {
    @Id long id;
    int views;

    static Page of(long id) {
      Page page = new Page();
      page.id = id;
      return page;
    }
  }

  @RegisterExtension final Units units = new Units();

  private static Object storedText(EntityManagerFactory factory) {
    factory.runInTransaction(manager -> manager.persist(new Letter()));
    return Kindred.datastore(factory).get(Key.of("Letter", 0)).get("text");
  }

  @Test
  void cdiInjectsListenersAndConvertersAndDisposesOfThem() {
    try (SeContainer cdi =
        SeContainerInitializer.newInstance()
            .disableDiscovery()
            .addBeanClasses(Signature.class)
            .initialize()) {
      EntityManagerFactory factory =
          units.jpa(Map.of("jakarta.persistence.bean.manager", cdi.getBeanManager()), Letter.class);
      assertThat(storedText(factory)).isEqualTo("!hello!");
      factory.close();
      assertThat(DISPOSED).containsExactly("signer");
    }
  }

  @Test
  void anyOtherContainerIsAskedOnceForEachBeanOnFirstUse() {
    Signer signer = new Signer();
    Marker marker = new Marker();
    signer.signature = new Signature();
    marker.signature = new Signature();
    Map<Class<?>, Object> unused =
        new HashMap<>(Map.of(Signer.class, signer, Marker.class, marker));
    EntityManagerFactory factory =
        units.jpa(
            Map.of("kindred.beans", (Function<Class<?>, Object>) unused::remove), Letter.class);
    assertThat(unused).hasSize(2);
    assertThat(storedText(factory)).isEqualTo("!hello!");
    factory.runInTransaction(
        manager -> assertThat(manager.find(Letter.class, 0L).text).isEqualTo("hello!"));
  }

  @Test
  void aContainerStartsAUnitThatItDescribes() {
    Properties properties = new Properties();
    properties.put(PersistenceConfiguration.JDBC_URL, "overridden");
    Map<String, Object> answers =
        Map.of(
            "getPersistenceUnitName",
            "described",
            "getManagedClassNames",
            List.of(Page.class.getName()),
            "getMappingFileNames",
            List.of(),
            "getJarFileUrls",
            List.of(),
            "excludeUnlistedClasses",
            true,
            "getClassLoader",
            getClass().getClassLoader(),
            "getProperties",
            properties);
    PersistenceUnitInfo info =
        (PersistenceUnitInfo)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {PersistenceUnitInfo.class},
                (self, method, arguments) -> answers.get(method.getName()));
    try (EntityManagerFactory factory =
        new KindredPersistenceProvider()
            .createContainerEntityManagerFactory(
                info, Map.of(PersistenceConfiguration.JDBC_URL, units.url()))) {
      factory.runInTransaction(manager -> manager.persist(new Page()));
      assertThat(factory.getName()).isEqualTo("described");
      assertThat(Kindred.datastore(factory).get(Key.of("Page", 0))).isNotNull();
    }
  }

  @Test
  void aReadOnlyTransactionWritesNothingAndTheNextOneIsOrdinary() {
    EntityManagerFactory factory = units.jpa(Page.class);
    factory.runInTransaction(manager -> manager.persist(new Page()));
    EntityManager manager = factory.createEntityManager();
    KindredTransaction transaction = manager.unwrap(KindredTransaction.class);
    List<Runnable> writes =
        List.of(
            () -> manager.persist(Page.of(1)),
            () -> manager.createQuery("delete from Page").executeUpdate(),
            manager::flush);
    for (Runnable write : writes) {
      transaction.setReadOnly(true);
      transaction.begin();
      manager.find(Page.class, 0L).views++;
      assertThatThrownBy(write::run)
          .isInstanceOf(PersistenceException.class)
          .hasMessageContaining("read-only");
      transaction.rollback();
    }
    transaction.setReadOnly(true);
    transaction.begin();
    manager.find(Page.class, 0L).views = 5;
    transaction.commit();
    assertThat(Kindred.datastore(factory).get(Key.of("Page", 0)).get("views")).isEqualTo(0L);
    transaction.begin();
    transaction.commit();
    assertThat(Kindred.datastore(factory).get(Key.of("Page", 0)).get("views")).isEqualTo(5L);
  }

  @Test
  void anIsolationHoldsForOneTransaction() {
    EntityManagerFactory factory = units.jpa(Page.class);
    EntityManager manager = factory.createEntityManager();
    KindredTransaction transaction = manager.unwrap(KindredTransaction.class);
    LongConsumer writeSkew =
        id -> {
          transaction.begin();
          manager.createQuery("from Page").getResultList();
          factory.runInTransaction(other -> other.persist(Page.of(id)));
          manager.persist(Page.of(-id));
          transaction.commit();
        };
    transaction.setIsolation(Isolation.SERIALIZABLE);
    assertThatThrownBy(() -> writeSkew.accept(1))
        .isInstanceOf(RollbackException.class)
        .hasCauseInstanceOf(OptimisticLockException.class);
    writeSkew.accept(2);
  }

  @Test
  void aTimeoutEndsAnEndlessWaitAndFailsTheCommit() {
    EntityManagerFactory factory =
        units.jpa(Map.of(PersistenceConfiguration.LOCK_TIMEOUT, -1), Page.class);
    EntityManager manager = factory.createEntityManager();
    manager.getTransaction().setTimeout(1);
    manager.getTransaction().begin();
    factory.runInTransaction(
        holder -> {
          holder.find(Page.class, 0L, LockModeType.PESSIMISTIC_WRITE);
          assertThatThrownBy(() -> manager.find(Page.class, 0L, LockModeType.PESSIMISTIC_WRITE))
              .isInstanceOf(LockTimeoutException.class);
        });
    assertThatThrownBy(manager.getTransaction()::commit)
        .isInstanceOf(RollbackException.class)
        .hasMessageContaining("timeout");
  }
}
