package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import jakarta.persistence.AttributeNode;
import jakarta.persistence.CascadeType;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityGraph;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.NamedAttributeNode;
import jakarta.persistence.NamedEntityGraph;
import jakarta.persistence.NamedQuery;
import jakarta.persistence.NamedSubgraph;
import jakarta.persistence.OneToMany;
import jakarta.persistence.PersistenceUnitUtil;
import jakarta.persistence.QueryHint;
import jakarta.persistence.metamodel.Attribute;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EntityGraphsTest {
  private static final String FETCH = "jakarta.persistence.fetchgraph";
  private static final String LOAD = "jakarta.persistence.loadgraph";

  @RegisterExtension final Units units = new Units();
  private EntityManagerFactory factory;
  private PersistenceUnitUtil loaded;

  @Entity
  @NamedEntityGraph(
      name = "full",
      attributeNodes = {
        @NamedAttributeNode(value = "lines", subgraph = "line"),
        @NamedAttributeNode(value = "route", subgraph = "route")
      },
      subgraphs = {
        @NamedSubgraph(name = "line", attributeNodes = @NamedAttributeNode("product")),
        @NamedSubgraph(name = "route", attributeNodes = @NamedAttributeNode("depot"))
      },
      subclassSubgraphs =
          @NamedSubgraph(
              name = "gift",
              type = Gift.class,
              attributeNodes = @NamedAttributeNode("wrapping")))
  @NamedEntityGraph(includeAllAttributes = true)
  @NamedQuery(name = "carts", query = "from Cart", hints = @QueryHint(name = LOAD, value = "full"))
  static class Cart {
    @Id long id;

    @ManyToOne(cascade = CascadeType.PERSIST)
    Product favourite;

    @OneToMany(cascade = CascadeType.ALL)
    List<Line> lines = new ArrayList<>();

    @Embedded Route route = new Route();
    @ElementCollection Map<Product, Integer> wishes = new HashMap<>();
  }

  @Entity
  static class Gift extends Cart {
    @ManyToOne(fetch = FetchType.LAZY, cascade = CascadeType.PERSIST)
    Product wrapping;
  }

  @Embeddable
  static class Route {
    @ManyToOne(fetch = FetchType.LAZY, cascade = CascadeType.PERSIST)
    Product depot;
  }

  @Entity
  static class Line {
    @Id @GeneratedValue Long id;

    @ManyToOne(fetch = FetchType.LAZY, cascade = CascadeType.PERSIST)
    Product product;
  }

  @Entity
  static class Product {
    @Id @GeneratedValue Long id;
    String name;

    @ManyToOne(fetch = FetchType.LAZY, cascade = CascadeType.PERSIST)
    Product successor;

    static Product named(String name) {
      Product product = new Product();
      product.name = name;
      return product;
    }
  }

  @Entity
  @NamedEntityGraph(name = "typo", attributeNodes = @NamedAttributeNode("nmae"))
  static class Misspelt {
    @Id long id;
    String name;
  }

  @BeforeEach
  void store() {
    factory = units.jpa(Cart.class, Gift.class, Line.class, Product.class);
    loaded = factory.getPersistenceUnitUtil();
    factory.runInTransaction(
        manager -> {
          Gift gift = new Gift();
          gift.id = 1;
          gift.favourite = Product.named("tea");
          gift.wrapping = Product.named("paper");
          gift.route.depot = Product.named("north");
          gift.lines.add(new Line());
          gift.lines.get(0).product = Product.named("cup");
          Product wish = Product.named("pot");
          wish.successor = Product.named("kettle");
          manager.persist(wish);
          gift.wishes.put(wish, 2);
          manager.persist(gift);
        });
  }

  private static void assertFull(Cart cart) {
    assertThat(cart.lines.get(0).product.name).isEqualTo("cup");
    assertThat(cart.route.depot.name).isEqualTo("north");
    assertThat(((Gift) cart).wrapping.name).isEqualTo("paper");
  }

  @Test
  void aLoadGraphAddsToWhatIsEager() {
    Cart cart =
        factory.callInTransaction(
            manager -> manager.find(Cart.class, 1L, Map.of(LOAD, manager.getEntityGraph("full"))));
    assertFull(cart);
    assertThat(cart.favourite.name).isEqualTo("tea");
  }

  @Test
  void aFetchGraphLeavesTheRestLazy() {
    Cart cart =
        factory.callInTransaction(
            manager ->
                manager
                    .createQuery("from Cart", Cart.class)
                    .setHint(FETCH, manager.getEntityGraph("full"))
                    .getSingleResult());
    assertFull(cart);
    assertThat(loaded.isLoaded(cart, "favourite")).isFalse();
  }

  @Test
  void namedQueriesAndStreamsLoadByGraph() {
    assertFull(
        factory.callInTransaction(
            manager ->
                manager.createNamedQuery("carts", Cart.class).getResultStream().toList().get(0)));
  }

  @Test
  void aGraphLoadsIntoAnObjectThatIsAlreadyManaged() {
    assertFull(
        factory.callInTransaction(
            manager -> {
              manager.find(Cart.class, 1L);
              assertThat(manager.find(manager.getEntityGraph("full"), 2L)).isNull();
              return (Cart) manager.find(manager.getEntityGraph("full"), 1L);
            }));
  }

  @Test
  void aDynamicGraphReachesMapKeysAndDropsRemovedNodes() {
    Cart cart =
        factory.callInTransaction(
            manager -> {
              EntityGraph<Cart> graph = manager.createEntityGraph(Cart.class);
              graph.addKeySubgraph("wishes").addAttributeNodes("successor");
              graph.removeAttributeNodes(Attribute.PersistentAttributeType.MANY_TO_ONE);
              return manager.find(graph, 1L);
            });
    assertThat(cart.wishes.keySet().iterator().next().successor.name).isEqualTo("kettle");
    assertThat(loaded.isLoaded(cart, "favourite")).isFalse();
    assertThat(loaded.isLoaded(cart, "lines")).isFalse();
  }

  @Test
  void namedGraphsAreFixedAndTheirCopiesAreNot() {
    try (EntityManager manager = factory.createEntityManager()) {
      assertThatThrownBy(() -> manager.getEntityGraph("full").addAttributeNodes("id"))
          .isInstanceOf(IllegalStateException.class);
      EntityGraph<?> copy = manager.createEntityGraph("full");
      copy.addAttributeNodes("id");
      factory.addNamedEntityGraph("more", copy);
      copy.removeAttributeNode("lines");
      assertThat(manager.getEntityGraph("more").getAttributeNodes())
          .extracting(AttributeNode::getAttributeName)
          .containsExactly("lines", "route", "id");
      assertThat(manager.getEntityGraph("full").hasAttributeNode("id")).isFalse();
      assertThat(manager.getEntityGraphs(Gift.class))
          .extracting(EntityGraph::getName)
          .containsExactly("Cart", "full", "more");
      assertThat(factory.getNamedEntityGraphs(Line.class)).isEmpty();
      assertThat(manager.createEntityGraph("none")).isNull();
    }
  }

  @Test
  void mistakesAreNamed() {
    try (EntityManager manager = factory.createEntityManager()) {
      EntityGraph<Cart> graph = manager.createEntityGraph(Cart.class);
      assertThatThrownBy(() -> graph.addAttributeNodes("lnes"))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("lnes");
      assertThatThrownBy(() -> graph.addSubgraph("id"))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("Cart.id");
      assertThat(graph.getAttributeNodes()).isEmpty();
      assertThatThrownBy(() -> manager.find(Line.class, 1L, Map.of(LOAD, graph)))
          .isInstanceOf(IllegalArgumentException.class);
    }
    assertThatThrownBy(() -> units.jpa(Misspelt.class)).hasMessageContainingAll("typo", "nmae");
  }
}
