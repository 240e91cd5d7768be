package dev.kindred.conformance.jdo;

import static dev.kindred.conformance.Units.call;
import static dev.kindred.conformance.Units.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.jdo.JDOHelper;
import javax.jdo.JDOOptimisticVerificationException;
import javax.jdo.ObjectState;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.annotations.Key;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.Persistent;
import javax.jdo.annotations.PrimaryKey;
import javax.jdo.annotations.Version;
import javax.jdo.annotations.VersionStrategy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What JDO does to a graph of objects by itself loses none of the application's changes. */
class JdoGraphsTest {
  @PersistenceCapable(detachable = "true")
  @Version(strategy = VersionStrategy.VERSION_NUMBER)
  static class Shelf {
    @PrimaryKey long id;
    String label;
    @Persistent Shelf next;

    @Persistent(mappedBy = "listedOn")
    List<Book> list = new ArrayList<>();

    @Persistent(mappedBy = "setOn")
    Set<Book> set = new HashSet<>();

    @Persistent(mappedBy = "mappedOn")
    @Key(mappedBy = "title")
    Map<String, Book> map = new HashMap<>();

    Shelf(long id) {
      this.id = id;
    }
  }

  @PersistenceCapable(detachable = "true")
  static class Book {
    String title;
    @Persistent Shelf listedOn;
    @Persistent Shelf setOn;
    @Persistent Shelf mappedOn;
  }

  @RegisterExtension final Units units = new Units();
  private final PersistenceManagerFactory factory = units.jdo();

  static Stream<Function<Shelf, Collection<Book>>> collections() {
    return Stream.of(shelf -> shelf.list, shelf -> shelf.set, shelf -> shelf.map.values());
  }

  private static Shelf fullShelf() {
    Shelf shelf = new Shelf(1);
    for (String title : List.of("a", "b", "c", "d")) {
      Book book = new Book();
      book.title = title;
      shelf.list.add(book);
      shelf.set.add(book);
      shelf.map.put(title, book);
    }
    return shelf;
  }

  private static Shelf shelf(PersistenceManager manager, long id) {
    return manager.getObjectById(Shelf.class, id);
  }

  private void store(Shelf... shelves) {
    run(factory, manager -> manager.makePersistentAll(shelves));
  }

  private Shelf detached(long id) {
    return call(factory, manager -> manager.detachCopy(shelf(manager, id)));
  }

  @ParameterizedTest
  @MethodSource("collections")
  void aLoopCanDeleteEveryMember(Function<Shelf, Collection<Book>> books) {
    store(fullShelf());
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      books.apply(shelf(manager, 1)).forEach(manager::deletePersistent);
      assertThat(books.apply(shelf(manager, 1))).isEmpty();
      assertThat(manager.getExtent(Book.class)).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("collections")
  void anIteratorStillRemovesAfterAFlushHasChangedTheMembers(
      Function<Shelf, Collection<Book>> books) {
    store(fullShelf());
    run(
        factory,
        manager -> {
          Iterator<Book> iterator = books.apply(shelf(manager, 1)).iterator();
          iterator.next();
          iterator.remove();
          manager.deletePersistent(iterator.next());
          manager.flush();
          iterator.next();
          iterator.remove();
          Book last = iterator.next();
          assertThat(iterator).isExhausted();
          manager.flush();
          manager.evictAll();
          assertThat(books.apply(shelf(manager, 1))).containsExactly(last);
        });
  }

  @Test
  void aLoopCanMoveEveryMember() {
    store(fullShelf(), new Shelf(2));
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      for (Book book : shelf(manager, 1).list) {
        book.listedOn = shelf(manager, 2);
      }
    }
    run(factory, manager -> assertThat(shelf(manager, 2).list).hasSize(4));
  }

  @Test
  void aNewObjectThatNamesAnotherNewHolderIsKept() {
    Shelf first = new Shelf(1);
    first.list.add(new Book());
    run(
        factory,
        manager -> {
          manager.makePersistent(first);
          first.list.remove(0).listedOn = manager.makePersistent(new Shelf(2));
        });
    run(factory, manager -> assertThat(shelf(manager, 2).list).hasSize(1));
  }

  @Test
  void detachingANewObjectKeepsItThoughNothingReachesIt() {
    Shelf first = new Shelf(1);
    Shelf second = new Shelf(2);
    first.next = second;
    run(
        factory,
        manager -> {
          manager.makePersistent(first).next = null;
          assertThat(JDOHelper.isDetached(manager.detachCopy(second))).isTrue();
        });
    assertThat(detached(2).id).isEqualTo(2);
  }

  @Test
  void attachingInPlaceGoesThroughNewObjects() {
    store(new Shelf(1), new Shelf(3));
    Shelf first = detached(1);
    Shelf third = detached(3);
    first.next = new Shelf(2);
    first.next.next = third;
    run(
        factory,
        manager -> {
          manager.setCopyOnAttach(false);
          manager.makePersistent(first);
          third.label = "set afterwards";
        });
    assertThat(detached(3).label).isEqualTo("set afterwards");
  }

  @Test
  void anObjectThatCannotBeAttachedInPlaceKeepsItsChanges() {
    store(new Shelf(1));
    Shelf stale = detached(1);
    stale.label = "mine";
    run(factory, manager -> shelf(manager, 1).label = "theirs");
    PersistenceManagerFactory inPlace = units.jdo(Map.of("javax.jdo.option.CopyOnAttach", "false"));
    assertThatThrownBy(() -> run(inPlace, manager -> manager.makePersistent(stale)))
        .isInstanceOf(JDOOptimisticVerificationException.class);
    assertThat(stale.label).isEqualTo("mine");
    assertThat(JDOHelper.getObjectState(stale)).isEqualTo(ObjectState.DETACHED_DIRTY);
  }

  @Test
  void anObjectWithAVersionCanBeTransactionalAndTransient() {
    Shelf shelf = new Shelf(1);
    run(
        factory,
        manager -> {
          manager.makeTransactional(shelf);
          shelf.label = "changed";
          manager.currentTransaction().rollback();
          assertThat(shelf.label).isNull();
          manager.currentTransaction().begin();
        });
  }
}
