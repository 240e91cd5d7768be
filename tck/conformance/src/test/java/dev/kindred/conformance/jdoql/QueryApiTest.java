package dev.kindred.conformance.jdoql;

import static dev.kindred.conformance.jdoql.Company.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import dev.kindred.conformance.jdoql.Company.Person;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.jdo.JDOUserException;
import javax.jdo.PersistenceManager;
import javax.jdo.Query;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Candidates, extents, fetch plans, and named and copied queries. */
class QueryApiTest {
  @RegisterExtension final Units units = new Units();

  private PersistenceManager manager;

  @BeforeEach
  void open() {
    manager = Company.open(units);
  }

  @AfterEach
  void close() {
    manager.currentTransaction().rollback();
  }

  private Person person(long id) {
    return manager.getObjectById(Person.class, id);
  }

  @Test
  void candidatesKeepTheirOrderAndRepeats() {
    List<Person> candidates =
        List.of(person(3), person(1), person(4), manager.detachCopy(person(3)));
    Query<Person> query = manager.newQuery(Person.class, candidates, "age > 0");
    assertThat(ids(query.execute())).containsExactly(3L, 1L, 3L);
    assertThat(ids(query.orderBy("age").execute())).containsExactly(1L, 3L, 3L);
    assertThat(ids(query.range(1, 9).execute())).containsExactly(3L, 3L);
    assertThat(ids(query.result("distinct this").execute())).containsExactly(3L);
  }

  @Test
  void anExtentIsReadInBatchesAcrossCommits() {
    LongStream.range(5, 1_000).forEach(id -> manager.makePersistent(new Person(id)));
    manager.currentTransaction().commit();
    manager = manager.getPersistenceManagerFactory().getPersistenceManager();
    manager.currentTransaction().begin();
    Iterator<Person> people = manager.getExtent(Person.class, false).iterator();
    people.next();
    assertThat(manager.getManagedObjects()).hasSizeLessThan(300);
    manager.deletePersistentAll(person(5), person(900));
    person(901).rename("late");
    manager.makePersistent(new Person(2_000));
    manager.currentTransaction().commit();
    manager.currentTransaction().begin();
    List<Person> rest = new ArrayList<>();
    people.forEachRemaining(rest::add);
    assertThat(ids(rest)).hasSize(995).doesNotContain(3L, 5L, 900L, 2_000L);
    assertThat(rest).extracting(Person::name).contains("late");
  }

  @Test
  void aQueryHasAFetchPlanOfItsOwn() {
    Query<Person> query = manager.newQuery(Person.class, "id == 1");
    query.getFetchPlan().addGroup("team");
    Person found = query.executeUnique();
    manager.makeTransient(found);
    assertThat(found.team()).isNotNull();
    Person plain = manager.newQuery(Person.class, "id == 3").executeUnique();
    manager.makeTransient(plain);
    assertThat(plain.team()).isNull();
  }

  @Test
  void namedSavedAndSerializedQueries() {
    assertThat(ids(manager.newNamedQuery(Person.class, "older").execute(35)))
        .containsExactly(2L, 3L);
    Query<?> query =
        manager.newQuery(
            "SELECT UNIQUE age INTO Long FROM " + Person.class.getName() + " p WHERE p.id == :id");
    assertThat(manager.newQuery(Units.serialized(query)).execute(2)).isEqualTo(40L);
    query.saveAsNamedQuery("age");
    assertThat(manager.newNamedQuery(Person.class, "age").execute(1)).isEqualTo(30L);
  }

  @Test
  void changesAreSeenEvenIfTheCacheMayBeIgnored() {
    person(1).rename("a\tb");
    assertThat(ids(manager.newQuery(Person.class, "name == \"a\tb\"").ignoreCache(true).execute()))
        .containsExactly(1L);
  }

  @Test
  void anObjectOfAnotherManagerIsNoParameter() {
    Person foreign = person(1);
    Units.run(
        manager.getPersistenceManagerFactory(),
        other ->
            assertThatThrownBy(() -> other.newQuery(Person.class, "this == :p").execute(foreign))
                .isInstanceOf(JDOUserException.class)
                .hasMessageContaining("another PersistenceManager"));
  }

  @Test
  void misuseIsThrownAndNotLogged() {
    List<LogRecord> logged = new ArrayList<>();
    Logger logger = Logger.getLogger("DataNucleus.JDO");
    logger.setFilter(logged::add);
    try {
      Stream.<Runnable>of(
              () -> manager.newQuery("SELECT FORM Person"),
              () -> manager.newQuery(Person.class).executeUnique(),
              () -> manager.newQuery(Person.class).unmodifiable().setFilter("id == 1"),
              () -> manager.newQuery(Person.class).result("id").deletePersistentAll(),
              () -> manager.newQuery(Person.class).setRange("1,"),
              () -> manager.newQuery(Person.class).addSubquery(null, " ", null))
          .forEach(misuse -> assertThatThrownBy(misuse::run).isInstanceOf(JDOUserException.class));
    } finally {
      logger.setFilter(null);
    }
    assertThat(logged).isEmpty();
  }
}
