package dev.kindred.conformance.jdo;

import static dev.kindred.conformance.Units.call;
import static dev.kindred.conformance.Units.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.ShardedCounter;
import dev.kindred.conformance.Units;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.jdo.JDODetachedFieldAccessException;
import javax.jdo.JDOFatalUserException;
import javax.jdo.JDOHelper;
import javax.jdo.JDOObjectNotFoundException;
import javax.jdo.JDOOptimisticVerificationException;
import javax.jdo.ObjectState;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.annotations.Embedded;
import javax.jdo.annotations.IdGeneratorStrategy;
import javax.jdo.annotations.Inheritance;
import javax.jdo.annotations.InheritanceStrategy;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.Persistent;
import javax.jdo.annotations.PrimaryKey;
import javax.jdo.annotations.Version;
import javax.jdo.annotations.VersionStrategy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdoLifecycleTest {
  @PersistenceCapable(detachable = "true")
  @Inheritance(strategy = InheritanceStrategy.SUBCLASS_TABLE)
  abstract static class Identified implements Serializable {
    @PrimaryKey
    @Persistent(valueStrategy = IdGeneratorStrategy.IDENTITY)
    Long id;
  }

  @PersistenceCapable(detachable = "true")
  static class Employee extends Identified {
    String name;
    int salary;
    Date hired = new Date(1000);
    List<String> skills = new ArrayList<>();
    @Embedded Contact contact = new Contact();
    @ShardedCounter long logins;
  }

  @PersistenceCapable(embeddedOnly = "true")
  static class Contact implements Serializable {
    String phone;
  }

  @PersistenceCapable(detachable = "true")
  @Version(strategy = VersionStrategy.VERSION_NUMBER)
  static class Memo implements javax.jdo.listener.StoreCallback {
    String text;
    int length;

    Memo(String text) {
      this.text = text;
    }

    @Override
    public void jdoPreStore() {
      length = text.length();
    }
  }

  @jakarta.persistence.Entity
  static class Badge {
    @jakarta.persistence.Id @jakarta.persistence.GeneratedValue Long id;
    String label = "Visitor";
  }

  @RegisterExtension final Units units = new Units();
  private final PersistenceManagerFactory factory = units.jdo();

  private long storeAnn() {
    return call(
        factory,
        pm -> {
          Employee ann = new Employee();
          ann.name = "Ann";
          ann.salary = 100;
          return pm.makePersistent(ann).id;
        });
  }

  private void withAnn(Consumer<Employee> work) {
    run(factory, pm -> work.accept(pm.getObjectById(Employee.class, 1L)));
  }

  @Test
  void aHollowObjectOfAJpaClassKeepsItsId() {
    Badge badge = new Badge();
    try (PersistenceManager pm = factory.getPersistenceManager()) {
      pm.currentTransaction().begin();
      pm.makePersistent(badge);
      pm.currentTransaction().commit();
      assertThat(badge.id).isEqualTo(1);
    }
    assertThat(badge.id).isEqualTo(1);
    assertThat(badge.label).isNull();
  }

  @Test
  void anObjectGoesThroughTheStatesOfTheSpecification() {
    try (PersistenceManager pm = factory.getPersistenceManager()) {
      Employee ann = new Employee();
      pm.currentTransaction().begin();
      pm.makePersistent(ann);
      assertThat(JDOHelper.getObjectState(ann)).isEqualTo(ObjectState.PERSISTENT_NEW);
      pm.currentTransaction().commit();
      assertThat(JDOHelper.getObjectState(ann))
          .isEqualTo(ObjectState.HOLLOW_PERSISTENT_NONTRANSACTIONAL);
      pm.currentTransaction().begin();
      assertThat(ann.hired).isEqualTo(new Date(1000));
      assertThat(JDOHelper.getObjectState(ann)).isEqualTo(ObjectState.PERSISTENT_CLEAN);
      ann.salary = 5;
      assertThat(JDOHelper.getObjectState(ann)).isEqualTo(ObjectState.PERSISTENT_DIRTY);
      pm.deletePersistent(ann);
      assertThat(JDOHelper.getObjectState(ann)).isEqualTo(ObjectState.PERSISTENT_DELETED);
      pm.currentTransaction().commit();
      assertThat(JDOHelper.getObjectState(ann)).isEqualTo(ObjectState.TRANSIENT);
      assertThatThrownBy(() -> pm.getObjectById(Employee.class, 1L))
          .isInstanceOf(JDOObjectNotFoundException.class);
    }
  }

  @Test
  void anObjectIsFoundByEveryFormOfItsId() {
    storeAnn();
    run(
        factory,
        pm -> {
          Employee ann = pm.getObjectById(Employee.class, 1L);
          assertThat(Kindred.keyOf(pm, ann)).hasToString("/Employee:1");
          assertThat(
                  List.of(
                      pm.getObjectById(JDOHelper.getObjectId(ann)),
                      pm.getObjectById(Employee.class, "1"),
                      pm.getObjectById(Employee.class, Key.of("Employee", 1)),
                      pm.getObjectById(pm.newObjectIdInstance(Employee.class, 1L))))
              .allMatch(found -> found == ann);
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void changesInsideMutableValuesAreStored(boolean optimistic) {
    storeAnn();
    run(
        units.jdo(Map.of("javax.jdo.option.Optimistic", optimistic)),
        pm -> {
          Employee ann = pm.getObjectById(Employee.class, 1L);
          ann.skills.add("Java");
          ann.hired.setTime(7);
          ann.contact.phone = "555";
        });
    withAnn(
        ann ->
            assertThat(List.of(ann.skills, ann.hired.getTime(), ann.contact.phone))
                .containsExactly(List.of("Java"), 7L, "555"));
  }

  @Test
  void writesOutsideATransactionCommitByThemselves() {
    Employee ann = new Employee();
    try (PersistenceManager pm = factory.getPersistenceManager()) {
      pm.makePersistent(ann);
      ann.name = "Ann";
      ann.logins++;
      withAnn(stored -> assertThat(List.of(stored.name, stored.logins)).containsExactly("Ann", 1L));
      ann.skills.add("Java");
    }
    assertThat(ann.name).isEqualTo("Ann");
    withAnn(stored -> assertThat(stored.skills).containsExactly("Java"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void rollbackRestoresWhatIsStored(boolean optimistic) {
    storeAnn();
    try (PersistenceManager pm =
        units.jdo(Map.of("javax.jdo.option.Optimistic", optimistic)).getPersistenceManager()) {
      pm.currentTransaction().begin();
      Employee ann = pm.getObjectById(Employee.class, 1L);
      Memo memo = pm.makePersistent(new Memo("draft"));
      ann.skills.add("Dropped");
      ann.logins++;
      pm.flush();
      pm.currentTransaction().rollback();
      assertThat(ann.skills).isEmpty();
      assertThat(ann.logins).isZero();
      assertThat(JDOHelper.isPersistent(memo)).isFalse();
    }
  }

  @Test
  void aNewTransactionSeesWhatAnotherFactoryWrote() {
    storeAnn();
    try (PersistenceManager pm = factory.getPersistenceManager()) {
      Employee ann = pm.getObjectById(Employee.class, 1L);
      run(units.jdo(), other -> other.getObjectById(Employee.class, 1L).salary += 50);
      pm.currentTransaction().begin();
      ann.salary += 1;
      pm.currentTransaction().commit();
      withAnn(stored -> stored.salary *= 2);
      pm.refresh(ann);
      assertThat(ann.salary).isEqualTo(302);
    }
  }

  @Test
  void aConcurrentUpdateFailsTheCommit() {
    storeAnn();
    assertThatThrownBy(
            () ->
                withAnn(
                    ann -> {
                      ann.salary++;
                      withAnn(other -> other.salary += 10);
                    }))
        .isInstanceOf(JDOOptimisticVerificationException.class);
    withAnn(ann -> assertThat(ann.salary).isEqualTo(110));
  }

  @Test
  void datastoreIdentityAndASurrogateVersionNeedNoFields() {
    Object id = call(factory, pm -> pm.getObjectId(pm.makePersistent(new Memo("a"))));
    run(factory, pm -> ((Memo) pm.getObjectById(id)).text = "four");
    Memo detached = call(factory, pm -> pm.detachCopy(pm.getObjectById(Memo.class, id.toString())));
    assertThat(JDOHelper.getVersion(detached)).isEqualTo(2L);
    assertThat(detached.length).isEqualTo(4);
    detached.text = "attached";
    run(factory, pm -> pm.makePersistent(detached));
    assertThatThrownBy(() -> run(factory, pm -> pm.makePersistent(detached)))
        .isInstanceOf(JDOOptimisticVerificationException.class);
  }

  @Test
  void attachingWritesOnlyWhatChangedWhileDetached() {
    storeAnn();
    Employee detached =
        Units.serialized(call(factory, pm -> pm.detachCopy(pm.getObjectById(Employee.class, 1L))));
    assertThatThrownBy(() -> detached.skills.size())
        .isInstanceOf(JDODetachedFieldAccessException.class);
    detached.name = "Anna";
    detached.logins++;
    withAnn(
        ann -> {
          ann.salary = 1;
          ann.logins += 5;
        });
    run(factory, pm -> pm.makePersistent(detached));
    withAnn(
        ann ->
            assertThat(List.of(ann.name, ann.salary, ann.logins)).containsExactly("Anna", 1, 6L));
    run(factory, pm -> pm.deletePersistent(detached));
    assertThat(Kindred.datastore(factory).get(Key.of("Employee", 1))).isNull();
  }

  @Test
  void detachAllOnCommitLeavesObjectsReadable() {
    storeAnn();
    Employee ann =
        call(
            units.jdo(Map.of("javax.jdo.option.DetachAllOnCommit", "true")),
            pm -> pm.getObjectById(Employee.class, 1L));
    assertThat(JDOHelper.getObjectState(ann)).isEqualTo(ObjectState.DETACHED_CLEAN);
    assertThat(ann.name).isEqualTo("Ann");
  }

  @Test
  void badSettingsAreRefused() {
    Map<String, String> settings =
        Map.of(
            "kindred.indexes",
            "some",
            // It would read, and comment on, the classes that other tests have loaded.
            "datanucleus.metadata.autoregistration",
            "false",
            "javax.jdo.PersistenceManagerFactoryClass",
            "org.datanucleus.api.jdo.JDOPersistenceManagerFactory");
    assertThatThrownBy(() -> units.jdo(settings))
        .isInstanceOf(JDOFatalUserException.class)
        .hasMessageContaining("auto, all, declared");
  }
}
