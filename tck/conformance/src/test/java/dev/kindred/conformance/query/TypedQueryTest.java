package dev.kindred.conformance.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import dev.kindred.conformance.query.Shop.Client;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.FlushModeType;
import jakarta.persistence.LockModeType;
import jakarta.persistence.NoResultException;
import jakarta.persistence.NonUniqueResultException;
import jakarta.persistence.Parameter;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.TemporalType;
import jakarta.persistence.TransactionRequiredException;
import jakarta.persistence.TypedQuery;
import java.util.ArrayList;
import java.util.Date;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The methods of JPA's query objects. */
class TypedQueryTest {
  @RegisterExtension final Units units = new Units();
  private EntityManagerFactory factory;
  private EntityManager manager;

  @BeforeEach
  void open() {
    factory = Shop.filled(units);
    manager = factory.createEntityManager();
  }

  private TypedQuery<Long> idsAged() {
    return manager.createQuery("select c.id from Client c where c.age = :age", Long.class);
  }

  @Test
  void singleResults() {
    manager.getTransaction().begin();
    assertThat(idsAged().setParameter("age", 25).getSingleResult()).isEqualTo(2);
    assertThat(idsAged().setParameter("age", 1).getSingleResultOrNull()).isNull();
    assertThat(idsAged().setParameter("age", 30).setMaxResults(1).getSingleResult()).isEqualTo(1);
    assertThatThrownBy(idsAged().setParameter("age", 1)::getSingleResult)
        .isInstanceOf(NoResultException.class);
    assertThatThrownBy(idsAged().setParameter("age", 30)::getSingleResultOrNull)
        .isInstanceOf(NonUniqueResultException.class);
    assertThat(manager.createQuery("select age from Client where id = 3").getSingleResult())
        .isNull();
    assertThat(manager.getTransaction().getRollbackOnly()).isFalse();
  }

  @Test
  void pagesAreModifiableLists() {
    TypedQuery<Long> query = manager.createQuery("select id from Client order by id", long.class);
    List<Long> page = query.setFirstResult(1).setMaxResults(2).getResultList();
    page.add(0L);
    assertThat(page).containsExactly(2L, 3L, 0L);
    assertThat(query.setMaxResults(0).getResultList()).isEmpty();
    assertThatIllegalArgumentException().isThrownBy(() -> query.setFirstResult(-1));
    assertThatIllegalStateException().isThrownBy(query::executeUpdate);
  }

  @Test
  void parameters() {
    TypedQuery<Long> query = idsAged();
    Parameter<Integer> age = query.getParameter("age", Integer.class);
    assertThat(query.getParameters()).containsExactly(age);
    assertThat(query.isBound(age)).isFalse();
    assertThatIllegalStateException()
        .isThrownBy(query::getResultList)
        .withMessageContaining(":age");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> query.setParameter("agge", 1))
        .withMessageContaining("':age'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> query.setParameter("age", "1"))
        .withMessageContaining("Parameter :age");
    assertThatIllegalArgumentException().isThrownBy(() -> query.getParameter("age", String.class));
    assertThat(query.setParameter(age, 41).getResultList()).containsExactly(5L);
    assertThat(query.getParameterValue("age")).isEqualTo(41);
  }

  @Test
  @SuppressWarnings("deprecation")
  void temporalTypeCutsTheTimeOff() {
    Date noon = java.sql.Timestamp.valueOf("2020-02-01 12:00:00");
    assertThat(
            manager
                .createQuery("select id from Client where since = ?1")
                .setParameter(1, noon, TemporalType.DATE)
                .getSingleResult())
        .isEqualTo(2L);
  }

  @Test
  void theResultClassIsChecked() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> manager.createQuery("select c.name from Client c", Long.class))
        .withMessageContaining("java.lang.String");
    assertThat(
            manager
                .createQuery("select name from Client where id = 1", Object[].class)
                .getSingleResult())
        .containsExactly("Ann");
  }

  @Test
  void namedQueries() {
    assertThat(
            manager
                .createNamedQuery("Client.byName", Client.class)
                .setParameter("name", "Bob")
                .getSingleResult()
                .id)
        .isEqualTo(2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> manager.createNamedQuery("Client.byNam"))
        .withMessageContaining("'Client.byName'");
    assertThat(factory.getNamedQueries(Client.class))
        .containsOnlyKeys("Client.byName", "Client.locked");
    factory.addNamedQuery(
        "second", manager.createNamedQuery("Client.names").setFirstResult(1).setMaxResults(1));
    assertThat(
            manager
                .createQuery(factory.getNamedQueries(String.class).get("second"))
                .getResultList())
        .containsExactly("Bob");
  }

  @Test
  void lockModesApplyToTheResults() {
    assertThatThrownBy(manager.createNamedQuery("Client.locked")::getResultList)
        .isInstanceOf(TransactionRequiredException.class);
    factory.runInTransaction(other -> other.createNamedQuery("Client.locked").getResultList());
    assertThat(manager.find(Client.class, 1L).version).isEqualTo(1);
    manager.getTransaction().begin();
    assertThatThrownBy(
            idsAged().setParameter("age", 25).setLockMode(LockModeType.OPTIMISTIC)::getResultList)
        .isInstanceOf(PersistenceException.class)
        .hasMessageContaining("Only entities");
  }

  @Test
  void queriesSeeTheTransactionsChangesUnlessTheFlushModeSaysNot() {
    manager.getTransaction().begin();
    manager.find(Client.class, 2L).age = 30;
    manager.remove(manager.find(Client.class, 4L));
    manager.persist(new Client(6, "New", 30));
    assertThat(
            manager
                .createQuery("from Client where age = 30", Client.class)
                .setFlushMode(FlushModeType.COMMIT)
                .getResultList())
        .extracting(client -> client.id)
        .containsExactly(1L);
    assertThat(idsAged().setParameter("age", 30).getResultList()).containsExactly(1L, 2L, 6L);
    manager.getTransaction().rollback();
    assertThat(idsAged().setParameter("age", 30).getResultList()).containsExactly(1L, 4L);
  }

  @Test
  void aStreamDoesNotMeetWhatItsReaderChanged() {
    for (int values : new int[] {20, 100}) {
      manager.getTransaction().begin();
      List<Long> seen = new ArrayList<>();
      manager
          .createQuery("from Client where age in :ages", Client.class)
          .setParameter("ages", IntStream.range(25, 25 + values).boxed().toList())
          .getResultStream()
          .forEach(
              client -> {
                seen.add(client.id);
                client.age++;
                manager.flush();
                manager.clear();
              });
      assertThat(seen).containsExactlyInAnyOrder(1L, 2L, 4L, 5L);
      manager.getTransaction().rollback();
    }
  }

  @Test
  void aStreamReadsOnlyWhatIsTaken() {
    TypedQuery<Client> query = manager.createQuery("from Client", Client.class);
    try (Stream<Client> clients = query.getResultStream()) {
      assertThat(clients.findFirst()).isPresent();
    }
    assertThat(Kindred.explain(query).root().rows()).isEqualTo(1);
  }

  @Test
  void aClosedManagerEndsItsQueries() {
    TypedQuery<Client> query = manager.createQuery("from Client", Client.class);
    Iterator<Client> open = query.getResultStream().iterator();
    manager.close();
    assertThatIllegalStateException().isThrownBy(open::next);
    assertThatIllegalStateException().isThrownBy(query::getResultList);
  }

  @Test
  void hints() {
    TypedQuery<Long> query = idsAged().setHint("org.hibernate.readOnly", true);
    assertThat(query.setHint("jakarta.persistence.query.timeout", "60000").getTimeout())
        .isEqualTo(60_000);
    assertThat(query.setParameter("age", 25).getResultList()).containsExactly(2L);
    assertThatIllegalArgumentException().isThrownBy(() -> query.setTimeout(-1));
    assertThatIllegalArgumentException().isThrownBy(() -> query.setHint("kindred.index", "x"));
  }
}
