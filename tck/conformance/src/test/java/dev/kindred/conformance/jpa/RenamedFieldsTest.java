package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.OneToMany;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A new name for a field must not hide what SQL would still find in its table or columns. */
class RenamedFieldsTest {
  @Embeddable
  record Place(String city) {}

  @Entity
  static class Book {
    @Id long id;
  }

  @Entity
  static class Author {
    @Id long id;

    @ElementCollection
    @CollectionTable(name = "mails")
    Set<String> mails;

    Place home;

    @OneToMany(cascade = CascadeType.ALL)
    @JoinColumn(name = "author")
    List<Book> books;
  }

  @Entity(name = "Author")
  static class RenamedElements {
    @Id long id;

    @ElementCollection
    @CollectionTable(name = "mails")
    Set<String> renamed;
  }

  @Entity(name = "Author")
  static class RenamedEmbedded {
    @Id long id;
    Place renamed;
  }

  @Entity(name = "Author")
  static class RenamedMembers {
    @Id long id;

    @OneToMany(cascade = CascadeType.ALL)
    @JoinColumn(name = "author")
    List<Book> renamed;
  }

  @RegisterExtension final Units units = new Units();

  @Test
  void aRenamedCollectionOrEmbeddedFieldIsRefused() {
    units.jpa(Author.class);
    Map.of(
            RenamedElements.class,
            "mails",
            RenamedEmbedded.class,
            "home",
            RenamedMembers.class,
            "books")
        .forEach(
            (type, former) ->
                assertThatThrownBy(() -> units.jpa(type))
                    .hasMessageContainingAll(
                        type.getSimpleName() + ".renamed", "former field " + former));
  }
}
