package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.PostLoad;
import jakarta.persistence.PostPersist;
import jakarta.persistence.PostRemove;
import jakarta.persistence.PostUpdate;
import jakarta.persistence.PrePersist;
import jakarta.persistence.PreRemove;
import jakarta.persistence.PreUpdate;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.Validation;
import jakarta.validation.constraints.NotBlank;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CallbacksTest {
  public static class Stamper {
    @PreUpdate
    void stamp(Note note) {
      note.revisions++;
    }
  }

  @Entity
  @EntityListeners(Stamper.class)
  static class Note {
    @Id String id;
    @NotBlank String text;
    int revisions;
    transient List<String> events = new ArrayList<>();

    @PrePersist
    void assignId() {
      id = "assigned";
    }

    @PostPersist
    void inserted() {
      events.add("inserted");
    }

    @PostLoad
    void loaded() {
      events.add("loaded " + text);
    }

    @PostUpdate
    void updated() {
      events.add("updated");
    }

    @PreRemove
    void removing() {
      events.add("removing");
    }

    @PostRemove
    void removed() {
      events.add("removed");
    }
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Note.class);

  @Test
  void callbacksRunOnceEachAndTheirChangesAreStored() {
    Note note = new Note();
    note.text = "first";
    factory.runInTransaction(em -> em.persist(note));
    assertThat(note.events).containsExactly("inserted");
    factory.runInTransaction(em -> em.find(Note.class, "assigned").text = "second");
    Note found =
        factory.callInTransaction(
            em -> {
              Note loaded = em.find(Note.class, "assigned");
              loaded.text = "third";
              em.flush();
              em.remove(loaded);
              return loaded;
            });
    assertThat(found.revisions).isEqualTo(2);
    assertThat(found.events).containsExactly("loaded second", "updated", "removing", "removed");
  }

  @Test
  void anInvalidObjectIsNotStored() {
    assertThatThrownBy(() -> factory.runInTransaction(em -> em.persist(new Note())))
        .hasCauseInstanceOf(ConstraintViolationException.class)
        .hasMessageContaining("text");
    units
        .jpa(Map.of("jakarta.persistence.validation.mode", "none"), Note.class)
        .runInTransaction(em -> em.persist(new Note()));
  }

  @Test
  void theApplicationsOwnValidatorSeesANewObjectsFields() {
    assertThat(Validation.buildDefaultValidatorFactory().getValidator().validate(new Note()))
        .hasSize(1);
  }
}
