package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.Units;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Convert;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A converter may give another result each time, as one that encrypts with a salt does. */
class EncryptingConverterTest {
  static class Salted implements AttributeConverter<String, String> {
    @Override
    public String convertToDatabaseColumn(String text) {
      return text == null ? null : UUID.randomUUID() + ":" + text;
    }

    @Override
    public String convertToEntityAttribute(String column) {
      return column == null ? null : column.split(":", 2)[1];
    }
  }

  @Entity
  static class Patient {
    @Id long id;
    @Version int version;

    @Convert(converter = Salted.class)
    String name = "Ann";

    @ElementCollection
    @Convert(converter = Salted.class)
    List<String> notes = new ArrayList<>(List.of("cough"));
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Patient.class);

  private Patient after(Consumer<Patient> change) {
    factory.runInTransaction(manager -> change.accept(manager.find(Patient.class, 0L)));
    try (EntityManager manager = factory.createEntityManager()) {
      return manager.find(Patient.class, 0L);
    }
  }

  @Test
  void onlyAChangeWritesTheObject() {
    factory.runInTransaction(manager -> manager.persist(new Patient()));
    assertThat(after(patient -> {}).version).isZero();
    assertThat(after(patient -> patient.name = "Bea").name).isEqualTo("Bea");
    assertThat(after(patient -> patient.notes.set(0, "cold")).notes).containsExactly("cold");
    assertThat(after(patient -> {}).version).isEqualTo(2);
  }
}
