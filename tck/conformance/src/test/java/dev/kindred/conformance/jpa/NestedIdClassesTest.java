package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MapsId;
import java.io.Serializable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An embedded id may hold a parent's id class that is not marked as embeddable. */
class NestedIdClassesTest {
  record Place(String city, String street) implements Serializable {}

  record FloorId(Place house, int level) implements Serializable {}

  @Embeddable
  static class FlatId {
    FloorId floor;
    String door;
  }

  @Entity
  @IdClass(Place.class)
  static class House {
    @Id String city;
    @Id String street;
  }

  @Entity
  @IdClass(FloorId.class)
  static class Floor {
    @Id @ManyToOne House house;
    @Id int level;
  }

  @Entity
  static class Flat {
    @EmbeddedId FlatId id = new FlatId();

    @MapsId("floor")
    @ManyToOne
    Floor floor;
  }

  @RegisterExtension final Units units = new Units();

  @Test
  void itsFieldsMakeTheKeyAndCanBeQueried() {
    EntityManagerFactory factory = units.jpa(House.class, Floor.class, Flat.class);
    factory.runInTransaction(
        manager -> {
          House house = new House();
          house.city = "Oslo";
          house.street = "Storgata";
          Floor floor = new Floor();
          floor.house = house;
          floor.level = 3;
          Flat flat = new Flat();
          flat.id.door = "B";
          flat.floor = floor;
          manager.persist(house);
          manager.persist(floor);
          manager.persist(flat);
        });
    try (EntityManager manager = factory.createEntityManager()) {
      Flat flat =
          manager
              .createQuery(
                  "from Flat f where f.id.floor.level = 3 and f.id.floor.house.city = 'Oslo'",
                  Flat.class)
              .getSingleResult();
      assertThat(flat.id.floor).isEqualTo(new FloorId(new Place("Oslo", "Storgata"), 3));
      assertThat(Kindred.keyOf(manager, flat)).hasToString("/Flat:\"B,Oslo,Storgata,3\"");
    }
  }
}
