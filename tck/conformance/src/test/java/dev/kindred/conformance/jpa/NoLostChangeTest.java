package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.Units;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.OrderColumn;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each change is also made to plain collections, which say what the store must hold. */
class NoLostChangeTest {
  @Entity
  static class Piece implements Serializable {
    private static final long serialVersionUID = 1L;
    @Id long id;

    static Piece of(long id) {
      Piece piece = new Piece();
      piece.id = id;
      return piece;
    }

    @Override
    public String toString() {
      return "p" + id;
    }
  }

  @Entity
  static class Box implements Serializable {
    private static final long serialVersionUID = 1L;
    @Id long id;
    private String label = "new";
    Date packed = new Date(0);
    byte[] seal = {1};
    @ManyToMany @OrderColumn List<Piece> list = new ArrayList<>();
    @ManyToMany Set<Piece> set = new HashSet<>();
    @ManyToMany Map<String, Piece> map = new HashMap<>();
    @ElementCollection @OrderColumn List<String> words = new ArrayList<>();
    @ElementCollection Map<String, Integer> counts = new HashMap<>();

    final class Labeller {
      void relabel() {
        label = "inner";
      }
    }

    static Box filled(LongFunction<Piece> pieces) {
      Box box = new Box();
      for (long id = 1; id <= 3; id++) {
        box.list.add(pieces.apply(id));
        box.set.add(pieces.apply(id));
        box.map.put("k" + id, pieces.apply(id));
        box.words.add("w" + id);
        box.counts.put("k" + id, 1);
      }
      return box;
    }

    @Override
    public String toString() {
      return List.of(
              label,
              packed.getTime(),
              seal[0],
              list,
              set.stream().map(Piece::toString).sorted().toList(),
              new TreeMap<>(map),
              words,
              new TreeMap<>(counts))
          .toString();
    }
  }

  private static final List<BiConsumer<Box, Piece>> CHANGES =
      List.of(
          (box, extra) -> box.list.sort(Comparator.comparingLong(piece -> -piece.id)),
          (box, extra) -> box.list.removeIf(piece -> piece.id == 2),
          (box, extra) -> box.list.replaceAll(piece -> piece.id == 2 ? extra : piece),
          (box, extra) -> box.list.subList(0, 2).clear(),
          (box, extra) -> box.list.subList(1, 2).add(extra),
          (box, extra) -> box.list.listIterator(1).add(extra),
          (box, extra) -> box.list.retainAll(List.of(box.list.get(1))),
          (box, extra) -> Collections.swap(box.list, 0, 2),
          (box, extra) -> box.list = new ArrayList<>(List.of(extra)),
          (box, extra) -> box.set.add(extra),
          (box, extra) -> box.set.removeIf(piece -> piece.id > 1),
          (box, extra) -> box.set.clear(),
          (box, extra) -> box.map.merge("k1", extra, (old, given) -> given),
          (box, extra) -> box.map.computeIfAbsent("k4", key -> extra),
          (box, extra) -> box.map.compute("k1", (key, old) -> null),
          (box, extra) -> box.map.putIfAbsent("k4", box.map.getOrDefault("k1", extra)),
          (box, extra) -> box.map.replace("k2", extra),
          (box, extra) -> box.map.replaceAll((key, old) -> extra),
          (box, extra) -> box.map.keySet().remove("k1"),
          (box, extra) -> box.map.values().removeIf(piece -> piece.id == 3),
          (box, extra) -> box.map.entrySet().removeIf(entry -> entry.getKey().equals("k2")),
          (box, extra) -> box.map.entrySet().forEach(entry -> entry.setValue(extra)),
          (box, extra) -> box.words.replaceAll(String::toUpperCase),
          (box, extra) -> box.words.sort(Comparator.reverseOrder()),
          (box, extra) -> box.counts.merge("k1", 5, Integer::sum),
          (box, extra) -> box.counts.keySet().retainAll(Set.of("k2")),
          (box, extra) -> box.packed.setTime(7),
          (box, extra) -> box.seal[0] = 9,
          (box, extra) -> box.new Labeller().relabel(),
          (box, extra) -> relabelByReflection(box));

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory =
      units.jpa(Map.of("jakarta.persistence.validation.mode", "none"), Box.class);

  private static void relabelByReflection(Box box) {
    try {
      Field label = Box.class.getDeclaredField("label");
      label.set(box, "reflected");
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  private void assertEachIsStored(Consumer<BiConsumer<Box, Piece>> way) {
    for (BiConsumer<Box, Piece> change : CHANGES) {
      factory.getSchemaManager().truncate();
      factory.runInTransaction(
          manager -> {
            LongStream.rangeClosed(1, 4).forEach(id -> manager.persist(Piece.of(id)));
            manager.persist(Box.filled(id -> manager.find(Piece.class, id)));
          });
      Box expected = Box.filled(Piece::of);
      change.accept(expected, Piece.of(4));
      way.accept(change);
      factory.runInTransaction(
          manager ->
              assertThat(manager.find(Box.class, 0L))
                  .as("change %d", CHANGES.indexOf(change))
                  .hasToString(expected.toString()));
    }
  }

  private Box detached() {
    return factory.callInTransaction(
        manager -> {
          Box box = manager.find(Box.class, 0L);
          assertThat(List.of(box.list, box.set, box.map.values())).noneMatch(Collection::isEmpty);
          return box;
        });
  }

  @Test
  void inAManagedObject() {
    assertEachIsStored(
        change ->
            factory.runInTransaction(
                manager ->
                    change.accept(manager.find(Box.class, 0L), manager.find(Piece.class, 4L))));
  }

  @Test
  void betweenTwoTransactionsOfOneManager() {
    assertEachIsStored(
        change -> {
          try (EntityManager manager = factory.createEntityManager()) {
            change.accept(manager.find(Box.class, 0L), manager.find(Piece.class, 4L));
            manager.getTransaction().begin();
            manager.getTransaction().commit();
          }
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void inADetachedOrDeserializedObject(boolean serialized) {
    assertEachIsStored(
        change -> {
          Box box = serialized ? Units.serialized(detached()) : detached();
          change.accept(box, Piece.of(4));
          factory.runInTransaction(
              manager -> manager.merge(serialized ? Units.serialized(box) : box));
        });
  }

  @Test
  void inAReferenceThatWasNotLoaded() {
    assertEachIsStored(
        change ->
            factory.runInTransaction(
                manager ->
                    change.accept(
                        manager.getReference(Box.class, 0L),
                        manager.getReference(Piece.class, 4L))));
  }
}
