package dev.kindred.conformance.jdo;

import static dev.kindred.conformance.Units.call;
import static dev.kindred.conformance.Units.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javax.jdo.AttributeConverter;
import javax.jdo.JDOUserException;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.annotations.Convert;
import javax.jdo.annotations.Embedded;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.Persistent;
import javax.jdo.annotations.PrimaryKey;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Embedded subclasses, converters, and the two sides of relations. */
class JdoModelsTest {
  private static final AtomicInteger CONVERSIONS = new AtomicInteger();

  @PersistenceCapable(embeddedOnly = "true")
  static sealed class Engine permits Turbine {
    int power;
  }

  @PersistenceCapable(embeddedOnly = "true")
  static final class Turbine extends Engine {
    String fuel;
  }

  static class Spot {
    int berth;
  }

  public static class Spots implements AttributeConverter<Spot, Integer> {
    @Override
    public Integer convertToDatastore(Spot spot) {
      CONVERSIONS.incrementAndGet();
      return spot == null ? null : spot.berth;
    }

    @Override
    public Spot convertToAttribute(Integer berth) {
      Spot spot = new Spot();
      spot.berth = berth == null ? 0 : berth;
      return spot;
    }
  }

  @PersistenceCapable
  static class Ship {
    @PrimaryKey long id;
    @Embedded @Persistent Engine engine;

    @Persistent
    @Convert(Spots.class)
    Spot spot = new Spot();

    @Persistent(mappedBy = "ship")
    Captain captain;

    @Persistent(mappedBy = "ship")
    Cook cook;

    @Persistent Fleet fleet;
  }

  @PersistenceCapable
  static class Sailor {
    @PrimaryKey long id;
    @Persistent Ship ship;
  }

  @PersistenceCapable
  static class Captain extends Sailor {}

  @PersistenceCapable
  static class Cook extends Sailor {}

  @PersistenceCapable
  static class Fleet {
    @PrimaryKey long id;

    @Persistent(mappedBy = "fleet")
    Set<Ship> ships = new HashSet<>();
  }

  @PersistenceCapable
  public interface Cargo {
    @PrimaryKey
    long getId();

    void setId(long id);

    @Persistent
    Cargo getStowedOn();

    void setStowedOn(Cargo below);
  }

  @PersistenceCapable
  public interface Barrel extends Cargo {
    @Persistent
    int getLitres();

    void setLitres(int litres);
  }

  @RegisterExtension final Units units = new Units();
  private final PersistenceManagerFactory factory = units.jdo();

  private static Ship ship(PersistenceManager manager, long id) {
    Ship ship = new Ship();
    ship.id = id;
    return manager.makePersistent(ship);
  }

  private static Fleet fleet(PersistenceManager manager, long id) {
    Fleet fleet = new Fleet();
    fleet.id = id;
    return manager.makePersistent(fleet);
  }

  private List<Long> shipsWhere(String filter) {
    return call(
        factory,
        manager ->
            List.copyOf(
                manager
                    .newQuery(Ship.class, filter.replace("Turbine", Turbine.class.getName()))
                    .result("id")
                    .executeResultList(Long.class)));
  }

  @Test
  void anEmbeddedObjectKeepsItsSubclass() {
    Turbine turbine = new Turbine();
    turbine.fuel = "gas";
    run(
        factory,
        manager -> {
          ship(manager, 1).engine = new Engine();
          ship(manager, 2).engine = turbine;
          ship(manager, 3);
        });
    assertThat(shipsWhere("engine instanceof Turbine")).containsExactly(2L);
    assertThat(shipsWhere("!(engine instanceof Turbine)")).containsExactly(1L, 3L);
    assertThat(shipsWhere("((Turbine) engine).power == 0")).containsExactly(2L);
    run(
        factory,
        manager -> {
          assertThat(((Turbine) manager.getObjectById(Ship.class, 2L).engine).fuel)
              .isEqualTo("gas");
          manager.getObjectById(Ship.class, 1L).engine = new Turbine();
          manager.getObjectById(Ship.class, 2L).engine = new Engine();
        });
    assertThat(shipsWhere("engine instanceof Turbine")).containsExactly(1L);
  }

  @Test
  void persistentInterfacesFormAHierarchyThatALaterFactoryReads() {
    run(
        factory,
        manager -> {
          Barrel barrel = manager.newInstance(Barrel.class);
          barrel.setId(2);
          barrel.setLitres(200);
          Cargo crate = manager.newInstance(Cargo.class);
          crate.setStowedOn(barrel);
          manager.makePersistent(crate);
          assertThat(Kindred.keyOf(manager, barrel)).hasToString("/Cargo:2");
        });
    run(
        units.jdo(),
        manager -> {
          assertThat(((Barrel) manager.getObjectById(Cargo.class, 0L).getStowedOn()).getLitres())
              .isEqualTo(200);
          assertThat(manager.getExtent(Cargo.class)).hasSize(2);
          assertThat(manager.newQuery(Barrel.class, "litres > 100").executeUnique().getId())
              .isEqualTo(2);
        });
  }

  private int conversionsIn(Consumer<PersistenceManager> work) {
    CONVERSIONS.set(0);
    run(factory, work);
    return CONVERSIONS.get();
  }

  @Test
  void aConverterRunsOnceForEachNewValueAndASilentChangeIsStillFound() {
    assertThat(conversionsIn(manager -> ship(manager, 1))).isOne();
    assertThat(
            conversionsIn(
                manager -> assertThat(manager.getObjectById(Ship.class, 1L).spot).isNotNull()))
        .isZero();
    assertThat(conversionsIn(manager -> manager.getObjectById(Ship.class, 1L).spot.berth = 4))
        .isOne();
    run(
        factory,
        manager -> assertThat(manager.getObjectById(Ship.class, 1L).spot.berth).isEqualTo(4));
  }

  @Test
  void eachSubclassHasItsOwnOtherSideAndADeletedObjectLeavesIt() {
    run(
        factory,
        manager -> {
          Ship ship = ship(manager, 1);
          Sailor cook = manager.makePersistent(new Cook());
          cook.ship = ship;
          Fleet fleet = fleet(manager, 1);
          ship.fleet = fleet;
          manager.flush();
          assertThat(ship.cook).isSameAs(cook);
          assertThat(ship.captain).isNull();
          assertThat(fleet.ships).containsExactly(ship);
          manager.deletePersistent(ship);
          manager.flush();
          assertThat(cook.ship).isNull();
          assertThat(fleet.ships).isEmpty();
        });
  }

  @Test
  void sidesThatContradictEachOtherAreRefused() {
    run(factory, manager -> ship(manager, 1));
    List<Consumer<PersistenceManager>> contradictions =
        List.of(
            manager -> {
              Ship ship = manager.getObjectById(Ship.class, 1L);
              fleet(manager, 1).ships.add(ship);
              ship.fleet = fleet(manager, 2);
            },
            manager -> {
              Ship ship = manager.getObjectById(Ship.class, 1L);
              fleet(manager, 1).ships.add(ship);
              fleet(manager, 2).ships.add(ship);
            },
            manager -> {
              Ship ship = manager.getObjectById(Ship.class, 1L);
              Fleet fleet = fleet(manager, 1);
              manager.flush();
              fleet.ships.add(ship);
              manager.deletePersistent(ship);
            });
    for (Consumer<PersistenceManager> contradiction : contradictions) {
      assertThatThrownBy(() -> run(factory, contradiction))
          .isInstanceOf(JDOUserException.class)
          .hasMessageContaining("/Ship:1");
    }
  }
}
