package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import dev.kindred.datastore.Datastore;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityExistsException;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.EntityNotFoundException;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.LockModeType;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.RollbackException;
import jakarta.persistence.TransactionRequiredException;
import jakarta.persistence.Version;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LifecycleTest {
  @MappedSuperclass
  static class Versioned implements Serializable {
    @Id @GeneratedValue Long id;
    @Version Integer version;
  }

  @Entity
  static class Account extends Versioned {
    String name;
    long balance;

    @Column(updatable = false)
    String openedBy;

    @ManyToOne(fetch = FetchType.LAZY)
    Account guarantor;
  }

  @Entity
  static class Country {
    @Id String code;

    @Column(nullable = false, unique = true)
    String name;

    Country(String code, String name) {
      this.code = code;
      this.name = name;
    }
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Account.class, Country.class);

  private Account stored(String name) {
    Account account = new Account();
    account.name = name;
    account.balance = 100;
    account.openedBy = "clerk";
    factory.runInTransaction(em -> em.persist(account));
    return account;
  }

  private Account reload(Account account) {
    return factory.callInTransaction(em -> em.find(Account.class, account.id));
  }

  @Test
  void persistGivesAnIdAtOnceAndFindReturnsTheSameObject() {
    factory.runInTransaction(
        em -> {
          Account account = new Account();
          em.persist(account);
          assertThat(account.id).isEqualTo(1);
          assertThat(em.find(Account.class, 1L)).isSameAs(account);
          assertThat(em.contains(account)).isTrue();
          assertThat(Kindred.keyOf(em, account)).hasToString("/Account:1");
        });
  }

  @Test
  void anUpdateRaisesTheVersionAndAReadDoesNot() {
    Account account = stored("Ann");
    assertThat(reload(account).version).isZero();
    factory.runInTransaction(em -> em.find(Account.class, account.id).balance = 5);
    assertThat(reload(account).balance).isEqualTo(5);
    assertThat(reload(account).version).isEqualTo(1);
  }

  @Test
  void aChangeMadeByReflectionIsStored() throws Exception {
    Account account = stored("Ann");
    Field name = Account.class.getDeclaredField("name");
    try (EntityManager em = factory.createEntityManager()) {
      em.getTransaction().begin();
      name.set(em.find(Account.class, account.id), "Anna");
      em.getTransaction().commit();
    }
    assertThat(reload(account).name).isEqualTo("Anna");
  }

  @Test
  void aColumnThatIsNotUpdatableKeepsItsValue() {
    Account account = stored("Ann");
    factory.runInTransaction(
        em -> {
          Account found = em.find(Account.class, account.id);
          found.openedBy = "other";
          found.balance = 1;
        });
    assertThat(reload(account).openedBy).isEqualTo("clerk");
  }

  @Test
  void aRemovedObjectIsNotFoundAndCanBePersistedAgain() {
    Account account = stored("Ann");
    factory.runInTransaction(
        em -> {
          Account found = em.find(Account.class, account.id);
          em.remove(found);
          assertThat(em.find(Account.class, account.id)).isNull();
          em.flush();
          em.persist(found);
        });
    assertThat(reload(account).name).isEqualTo("Ann");
    factory.runInTransaction(em -> em.remove(em.getReference(Account.class, account.id)));
    assertThat(reload(account)).isNull();
  }

  @Test
  void aNewObjectCanTakeTheIdOfOneRemovedInTheSameTransaction() {
    factory.runInTransaction(em -> em.persist(new Country("DE", "Old")));
    factory.runInTransaction(
        em -> {
          em.remove(em.find(Country.class, "DE"));
          em.persist(new Country("DE", "New"));
        });
    factory.runInTransaction(em -> assertThat(em.find(Country.class, "DE").name).isEqualTo("New"));
  }

  @Test
  void anUpdateIsNotLostEvenWithoutAVersion() {
    factory.runInTransaction(em -> em.persist(new Country("DE", "Old")));
    try (EntityManager em = factory.createEntityManager()) {
      Country country = em.find(Country.class, "DE");
      units
          .jpa(Country.class)
          .runInTransaction(other -> other.find(Country.class, "DE").name = "Theirs");
      em.getTransaction().begin();
      country.name = "Mine";
      assertThatThrownBy(em.getTransaction()::commit)
          .isInstanceOf(RollbackException.class)
          .hasCauseInstanceOf(OptimisticLockException.class);
      assertThat(em.getTransaction().isActive()).isFalse();
      assertThat(em.find(Country.class, "DE").name).isEqualTo("Theirs");
    }
  }

  @Test
  void flushReportsConflictsAndConstraints() {
    factory.runInTransaction(em -> em.persist(new Country("DE", "Germany")));
    assertThatThrownBy(() -> flushing(new Country("DE", "Other")))
        .isInstanceOf(EntityExistsException.class)
        .hasMessageContaining("/Country:\"DE\"");
    assertThatThrownBy(() -> flushing(new Country("AT", "Germany")))
        .isInstanceOf(PersistenceException.class)
        .hasMessageContaining("name");
    assertThatThrownBy(() -> flushing(new Country("AT", null)))
        .isInstanceOf(PersistenceException.class)
        .hasMessageContaining("Country.name");
    assertThatThrownBy(() -> flushing(new Country(null, "Nowhere")))
        .isInstanceOf(PersistenceException.class)
        .hasMessageContaining("Country.code is null");
  }

  private void flushing(Country country) {
    factory.runInTransaction(
        em -> {
          em.persist(country);
          em.flush();
        });
  }

  @Test
  void changesOutsideATransactionWaitForOne() {
    Account account = stored("Ann");
    try (EntityManager em = factory.createEntityManager()) {
      em.find(Account.class, account.id).name = "Dropped";
      em.persist(new Country("DE", "Germany"));
      assertThatThrownBy(em::flush).isInstanceOf(TransactionRequiredException.class);
    }
    assertThat(reload(account).name).isEqualTo("Ann");
    try (EntityManager em = factory.createEntityManager()) {
      assertThat(em.find(Country.class, "DE")).isNull();
      em.find(Account.class, account.id).name = "Kept";
      em.getTransaction().begin();
      em.getTransaction().commit();
    }
    assertThat(reload(account).name).isEqualTo("Kept");
  }

  @Test
  void rollbackDropsFlushedChangesAndDetaches() {
    Account account = stored("Ann");
    try (EntityManager em = factory.createEntityManager()) {
      em.getTransaction().begin();
      Account found = em.find(Account.class, account.id);
      found.name = "Anna";
      em.flush();
      em.getTransaction().rollback();
      assertThat(em.contains(found)).isFalse();
      assertThat(found.version).isZero();
      assertThat(em.find(Account.class, account.id).name).isEqualTo("Ann");
    }
  }

  @Test
  void mergeCopiesADetachedObjectAndChecksItsVersion() {
    Account detached = Units.serialized(stored("Ann"));
    detached.name = "Anna";
    Account merged = factory.callInTransaction(em -> em.merge(detached));
    assertThat(merged).isNotSameAs(detached);
    assertThat(reload(detached).name).isEqualTo("Anna");
    assertThatThrownBy(() -> factory.runInTransaction(em -> em.merge(detached)))
        .isInstanceOf(OptimisticLockException.class);
  }

  @Test
  void mergeOfANewObjectPersistsACopy() {
    Account fresh = new Account();
    Account merged = factory.callInTransaction(em -> em.merge(fresh));
    assertThat(fresh.id).isNull();
    assertThat(reload(merged)).isNotNull();
    factory.runInTransaction(em -> em.merge(new Country("DE", "Old")));
    factory.runInTransaction(em -> em.merge(new Country("DE", "New")));
    factory.runInTransaction(em -> assertThat(em.find(Country.class, "DE").name).isEqualTo("New"));
  }

  @Test
  void aDetachedObjectCanBeNeitherPersistedNorRemoved() {
    Account detached = stored("Ann");
    assertThatThrownBy(() -> factory.runInTransaction(em -> em.persist(detached)))
        .isInstanceOf(EntityExistsException.class);
    assertThatThrownBy(() -> factory.runInTransaction(em -> em.remove(detached)))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void refreshReadsWhatAnotherFactoryWrote() {
    Account account = stored("Ann");
    try (EntityManager em = factory.createEntityManager()) {
      Account found = em.find(Account.class, account.id);
      found.name = "Unsaved";
      units
          .jpa(Account.class)
          .runInTransaction(other -> other.find(Account.class, account.id).balance += 50);
      em.refresh(found);
      assertThat(found.name).isEqualTo("Ann");
      em.getTransaction().begin();
      found.balance += 1;
      em.getTransaction().commit();
    }
    assertThat(reload(account).balance).isEqualTo(151);
  }

  @Test
  void aLazyReferenceHasItsIdAfterCloseAndNamesWhatWasNotLoaded() {
    Account guarantor = stored("Gus");
    Account account = stored("Ann");
    factory.runInTransaction(em -> em.find(Account.class, account.id).guarantor = guarantor);
    Account detached = reload(account);
    assertThat(detached.guarantor.id).isEqualTo(guarantor.id);
    assertThat(factory.getPersistenceUnitUtil().isLoaded(detached, "guarantor")).isFalse();
    assertThatThrownBy(() -> detached.guarantor.name.length())
        .isInstanceOf(PersistenceException.class)
        .hasMessageContaining("Account.name");
    factory.runInTransaction(em -> assertThat(em.merge(detached).guarantor.name).isEqualTo("Gus"));
  }

  @Test
  void aReferenceToNothingFailsWhenItIsRead() {
    try (EntityManager em = factory.createEntityManager()) {
      Account missing = em.getReference(Account.class, 7L);
      assertThatThrownBy(() -> missing.name.length())
          .isInstanceOf(EntityNotFoundException.class)
          .hasMessageContaining("/Account:7");
      assertThat(em.find(Account.class, 7L)).isNull();
    }
  }

  @Test
  void anOptimisticLockFailsWhenTheObjectChanges() {
    Account account = stored("Ann");
    factory.runInTransaction(
        em -> em.find(Account.class, account.id, LockModeType.OPTIMISTIC_FORCE_INCREMENT));
    assertThat(reload(account).version).isEqualTo(1);
    assertThatThrownBy(
            () ->
                factory.runInTransaction(
                    em -> {
                      em.find(Account.class, account.id, LockModeType.OPTIMISTIC);
                      factory.runInTransaction(
                          other -> other.find(Account.class, account.id).balance = 0);
                    }))
        .hasCauseInstanceOf(OptimisticLockException.class);
  }

  @Test
  void anIdCannotChange() {
    Account account = stored("Ann");
    assertThatThrownBy(
            () -> factory.runInTransaction(em -> em.find(Account.class, account.id).id = 9L))
        .hasMessageContaining("had its id changed");
  }

  @Test
  void wrongArgumentsAreRefused() {
    try (EntityManager em = factory.createEntityManager()) {
      assertThatThrownBy(() -> em.find(Account.class, "1"))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("of type Long");
      assertThatThrownBy(() -> em.find(String.class, 1))
          .isInstanceOf(IllegalArgumentException.class);
      assertThatThrownBy(() -> em.persist("text"))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("not an entity class");
    }
  }

  @Test
  void anUpdateKeepsPropertiesThatTheClassDoesNotKnow() {
    Datastore datastore = Kindred.datastore(factory);
    Key key = Key.of("Account", 40);
    datastore.put(
        dev.kindred.datastore.Entity.builder(key)
            .set("name", "Native")
            .set("legacy", true)
            .build());
    factory.runInTransaction(em -> assertThat(em.find(Account.class, 40L).balance).isZero());
    assertThat(datastore.get(key).has("balance")).isFalse();
    factory.runInTransaction(em -> em.find(Account.class, 40L).balance = 3);
    assertThat(datastore.get(key).properties())
        .containsEntry("legacy", true)
        .containsEntry("balance", 3L);
    assertThat(stored("Next").id).isGreaterThan(40);
  }

  @Test
  void thousandsOfUnrelatedObjectsCommitTogether() {
    factory.runInTransaction(
        em -> IntStream.range(0, 2600).forEach(i -> em.persist(new Country("C" + i, "N" + i))));
    factory.runInTransaction(
        em -> assertThat(em.find(Country.class, "C2599").name).isEqualTo("N2599"));
  }
}
