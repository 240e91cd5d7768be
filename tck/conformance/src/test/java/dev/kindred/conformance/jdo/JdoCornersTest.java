package dev.kindred.conformance.jdo;

import static dev.kindred.conformance.Units.call;
import static dev.kindred.conformance.Units.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import dev.kindred.jdo.KindredPersistenceManagerFactory;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.jdo.AttributeConverter;
import javax.jdo.Constants;
import javax.jdo.JDOHelper;
import javax.jdo.JDOObjectNotFoundException;
import javax.jdo.JDOUnsupportedOptionException;
import javax.jdo.JDOUserException;
import javax.jdo.ObjectState;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.annotations.Convert;
import javax.jdo.annotations.Join;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.Persistent;
import javax.jdo.annotations.PrimaryKey;
import javax.jdo.identity.LongIdentity;
import javax.jdo.listener.DeleteLifecycleListener;
import javax.jdo.listener.InstanceLifecycleEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Rules of the JDO specification that few applications meet. */
class JdoCornersTest {
  record Weight(int grams) implements Serializable {}

  public static class Weights implements AttributeConverter<Weight, String> {
    @Override
    public String convertToDatastore(Weight weight) {
      return weight == null ? null : weight.grams + " g";
    }

    @Override
    public Weight convertToAttribute(String text) {
      return text == null ? null : new Weight(Integer.parseInt(text.replace(" g", "")));
    }
  }

  @PersistenceCapable(detachable = "true")
  abstract static class Mail implements Serializable {
    private static final long serialVersionUID = 1L;
    @PrimaryKey long id;
  }

  @PersistenceCapable(detachable = "true")
  @SuppressWarnings("serial") // The collections are serializable.
  static class Parcel extends Mail {
    String label = "fragile";

    @Persistent
    @Convert(Weights.class)
    Weight weight = new Weight(500);

    @Persistent(table = "STAMPS")
    @Join
    Set<String> stamps;

    public String getLabel() {
      return label;
    }

    public void setLabel(String label) {
      this.label = label;
    }
  }

  @PersistenceCapable(detachable = "true")
  static class Express extends Parcel {
    private static final long serialVersionUID = 1L;
  }

  @PersistenceCapable(embeddedOnly = "true")
  static class Address {
    String city;
  }

  @RegisterExtension final Units units = new Units();
  private final PersistenceManagerFactory factory = units.jdo();

  private Object store(Parcel parcel) {
    return call(factory, manager -> manager.getObjectId(manager.makePersistent(parcel)));
  }

  @Test
  void anObjectThatWasNeverFlushedHasBothDeleteCallbacks() {
    List<String> heard = new ArrayList<>();
    DeleteLifecycleListener listener =
        new DeleteLifecycleListener() {
          @Override
          public void preDelete(InstanceLifecycleEvent event) {
            heard.add("before");
          }

          @Override
          public void postDelete(InstanceLifecycleEvent event) {
            heard.add("after");
          }
        };
    run(
        factory,
        manager -> {
          manager.addInstanceLifecycleListener(listener, Parcel.class);
          manager.deletePersistent(manager.makePersistent(new Parcel()));
        });
    assertThat(heard).containsExactly("before", "after");
  }

  @Test
  void anIdThatIsNotValidatedIsTakenAtItsWordAboutTheClass() {
    store(new Express());
    Object asMail = new LongIdentity(Mail.class, 0L);
    Object asParcel = new LongIdentity(Parcel.class, 0L);
    run(
        factory,
        manager -> {
          assertThatThrownBy(() -> manager.getObjectById(asMail, false))
              .isInstanceOf(JDOUserException.class)
              .hasMessageContaining("abstract");
          assertThat(manager.getObjectById(asParcel, false)).isExactlyInstanceOf(Parcel.class);
        });
    run(
        factory,
        manager -> {
          Object validated = manager.getObjectById(asMail, true);
          assertThat(validated).isExactlyInstanceOf(Express.class);
          assertThat(manager.getObjectById(asParcel, false)).isSameAs(validated);
        });
  }

  @Test
  void anObjectThatWasTakenForItsSuperclassSaysSoWhenItIsUsed() {
    store(new Express());
    Object asParcel = new LongIdentity(Parcel.class, 0L);
    run(
        factory,
        manager -> {
          Parcel mistaken = (Parcel) manager.getObjectById(asParcel, false);
          for (Runnable use :
              List.<Runnable>of(
                  () -> mistaken.setLabel("lost"),
                  mistaken::getLabel,
                  () -> manager.deletePersistent(mistaken))) {
            assertThatThrownBy(use::run)
                .isInstanceOf(JDOObjectNotFoundException.class)
                .hasMessageContainingAll("stored as Express", "as Parcel", "validate the id");
          }
          ((Parcel) manager.getObjectById(asParcel, true)).setLabel("kept");
        });
    run(
        factory,
        manager -> assertThat(manager.getObjectById(Express.class, 0L).label).isEqualTo("kept"));
  }

  @Test
  void serializingDoesNotDetachAnObjectThatBecomesTransient() {
    Object id = store(new Parcel());
    run(
        factory,
        manager -> {
          Object parcel = manager.getObjectById(id);
          assertThat(JDOHelper.isDetached(Units.serialized(parcel))).isTrue();
          manager.makeTransient(parcel);
          assertThat(JDOHelper.getObjectState(parcel)).isEqualTo(ObjectState.TRANSIENT);
        });
    Object deleted =
        call(
            factory,
            manager -> {
              Object parcel = manager.getObjectById(id);
              Units.serialized(parcel);
              manager.deletePersistent(parcel);
              return parcel;
            });
    assertThat(JDOHelper.getObjectState(deleted)).isEqualTo(ObjectState.TRANSIENT);
    assertThat(JDOHelper.getObjectState(Units.serialized(deleted)))
        .isEqualTo(ObjectState.TRANSIENT);
  }

  @Test
  void aFilterTakesAParameterOfEitherTypeOfAConverter() {
    store(new Parcel());
    run(
        factory,
        manager ->
            Map.of(new Weight(500), 1, "500 g", 1, "501 g", 0)
                .forEach(
                    (weight, found) ->
                        assertThat(
                                manager
                                    .newQuery(Parcel.class, "weight == :weight")
                                    .setParameters(weight)
                                    .executeList())
                            .hasSize(found)));
  }

  @Test
  void aNullCollectionWithAJoinTableLoadsAsEmpty() {
    store(new Parcel());
    run(factory, manager -> assertThat(manager.getObjectById(Parcel.class, 0L).stamps).isEmpty());
  }

  @Test
  void aMappingFileMayCallAFieldAProperty() {
    PersistenceManagerFactory mapped = units.jdo(Map.of(Constants.PROPERTY_MAPPING, "properties"));
    run(mapped, manager -> manager.makePersistent(new Parcel()));
    run(mapped, manager -> manager.getObjectById(Parcel.class, 0L).label += " glass");
    run(
        mapped,
        manager -> {
          assertThat(manager.getObjectById(Parcel.class, 0L).label).isEqualTo("fragile glass");
          assertThat(mapped.getMetadata(Parcel.class.getName()).toString()).contains("LABEL");
        });
  }

  @Test
  void readUncommittedShowsNothingUncommittedAndSnapshotIsRefused() {
    String level = Constants.PROPERTY_TRANSACTION_ISOLATION_LEVEL;
    run(
        factory,
        writer -> {
          writer.makePersistent(new Parcel());
          writer.flush();
          run(
              units.jdo(Map.of(level, Constants.TX_READ_UNCOMMITTED)),
              reader -> assertThat(reader.getExtent(Parcel.class)).isEmpty());
        });
    assertThatThrownBy(
            () ->
                startUnlogged(
                    Map.of(
                        level,
                        Constants.TX_SNAPSHOT,
                        Constants.PROPERTY_PERSISTENCE_MANAGER_FACTORY_CLASS,
                        KindredPersistenceManagerFactory.class.getName())))
        .isInstanceOf(JDOUnsupportedOptionException.class);
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      assertThatThrownBy(
              () -> manager.currentTransaction().setIsolationLevel(Constants.TX_SNAPSHOT))
          .isInstanceOf(JDOUnsupportedOptionException.class);
    }
  }

  @Test
  void anEmbeddedOnlyClassHasNoExtent() {
    assertThatThrownBy(() -> run(factory, manager -> manager.getExtent(Address.class)))
        .isInstanceOf(JDOUserException.class)
        .hasMessageContaining("Address");
  }

  @Test
  void dataNucleussOwnFactoryClassTellsAVendorAndAVersion() {
    PersistenceManagerFactory stock =
        startUnlogged(
            Map.of(
                Constants.PROPERTY_PERSISTENCE_MANAGER_FACTORY_CLASS,
                "org.datanucleus.api.jdo.JDOPersistenceManagerFactory"));
    assertThat(stock.getProperties()).containsKeys("VendorName", "VersionNumber");
  }

  /** For starts at which DataNucleus logs before Kindred is called. */
  private PersistenceManagerFactory startUnlogged(Map<String, String> properties) {
    Logger nucleus = Logger.getLogger("DataNucleus");
    Level usual = nucleus.getLevel();
    nucleus.setLevel(Level.OFF);
    try {
      return units.jdo(properties);
    } finally {
      nucleus.setLevel(usual);
    }
  }
}
