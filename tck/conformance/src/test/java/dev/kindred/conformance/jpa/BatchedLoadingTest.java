package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.CountedEngines;
import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityGraph;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.LockModeType;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.TypedQuery;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Two hundred orders must load in a few reads, however their relations are asked for. */
class BatchedLoadingTest {
  private static final int ORDERS = 200;
  private static final int FEW = 30;

  @Entity
  static class Purchase {
    @Id @GeneratedValue Long id;

    @ManyToOne(cascade = CascadeType.PERSIST)
    Party buyer;

    @OneToMany(mappedBy = "purchase", cascade = CascadeType.ALL)
    List<Item> items = new ArrayList<>();

    @OneToMany(mappedBy = "purchase", cascade = CascadeType.PERSIST)
    Set<Remark> remarks = new HashSet<>();

    @ManyToMany(cascade = CascadeType.PERSIST)
    Set<Party> carriers = new HashSet<>();
  }

  @Entity
  static class Item {
    @Id @GeneratedValue Long id;

    @ManyToOne(fetch = FetchType.LAZY)
    Purchase purchase;

    @ManyToOne(fetch = FetchType.LAZY, cascade = CascadeType.PERSIST)
    Party maker;
  }

  @Entity
  static class Remark {
    @Id @GeneratedValue Long id;

    @ManyToOne(fetch = FetchType.LAZY)
    Purchase purchase;
  }

  @Entity
  static class Party {
    @Id @GeneratedValue Long id;

    @OneToMany(cascade = CascadeType.ALL, fetch = FetchType.EAGER)
    List<Phone> phones = new ArrayList<>(List.of(new Phone()));
  }

  @Entity
  static class Phone {
    @Id @GeneratedValue Long id;
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(CountedEngines.UNIT, Purchase.class);

  @BeforeEach
  void store() {
    factory.runInTransaction(
        manager ->
            IntStream.range(0, ORDERS)
                .forEach(
                    i -> {
                      Purchase purchase = new Purchase();
                      Item item = new Item();
                      Remark remark = new Remark();
                      purchase.buyer = new Party();
                      purchase.carriers.add(new Party());
                      purchase.items.add(item);
                      purchase.remarks.add(remark);
                      item.purchase = purchase;
                      item.maker = new Party();
                      remark.purchase = purchase;
                      manager.persist(purchase);
                    }));
  }

  private List<Purchase> loadedInFewReads(Function<EntityManager, TypedQuery<Purchase>> query) {
    List<Purchase> found = new ArrayList<>();
    assertThat(
            CountedEngines.of(
                    () ->
                        factory.runInTransaction(
                            manager -> found.addAll(query.apply(manager).getResultList())))
                .reads)
        .isBetween(1, FEW);
    assertThat(found).hasSize(ORDERS);
    return found;
  }

  private static boolean isWhole(Purchase purchase) {
    return purchase.items.get(0).maker.phones.size() == 1
        && purchase.remarks.size() == 1
        && purchase.carriers.iterator().next().phones.size() == 1;
  }

  @Test
  void eagerRelations() {
    assertThat(loadedInFewReads(manager -> manager.createQuery("from Purchase", Purchase.class)))
        .allMatch(purchase -> purchase.buyer.phones.size() == 1);
  }

  @Test
  void fetchJoins() {
    assertThat(
            loadedInFewReads(
                manager ->
                    manager.createQuery(
                        "select p from Purchase p left join fetch p.items i left join fetch i.maker left join fetch p.remarks left join fetch p.carriers",
                        Purchase.class)))
        .allMatch(BatchedLoadingTest::isWhole);
  }

  @Test
  void innerFetchJoins() {
    assertThat(
            loadedInFewReads(
                manager ->
                    manager.createQuery(
                        "select p from Purchase p join fetch p.items join fetch p.buyer",
                        Purchase.class)))
        .allMatch(purchase -> purchase.items.size() == 1);
  }

  @Test
  void entityGraphs() {
    assertThat(
            loadedInFewReads(
                manager -> {
                  EntityGraph<Purchase> graph = manager.createEntityGraph(Purchase.class);
                  graph.addAttributeNodes("remarks", "carriers");
                  graph.addElementSubgraph("items").addAttributeNodes("maker");
                  return manager
                      .createQuery("from Purchase", Purchase.class)
                      .setHint("jakarta.persistence.fetchgraph", graph);
                }))
        .allMatch(BatchedLoadingTest::isWhole);
  }

  @Test
  void lockedResults() {
    loadedInFewReads(
        manager ->
            manager
                .createQuery("from Purchase", Purchase.class)
                .setLockMode(LockModeType.PESSIMISTIC_WRITE));
  }
}
