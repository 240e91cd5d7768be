package dev.kindred.conformance.criteria;

import dev.kindred.conformance.Units;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Selection;
import jakarta.persistence.metamodel.EntityType;
import jakarta.persistence.metamodel.ListAttribute;
import jakarta.persistence.metamodel.MapAttribute;
import jakarta.persistence.metamodel.SetAttribute;
import jakarta.persistence.metamodel.SingularAttribute;
import jakarta.persistence.metamodel.StaticMetamodel;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Three authors and five books, in a manager that is open for one test. */
abstract class Library {
  enum Genre {
    POETRY,
    CRIME
  }

  @Embeddable
  static class Address {
    String city;
    Integer zip;
  }

  @Entity(name = "Author")
  static class Author {
    @Id long id;
    String name;
    Integer born;
    @Embedded Address address;

    @OneToMany(mappedBy = "author")
    Set<Book> books = new HashSet<>();

    @ElementCollection @OrderColumn List<String> pens = new ArrayList<>();
    @ElementCollection Map<String, Integer> prizes = new HashMap<>();

    @Override
    public String toString() {
      return name;
    }
  }

  @Entity(name = "Book")
  static class Book {
    @Id long id;
    String title;
    int pages;
    BigDecimal price;
    LocalDate published;
    Boolean available;
    Genre genre;
    @ManyToOne Author author;

    @Override
    public String toString() {
      return title;
    }
  }

  @Entity(name = "Novel")
  static class Novel extends Book {
    String hero;
    @ManyToOne Author editor;
  }

  @StaticMetamodel(Author.class)
  public static class Author_ {
    public static volatile EntityType<Author> class_;
    public static volatile SingularAttribute<Author, Long> id;
    public static volatile SingularAttribute<Author, String> name;
    public static volatile SingularAttribute<Author, Integer> born;
    public static volatile SetAttribute<Author, Book> books;
    public static volatile ListAttribute<Author, String> pens;
    public static volatile MapAttribute<Author, String, Integer> prizes;
  }

  @StaticMetamodel(Book.class)
  public static class Book_ {
    public static volatile SingularAttribute<Book, Long> id;
    public static volatile SingularAttribute<Book, String> title;
    public static volatile SingularAttribute<Book, Integer> pages;
    public static volatile SingularAttribute<Book, BigDecimal> price;
    public static volatile SingularAttribute<Book, LocalDate> published;
    public static volatile SingularAttribute<Book, Boolean> available;
    public static volatile SingularAttribute<Book, Author> author;
  }

  @RegisterExtension final Units units = new Units();
  EntityManagerFactory factory;
  EntityManager manager;
  CriteriaBuilder cb;

  @BeforeEach
  void open() {
    factory = units.jpa(Author.class, Book.class, Novel.class);
    factory.runInTransaction(Library::fill);
    manager = factory.createEntityManager();
    cb = manager.getCriteriaBuilder();
  }

  @AfterEach
  void close() {
    manager.close();
  }

  private static void fill(EntityManager manager) {
    Author ann = author(1, "Ann", 1950, "Oslo");
    ann.pens.addAll(List.of("A.", "Anon"));
    ann.prizes.putAll(Map.of("Booker", 1990, "Nobel", 2001));
    Author bob = author(2, "Bob", 1970, "Rome");
    bob.pens.add("B.");
    Author cy = author(3, "Cy", null, "Oslo");
    List.of(ann, bob, cy).forEach(manager::persist);
    Novel chase = new Novel();
    chase.hero = "Max";
    chase.editor = cy;
    List<Book> books = List.of(new Book(), new Book(), chase, new Novel(), new Book());
    for (int i = 0; i < books.size(); i++) {
      Book book = books.get(i);
      book.id = i + 1;
      book.title = List.of("Ash", "Birch", "Chase", "Dusk", "50% off").get(i);
      book.pages = 100 * (i + 1);
      book.price = BigDecimal.valueOf(1050 + 100 * i, 2);
      book.published = LocalDate.of(2000 + i / 2, i + 1, 15);
      book.available = i == 4 ? null : i % 2 == 0;
      book.genre = i < 2 ? Genre.POETRY : Genre.CRIME;
      book.author = i < 3 ? ann : i == 3 ? bob : null;
      manager.persist(book);
    }
  }

  private static Author author(long id, String name, Integer born, String city) {
    Author author = new Author();
    author.id = id;
    author.name = name;
    author.born = born;
    author.address = new Address();
    author.address.city = city;
    return author;
  }

  /** Returns the ids of the books that meet a condition. */
  List<Long> books(Function<Root<Book>, Expression<Boolean>> condition) {
    return ids(Book.class, (book, query) -> condition.apply(book));
  }

  <E> List<Long> ids(
      Class<E> type, BiFunction<Root<E>, CriteriaQuery<?>, Expression<Boolean>> condition) {
    CriteriaQuery<Long> query = cb.createQuery(Long.class);
    Root<E> root = query.from(type);
    query
        .select(root.get("id"))
        .where(condition.apply(root, query))
        .orderBy(cb.asc(root.get("id")));
    return manager.createQuery(query).getResultList();
  }

  /** Returns the value of an expression for the first book. */
  Object value(Function<Root<Book>, Selection<?>> selection) {
    CriteriaQuery<Object> query = cb.createQuery();
    Root<Book> book = query.from(Book.class);
    query.select(selection.apply(book)).where(book.get(Book_.id).equalTo(1));
    return manager.createQuery(query).getSingleResult();
  }

  /** Returns the results of a query as text, with the items of an array joined by blanks. */
  <E> List<String> rows(Class<E> type, BiConsumer<Root<E>, CriteriaQuery<Object>> build) {
    CriteriaQuery<Object> query = cb.createQuery();
    build.accept(query.from(type), query);
    return manager.createQuery(query).getResultList().stream()
        .map(
            row ->
                row instanceof Object[] items
                    ? Arrays.stream(items).map(String::valueOf).collect(Collectors.joining(" "))
                    : String.valueOf(row))
        .toList();
  }
}
