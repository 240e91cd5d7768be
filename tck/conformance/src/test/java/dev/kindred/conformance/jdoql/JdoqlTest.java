package dev.kindred.conformance.jdoql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import javax.jdo.Extent;
import javax.jdo.JDOUserException;
import javax.jdo.PersistenceManager;
import javax.jdo.Query;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.Persistent;
import javax.jdo.annotations.PrimaryKey;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** JDOQL through a {@code PersistenceManager}. */
class JdoqlTest {
  private static final String FROM_BOOK = " FROM " + Book.class.getName();

  @RegisterExtension final Units units = new Units();
  private PersistenceManager manager;

  enum Genre {
    NOVEL,
    POEM
  }

  @PersistenceCapable
  static class Shelf {
    String label;

    @Persistent(mappedBy = "shelf", dependentElement = "true")
    List<Book> books = new ArrayList<>();
  }

  @PersistenceCapable
  static class Book {
    @PrimaryKey long id;
    String title;
    Integer year;
    double price;
    boolean lent;
    Genre genre;
    List<String> tags;
    Shelf shelf;

    Book(long id, String title, Integer year, double price) {
      this.id = id;
      this.title = title;
      this.year = year;
      this.price = price;
    }

    long id() {
      return id;
    }
  }

  @BeforeEach
  void open() {
    manager = units.jdo().getPersistenceManager();
    manager.currentTransaction().begin();
    Book emma = new Book(1, "Emma", 1815, 123456.789);
    emma.genre = Genre.NOVEL;
    emma.lent = true;
    emma.tags = new ArrayList<>(List.of("old", "long"));
    emma.shelf = new Shelf();
    emma.shelf.books.add(emma);
    manager.makePersistent(emma.shelf);
    manager.makePersistentAll(new Book(2, "Endymion", 1818, 0.1), new Book(3, null, null, 2));
    manager.currentTransaction().commit();
    manager.currentTransaction().begin();
  }

  @AfterEach
  void close() {
    manager.currentTransaction().rollback();
  }

  private List<Long> ids(String filter, Object... values) {
    return manager
        .newQuery(Book.class, filter)
        .orderBy("id")
        .setParameters(values)
        .executeList()
        .stream()
        .map(Book::id)
        .toList();
  }

  @Test
  void onlyATestForNullMatchesNull() {
    String cases =
        """
        year == 1815 => [1]
        this.year != 1815 => [2]
        year == null => [3]
        null != year => [1, 2]
        year < 2000 => [1, 2]
        !(year < 1816) => [2]
        year > 1815 && year <= 1818 || title == null => [2, 3]
        year == 1815 | year == 1818 & !lent => [1, 2]
        lent => [1]
        price == 123456.789 || price == .1 => [1, 2]
        price > -1e0 && price < 0.2f => [2]
        title.startsWith("Em") => [1]
        !title.startsWith('E') => []
        title.equals("1.5 :x") => []
        tags.contains("old") => [1]
        !tags.contains("old") => [2, 3]
        tags.contains(null) => []
        shelf == null => [2, 3]""";
    for (String line : cases.lines().toList()) {
      String[] parts = line.split(" => ");
      assertThat(ids(parts[0])).as(parts[0]).hasToString(parts[1]);
    }
  }

  @Test
  void implicitParameters() {
    assertThat(ids("year == :y", (Object) null)).containsExactly(3L);
    assertThat(ids("year > :low && title.startsWith(:start) && year != :low", 1815L, "E"))
        .containsExactly(2L);
    assertThat(ids(":years.contains(year)", Arrays.asList(1818, null))).containsExactly(2L, 3L);
    assertThat(ids("genre == :genre", Genre.NOVEL)).containsExactly(1L);
    Book emma = manager.getObjectById(Book.class, 1L);
    assertThat(ids(":books.contains(this)", List.of(emma))).containsExactly(1L);
    assertThat(ids("shelf == :shelf", manager.getExtent(Shelf.class).iterator().next()))
        .containsExactly(1L);
    assertThat(ids("shelf == :shelf", (Object) null)).containsExactly(2L, 3L);
    assertThat(ids("shelf == :shelf", new Shelf())).isEmpty();
  }

  @Test
  void declaredParameters() {
    Query<Book> query = manager.newQuery(Book.class, "title == name || year == when");
    query.declareParameters("int when, String name");
    query.setOrdering("year descending");
    query.setResult("id");
    assertThat(query.execute(1818, "Emma")).isEqualTo(List.of(2L, 1L));
    assertThat(query.executeWithMap(Map.of("name", "Emma", "when", 0))).isEqualTo(List.of(1L));
    assertThatThrownBy(() -> query.execute("Emma", 1818))
        .isInstanceOf(JDOUserException.class)
        .hasMessageContaining("when");
    assertThatThrownBy(() -> query.executeWithMap(Map.of("name", "Emma")))
        .hasMessageContaining("when has no value");
  }

  @Test
  void singleStrings() {
    assertThat(
            manager
                .newQuery(
                    "SELECT title"
                        + FROM_BOOK
                        + " WHERE price < :most ORDER BY price DESC RANGE :first, :end")
                .execute(10, 1, 5))
        .isEqualTo(List.of("Endymion"));
    assertThat(manager.newQuery("SELECT count(this)" + FROM_BOOK).execute()).isEqualTo(3L);
    assertThat(manager.newQuery("SELECT count(DISTINCT lent)" + FROM_BOOK).execute()).isEqualTo(2L);
    assertThat(manager.newQuery("SELECT DISTINCT lent" + FROM_BOOK + " ORDER BY lent").execute())
        .isEqualTo(List.of(false, true));
    assertThat(
            manager
                .newQuery("SELECT UNIQUE b.title, b.year" + FROM_BOOK + " b WHERE b.id == 2")
                .execute())
        .isEqualTo(new Object[] {"Endymion", 1818});
    assertThat(
            manager
                .newQuery(manager.newQuery("SELECT UNIQUE" + FROM_BOOK + " WHERE id == 9"))
                .execute())
        .isNull();
    assertThatThrownBy(manager.newQuery("SELECT UNIQUE" + FROM_BOOK)::execute)
        .isInstanceOf(JDOUserException.class);
  }

  @Test
  void plansAreThoseOfJpql() {
    Query<Book> query =
        manager.newQuery(Book.class, "title.startsWith(:start)").orderBy("title").range(0, 1);
    assertThat(Kindred.explain(query))
        .hasToString("Limit 1\n  IndexScan Book(title): title starts with :start");
    query.setParameters("E").executeList();
    assertThat(Kindred.explain(query).entitiesRead()).isEqualTo(1);
    assertThat(Kindred.explain(manager.newQuery(Book.class, "shelf == :s")).toString())
        .contains("AncestorScan");
  }

  @Test
  void extentsDeletesAndUncommittedChanges() {
    manager.makePersistent(new Book(4, "Ulysses", 1922, 9));
    assertThat(manager.newQuery(Book.class, "year > :year").deletePersistentAll(1816)).isEqualTo(2);
    Extent<Book> extent = manager.getExtent(Book.class);
    assertThat(extent).extracting(Book::id).containsExactlyInAnyOrder(1L, 3L);
    Iterator<Book> open = extent.iterator();
    extent.closeAll();
    assertThat(open.hasNext()).isFalse();
  }

  @Test
  void extensionsDoNotChangeHowAQueryRuns() {
    Query<Book> query = manager.newQuery(Book.class, "year > 1816");
    query
        .extension("datanucleus.query.evaluateInMemory", "true")
        .extension("datanucleus.query.results.cached", "true");
    assertThat(query.executeList()).hasSize(1);
    manager.makePersistent(new Book(4, "Ulysses", 1922, 9));
    assertThat(query.executeList()).hasSize(2);
    assertThat(Kindred.explain(query).toString()).contains("IndexScan");
  }

  @Test
  void whatIsWrongOrUnsupportedIsRefused() {
    String cases =
        """
        WHERE titel == 'x' => 'title'. At line 1, column 1
        WHERE year == 1 && this.yaer == 2 => 'year'. At line 1, column 19
        WHERE year == "x" => cannot be compared
        WHERE year == 1 adn id == 2 => adn
        WHER year == 1 => 'WHER' is WHERE
        GROUP BY year => add it to GROUP BY
        ORDER BY year desc id => Syntax error
        RANGE 0, 1, 2 => Syntax error
        RANGE -1, 2 => whole numbers from 0""";
    for (String line : cases.lines().toList()) {
      String[] parts = line.split(" => ");
      assertThatThrownBy(
              () -> manager.newQuery("SELECT" + FROM_BOOK + " " + parts[0]).execute(), parts[0])
          .isInstanceOf(JDOUserException.class)
          .hasMessageContaining(parts[1]);
    }
    assertThatThrownBy(() -> ids("(".repeat(10_000))).hasMessageContaining("nests more than 200");
    assertThatThrownBy(() -> ids(":text.contains(title)", "Emma"))
        .hasMessageContaining("needs a collection");

    for (String language : List.of("JPQL", Query.SQL)) {
      assertThatThrownBy(() -> manager.newQuery(language, "select b from Book b").execute())
          .isInstanceOf(JDOUserException.class);
    }
  }

  @Test
  void theLargestFiltersFitTheStack() {
    assertThat(
            ids(
                "(".repeat(200)
                    + "id == 1"
                    + " || id == 2)".repeat(200)
                    + " || id == 9".repeat(300)))
        .containsExactly(1L, 2L);
  }
}
