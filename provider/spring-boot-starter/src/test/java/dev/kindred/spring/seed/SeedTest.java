package dev.kindred.spring.seed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.ShardedCounter;
import dev.kindred.jpa.KindredEntityManagerFactory;
import dev.kindred.jpa.KindredPersistenceProvider;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MapsId;
import jakarta.persistence.OneToOne;
import jakarta.persistence.PersistenceConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

class SeedTest {
  record Cents(long amount) {}

  static class CentsColumn implements AttributeConverter<Cents, Long> {
    @Override
    public Long convertToDatabaseColumn(Cents cents) {
      return cents == null ? null : cents.amount;
    }

    @Override
    public Cents convertToEntityAttribute(Long amount) {
      return amount == null ? null : new Cents(amount);
    }
  }

  @Embeddable
  record Place(int shelf, String side) {}

  @Entity(name = "Author")
  static class Author {
    @Id @GeneratedValue Long id;

    @Column(unique = true)
    String name;

    String country = "unknown";
    @ManyToOne Author mentor;

    @ManyToMany(mappedBy = "authors")
    Set<Book> books;

    @OneToOne(mappedBy = "author", cascade = CascadeType.ALL)
    Portrait portrait;
  }

  @Entity(name = "Portrait")
  static class Portrait {
    @Id Long id;
    @MapsId @OneToOne Author author;
    byte[] image;
  }

  @Entity(name = "Slot")
  static class Slot {
    @EmbeddedId Place place;
  }

  @Entity(name = "Book")
  static class Book {
    @Id String isbn;

    @Column(nullable = false)
    Integer pages = 1;

    boolean lent;
    DayOfWeek due;
    LocalDateTime added;
    Date printed;
    UUID tag;

    @Convert(converter = CentsColumn.class)
    Cents price;

    @ShardedCounter long loans;
    @ElementCollection Map<Locale, String> titles;
    @ElementCollection List<Place> formerPlaces;
    @ManyToMany Set<Author> authors;
    @ManyToOne Slot slot;
  }

  @Entity(name = "Atlas")
  static class Atlas extends Book {
    double scale;
  }

  @TempDir Path directory;

  private final EntityManagerFactory factory =
      new PersistenceConfiguration("seeded")
          .provider(KindredPersistenceProvider.class.getName())
          .managedClass(Author.class)
          .managedClass(Portrait.class)
          .managedClass(Slot.class)
          .managedClass(Book.class)
          .managedClass(Atlas.class)
          .property(PersistenceConfiguration.JDBC_URL, "kindred:mem:seeded")
          .createEntityManagerFactory();
  private final EntityManager manager = factory.createEntityManager();

  @AfterEach
  void close() {
    factory.close();
  }

  @Test
  void everyKindOfField() throws IOException {
    load(
        """
        Atlas:
          - isbn: 007
            pages: 010
            lent: yes
            due: Monday
            added: 2024-03-31 17:45:00
            printed: 2024-03-31 17:45:00+0200
            tag: 00000000-0000-0000-0000-000000000001
            price: 250
            loans: 12
            scale: 0.5
            titles: {en: "World: all of it", de: Welt}
            formerPlaces: [{shelf: 1, side: left}, {shelf: 2}]
            authors: [2, {id: 3, name: Nested}]
            slot: "4,right"
        Slot:
          - place: {shelf: 4, side: right}
        Author:
          - {id: 1, mentor: 2, portrait: {image: AQI=}}
          - {id: 2, mentor: 1, country: NO, name: null}
        """);
    Atlas atlas = manager.find(Atlas.class, "007");

    assertThat(
            List.of(
                atlas.pages,
                atlas.lent,
                atlas.due,
                atlas.price,
                atlas.loans,
                atlas.scale,
                atlas.tag))
        .isEqualTo(List.of(10, true, DayOfWeek.MONDAY, new Cents(250), 12L, 0.5, new UUID(0, 1)));
    assertThat(atlas.added).isEqualTo("2024-03-31T17:45");
    assertThat(atlas.printed.toInstant()).isEqualTo("2024-03-31T15:45:00Z");
    assertThat(atlas.titles)
        .isEqualTo(Map.of(Locale.ENGLISH, "World: all of it", Locale.GERMAN, "Welt"));
    assertThat(atlas.formerPlaces).containsExactly(new Place(1, "left"), new Place(2, null));
    assertThat(atlas.authors)
        .extracting(author -> author.name + " " + author.country)
        .containsExactlyInAnyOrder("null NO", "Nested unknown");
    assertThat(atlas.slot.place).isEqualTo(new Place(4, "right"));
    assertThat(manager.find(Author.class, 1L).mentor.mentor.portrait.image).containsExactly(1, 2);
  }

  @Test
  void filesShareClassesAndALaterOneAddsAClass() throws IOException {
    String[] first = {"Author: [{id: 1}]", "Author: [{id: 2, mentor: 1}]"};
    load(first);
    load(first[0], first[1], "Book: [{isbn: a, authors: [2]}]");

    assertThat(manager.find(Book.class, "a").authors)
        .extracting(author -> author.mentor.id)
        .containsExactly(1L);
  }

  @Test
  void aFileAsWindowsSavesIt() throws IOException {
    load("\uFEFF# Authors\r\n\r\nAuthor:\r\n  - id: 1  \r\n    name: Zoë\r\n---\r\nBook:\r\n");

    assertThat(manager.find(Author.class, 1L).name).isEqualTo("Zoë");
  }

  @Test
  void anEmptyFileIsRefused() {
    assertThatThrownBy(() -> load("# Nothing yet\n")).hasMessageContaining("0.yaml is empty");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          author: []                                  | Did you mean Author?
          Author: [{id: 1, Name: a}]                  | Did you mean name?
          Author: [{name: a}]                         | has no id
          Author: [{id: 1}, {id: 1}]                  | is on line 3 already
          Author: [{id: 1, id: 2}]                    | id is given twice
          Author: [{id: 1, mentor: 9}]                | the id 9, which is neither
          Author: [{id: 1, mentor: x}]                | needs an id of Author
          Author: [{id: 1, name: [a]}]                | needs a single value
          Author: [{id: 1, name: a}, {id: 2, name: a}] | name
          Author: [{id: 1, books: [{isbn: a}]}]       | List the members there
          Author: {id: 1}                             | needs a list
          Author: [{id: 1]                            | not YAML
          Book: [{isbn: a, pages: null}]              | pages
          Book: [{isbn: a, pages: 1 2}]               | cannot hold "1 2"
          Book: [{isbn: a, pages: 3000000000}]        | a number that fits
          Book: [{isbn: a, due: Mon}]                 | one of MONDAY
          Book: [{isbn: a, added: 01/02/2024}]        | ISO 8601
          """)
  void aMistakeNamesItsLineAndStoresNothing(String line, String explanation) {
    assertThatThrownBy(() -> load("Slot: [{place: {shelf: 1, side: a}}]", "# Comment\n\n" + line))
        .isInstanceOf(SeedException.class)
        .hasMessageContainingAll("1.yaml, line 3: ", explanation);
    assertThat(manager.createQuery("from Slot").getResultList()).isEmpty();
  }

  private void load(String... files) throws IOException {
    for (int i = 0; i < files.length; i++) {
      Files.writeString(directory.resolve(i + ".yaml"), files[i]);
    }
    new Seed((KindredEntityManagerFactory) factory, new PathMatchingResourcePatternResolver())
        .load(List.of(directory.toUri() + "*.yaml"));
  }
}
