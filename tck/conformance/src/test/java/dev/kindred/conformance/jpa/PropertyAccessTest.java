package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import jakarta.persistence.Access;
import jakarta.persistence.AccessType;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PropertyAccessTest {
  @MappedSuperclass
  abstract static class Named {
    private String storedName;

    public String getName() {
      return storedName;
    }

    public void setName(String name) {
      storedName = name;
    }

    String greeting() {
      return "Hello, " + storedName;
    }
  }

  @Entity
  static class Guest extends Named {
    private long number;
    private String text;

    @Access(AccessType.FIELD)
    int visits;

    @Id
    public long getId() {
      return number;
    }

    public void setId(long id) {
      number = id;
    }

    public String getnote() {
      return text;
    }

    public void setnote(String note) {
      text = note;
    }

    @Override
    public String getName() {
      return super.getName();
    }

    public int getLength() {
      return text.length();
    }

    void forget() {
      text = null;
    }
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Guest.class);

  @BeforeEach
  void storeAGuest() {
    Guest guest = new Guest();
    guest.setName("Ann");
    guest.setnote("quiet");
    guest.visits = 2;
    factory.runInTransaction(em -> em.persist(guest));
  }

  @Test
  void propertiesAndChosenFieldsAreStored() {
    assertThat(Kindred.datastore(factory).get(Key.of("Guest", 0)).properties())
        .isEqualTo(Map.of("name", "Ann", "note", "quiet", "visits", 2L));
  }

  @Test
  void methodsThatUseTheFieldsBehindPropertiesWorkOnAReference() {
    factory.runInTransaction(
        em -> {
          Guest guest = em.getReference(Guest.class, 0L);
          assertThat(guest.getId()).isZero();
          assertThat(factory.getPersistenceUnitUtil().isLoaded(guest)).isFalse();
          assertThat(guest.greeting()).isEqualTo("Hello, Ann");
        });
    factory.runInTransaction(em -> em.getReference(Guest.class, 0L).forget());
    factory.runInTransaction(em -> assertThat(em.find(Guest.class, 0L).getnote()).isNull());
  }
}
