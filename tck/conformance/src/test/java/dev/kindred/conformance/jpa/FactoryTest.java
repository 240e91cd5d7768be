package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import jakarta.persistence.Cache;
import jakarta.persistence.CacheRetrieveMode;
import jakarta.persistence.CacheStoreMode;
import jakarta.persistence.Cacheable;
import jakarta.persistence.ColumnResult;
import jakarta.persistence.ConstructorResult;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.EntityResult;
import jakarta.persistence.FetchType;
import jakarta.persistence.FlushModeType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.NamedNativeQuery;
import jakarta.persistence.Persistence;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.PersistenceUnitUtil;
import jakarta.persistence.SchemaManager;
import jakarta.persistence.SchemaValidationException;
import jakarta.persistence.SequenceGenerator;
import jakarta.persistence.SharedCacheMode;
import jakarta.persistence.SqlResultSetMapping;
import jakarta.persistence.Table;
import jakarta.persistence.TableGenerator;
import jakarta.persistence.Version;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FactoryTest {
  @Entity
  @SequenceGenerator(name = "numbers", initialValue = 1000)
  static class Invoice {
    @Id
    @GeneratedValue(generator = "numbers")
    Long id;
  }

  @Entity
  static class Receipt {
    @Id
    @GeneratedValue(strategy = GenerationType.TABLE)
    @TableGenerator(initialValue = 50)
    Integer id;
  }

  record Summary(int number, String text) {}

  @Entity
  @SqlResultSetMapping(
      name = "summary",
      classes =
          @ConstructorResult(
              targetClass = Summary.class,
              columns = {
                @ColumnResult(name = "ID", type = int.class),
                @ColumnResult(name = "body")
              }),
      columns = @ColumnResult(name = "version"))
  @NamedNativeQuery(
      name = "memos",
      query = "SELECT * FROM Memo",
      entities = @EntityResult(entityClass = Memo.class))
  @Cacheable
  @Table(indexes = @jakarta.persistence.Index(columnList = "text"))
  static class Memo implements Serializable {
    private static final long serialVersionUID = 1L;
    @Id long id;
    String text;
    @Version Long version;

    @ManyToOne(fetch = FetchType.LAZY)
    Memo previous;

    static Memo of(long id, String text) {
      Memo memo = new Memo();
      memo.id = id;
      memo.text = text;
      return memo;
    }
  }

  @Entity
  static class Quirk {
    private long id;
    private String description;

    @Id
    long getId() {
      return id;
    }

    void setId(long id) {
      this.id = id;
    }

    String getdescription() {
      return description;
    }

    void setdescription(String description) {
      this.description = description;
    }
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory =
      units.jpa(Invoice.class, Receipt.class, Memo.class, Quirk.class);

  @Test
  void everyMethodOfTheApiIsImplemented() {
    EntityManager manager = factory.createEntityManager();
    for (Object implementation :
        List.of(
            factory,
            manager,
            manager.getTransaction(),
            manager.createQuery("from Memo"),
            manager.createEntityGraph(Memo.class),
            factory.getPersistenceUnitUtil(),
            factory.getSchemaManager(),
            factory.getMetamodel(),
            factory.getCriteriaBuilder())) {
      assertThat(implementation.getClass().getMethods())
          .noneMatch(method -> Modifier.isAbstract(method.getModifiers()));
    }
    assertThatThrownBy(() -> manager.createStoredProcedureQuery("p"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("stored procedures");
    assertThatThrownBy(() -> manager.runWithConnection(connection -> {}))
        .hasMessageContaining("JDBC");
  }

  @Test
  void idsStartWhereTheirGeneratorsSayAndGoOnInAnotherFactory() {
    assertThat(
            factory.<List<Number>>callInTransaction(
                manager ->
                    List.of(manager.merge(new Invoice()).id, manager.merge(new Receipt()).id)))
        .containsExactly(1000L, 51);
    assertThat(
            units
                .jpa(Invoice.class)
                .<Long>callInTransaction(manager -> manager.merge(new Invoice()).id))
        .isEqualTo(1001);
  }

  @Test
  void noSharedCacheHidesWhatAnotherFactoryWrote() {
    factory.runInTransaction(manager -> manager.persist(Memo.of(1, "a")));
    units
        .jpa(Map.of(PersistenceConfiguration.CACHE_MODE, SharedCacheMode.ALL), Memo.class)
        .runInTransaction(manager -> manager.find(Memo.class, 1L).text += "b");
    factory.runInTransaction(
        manager ->
            manager.find(Memo.class, 1L, CacheRetrieveMode.USE, CacheStoreMode.REFRESH).text +=
                "c");
    Cache cache = factory.getCache();
    assertThat(cache.contains(Memo.class, 1L)).isFalse();
    cache.evictAll();
    EntityManager manager =
        factory.createEntityManager(Map.of("jakarta.persistence.cache.retrieveMode", "BYPASS"));
    assertThat(manager.getCacheRetrieveMode()).isEqualTo(CacheRetrieveMode.BYPASS);
    assertThat(manager.createQuery("select text from Memo", String.class).getSingleResult())
        .isEqualTo("abc");
  }

  @Test
  void theSchemaManagerEmptiesOnlyTheUnitsKinds() throws SchemaValidationException {
    factory.runInTransaction(
        manager -> {
          Memo second = Memo.of(2, "b");
          second.previous = manager.merge(Memo.of(1, "a"));
          manager.persist(second);
          manager.persist(new Invoice());
        });
    SchemaManager schema = units.jpa(Memo.class).getSchemaManager();
    schema.drop(true);
    schema.create(true);
    schema.validate();
    EntityManager manager = factory.createEntityManager();
    assertThat(manager.createQuery("from Memo").getResultList()).isEmpty();
    assertThat(manager.createQuery("from Invoice").getResultList()).hasSize(1);
  }

  @Test
  void theUnitUtilKnowsIdsVersionsAndWhatIsLoaded() {
    PersistenceUnitUtil util = factory.getPersistenceUnitUtil();
    assertThat(util.getIdentifier(Memo.of(7, "new"))).isEqualTo(7L);
    factory.runInTransaction(manager -> manager.persist(Memo.of(1, "a")));
    Memo readOutside;
    try (EntityManager manager = factory.createEntityManager()) {
      readOutside = manager.getReference(Memo.class, 1L);
      assertThat(Persistence.getPersistenceUtil().isLoaded(readOutside)).isFalse();
      util.load(readOutside);
      assertThat(util.isLoaded(readOutside, "text")).isTrue();
    }
    assertThat(List.of(util.getIdentifier(readOutside), util.getVersion(readOutside)))
        .containsExactly(1L, 0L);
    readOutside.text = "b";
    factory.runInTransaction(manager -> manager.merge(readOutside));
    assertThat(Kindred.datastore(factory).get(Key.of("Memo", 1)).get("text")).isEqualTo("b");
  }

  @Test
  void resultSetMappingsShapeNativeQueries() {
    factory.runInTransaction(manager -> manager.persist(Memo.of(1, "a")));
    EntityManager manager = factory.createEntityManager();
    assertThat(
            (Object[])
                manager
                    .createNativeQuery("SELECT version, text AS body, id FROM Memo", "summary")
                    .getSingleResult())
        .containsExactly(new Summary(1, "a"), 0L);
    assertThat(manager.createNamedQuery("memos", Memo.class).getSingleResult())
        .isSameAs(manager.find(Memo.class, 1L));
    assertThatThrownBy(() -> manager.createNativeQuery("SELECT id FROM Memo", "summary"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("body");
  }

  @Test
  void aWrongArgumentDoomsTheTransaction() {
    EntityManager manager = factory.createEntityManager();
    for (Runnable misuse :
        List.<Runnable>of(
            () -> manager.find(String.class, 1),
            () -> manager.contains("text"),
            () -> manager.createQuery("nonsense"))) {
      manager.getTransaction().begin();
      assertThatThrownBy(misuse::run).isInstanceOf(IllegalArgumentException.class);
      assertThat(manager.getTransaction().getRollbackOnly()).isTrue();
      manager.getTransaction().rollback();
    }
  }

  @Test
  void closingAManagerWritesNothing() {
    try (EntityManager manager = factory.createEntityManager()) {
      manager.persist(Memo.of(1, "pending"));
    }
    factory.runInTransaction(manager -> assertThat(manager.find(Memo.class, 1L)).isNull());
  }

  @ParameterizedTest
  @EnumSource(FlushModeType.class)
  void aDeserializedObjectCanBeRemovedAndIsThenAbsentFromQueries(FlushModeType mode) {
    Memo memo = Memo.of(1, "a");
    factory.runInTransaction(manager -> List.of(memo, Memo.of(2, "b")).forEach(manager::persist));
    factory.runInTransaction(
        manager -> {
          manager.remove(manager.merge(Units.serialized(memo)));
          List<Memo> left =
              manager.createQuery("from Memo", Memo.class).setFlushMode(mode).getResultList();
          assertThat(left).extracting(each -> each.text).containsExactly("b");
          left.clear();
        });
  }

  @Test
  void aLongTextInAnIndexedFieldCanBeSearched() {
    String text = "é".repeat(1000);
    factory.runInTransaction(
        manager -> List.of(Memo.of(1, text), Memo.of(2, text + "é")).forEach(manager::persist));
    assertThat(
            factory
                .createEntityManager()
                .createQuery("from Memo where text = ?1", Memo.class)
                .setParameter(1, text)
                .getSingleResult()
                .text)
        .isEqualTo(text);
  }

  @Test
  void aGetterInLowerCaseIsAProperty() {
    Quirk quirk = new Quirk();
    quirk.setdescription("odd");
    factory.runInTransaction(manager -> manager.persist(quirk));
    assertThat(factory.createEntityManager().find(Quirk.class, 0L).getdescription())
        .isEqualTo("odd");
  }

  @Test
  void aCommitIsWholeAlthoughTheApplicationKeepsNoObjectAndTheCollectorRuns() {
    factory.runInTransaction(
        manager -> LongStream.range(0, 2600).forEach(id -> manager.persist(Memo.of(id, "old"))));
    factory.runInTransaction(
        manager -> {
          manager
              .createQuery("from Memo", Memo.class)
              .getResultStream()
              .forEach(memo -> memo.text = "new");
          System.gc();
        });
    assertThat(
            factory
                .createEntityManager()
                .createQuery("select count(m) from Memo m where text = 'new'")
                .getSingleResult())
        .isEqualTo(2600L);
  }
}
