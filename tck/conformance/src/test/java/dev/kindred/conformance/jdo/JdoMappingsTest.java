package dev.kindred.conformance.jdo;

import static dev.kindred.conformance.Units.call;
import static dev.kindred.conformance.Units.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import javax.jdo.FetchPlan;
import javax.jdo.JDOHelper;
import javax.jdo.JDOObjectNotFoundException;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.annotations.Discriminator;
import javax.jdo.annotations.Embedded;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.Persistent;
import javax.jdo.annotations.PrimaryKey;
import javax.jdo.annotations.Transactional;
import javax.jdo.annotations.Value;
import org.datanucleus.identity.StringId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JdoMappingsTest {
  interface Visible {}

  @PersistenceCapable(detachable = "true")
  @Discriminator
  abstract static class Shape implements Visible {
    @PrimaryKey long id;
    String name;
  }

  @PersistenceCapable
  static class Circle extends Shape {
    int radius;
    private String name = "own";
  }

  @PersistenceCapable(embeddedOnly = "true")
  static class Pin {
    int x;
    Shape shape;
  }

  @PersistenceCapable(detachable = "true")
  static class Drawing {
    @PrimaryKey String name;
    Shape[] layers;
    Map<String, Shape> named = new HashMap<>();
    Map<Shape, Date> touched = new HashMap<>();
    List<Pin> pins = new ArrayList<>();

    @Persistent(types = Circle.class)
    Object any;

    @Persistent(types = Pin.class)
    @Embedded
    Object mark;

    Optional<String> note = Optional.empty();
    @Transactional int scratch;

    @Persistent(customValueStrategy = "uuid")
    String token;

    @Persistent(mappedBy = "drawing")
    @javax.jdo.annotations.Key(mappedBy = "number")
    @Value(dependent = "true")
    Map<Integer, Page> pages = new HashMap<>();
  }

  @PersistenceCapable(objectIdClass = PageId.class, detachable = "true")
  public static class Page {
    @PrimaryKey Drawing drawing;
    @PrimaryKey int number;
  }

  public static class PageId implements Serializable {
    public StringId drawing;
    public int number;

    public PageId() {}

    public PageId(String text) {
      drawing = new StringId(Drawing.class, text.split("#")[0]);
      number = Integer.parseInt(text.split("#")[1]);
    }

    @Override
    public String toString() {
      return drawing + "#" + number;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof PageId && toString().equals(other.toString());
    }

    @Override
    public int hashCode() {
      return toString().hashCode();
    }
  }

  @PersistenceCapable
  static class Frame {
    @PrimaryKey long id;
    @Persistent Visible content;
  }

  @RegisterExtension final Units units = new Units();
  private final PersistenceManagerFactory factory = units.jdo();

  private static Circle circle(long id) {
    Circle circle = new Circle();
    circle.id = id;
    ((Shape) circle).name = "inherited";
    return circle;
  }

  private static Drawing drawing(PersistenceManager pm) {
    return pm.getObjectById(Drawing.class, "d");
  }

  @BeforeEach
  void storeADrawing() {
    Drawing drawing = new Drawing();
    Pin pin = new Pin();
    Page page = new Page();
    drawing.name = "d";
    drawing.layers = new Shape[] {circle(1), null, circle(2)};
    drawing.named.put("top", drawing.layers[2]);
    drawing.touched.put(circle(3), new Date(5));
    pin.shape = circle(4);
    drawing.pins.add(pin);
    drawing.any = circle(5);
    drawing.mark = new Pin();
    drawing.note = Optional.of("hi");
    drawing.scratch = 1;
    page.drawing = drawing;
    page.number = 3;
    drawing.pages.put(3, page);
    run(factory, pm -> pm.makePersistent(drawing));
  }

  @Test
  void aNewFactoryFindsStoredSubclassesInEveryContainer() {
    run(
        units.jdo(Map.of("datanucleus.metadata.autoregistration", "false")),
        pm -> {
          Drawing drawing = drawing(pm);
          assertThat(drawing.layers)
              .containsExactly(pm.getObjectById(Shape.class, 1L), null, drawing.named.get("top"));
          assertThat(List.of(drawing.layers[0].name, ((Circle) drawing.layers[0]).name))
              .containsExactly("inherited", "own");
          assertThat(drawing.touched)
              .containsEntry(pm.getObjectById(Circle.class, 3L), new Date(5));
          assertThat(List.of(drawing.pins.get(0).shape, drawing.any))
              .hasOnlyElementsOfType(Circle.class);
          assertThat(drawing.mark).isInstanceOf(Pin.class);
          assertThat(drawing.note).contains("hi");
          assertThat(drawing.scratch).isZero();
          assertThat(drawing.token).hasSize(36);
        });
  }

  @Test
  void changesInsideArraysMapsAndElementsAreStored() {
    run(
        factory,
        pm -> {
          Drawing drawing = drawing(pm);
          drawing.layers[1] = circle(6);
          drawing.named.computeIfAbsent("new", name -> circle(7));
          drawing.pins.get(0).x = 9;
        });
    run(
        factory,
        pm ->
            assertThat(
                    List.of(
                        drawing(pm).layers[1].id,
                        drawing(pm).named.get("new").id,
                        drawing(pm).pins.get(0).x))
                .containsExactly(6L, 7L, 9));
  }

  @Test
  void anInterfaceFieldRefersToThePersistentClassesThatImplementIt() {
    Frame frame = new Frame();
    frame.content = circle(9);
    run(factory, pm -> pm.makePersistent(frame));
    run(
        factory,
        pm ->
            assertThat(pm.getObjectById(Frame.class, 0L).content)
                .isSameAs(pm.getObjectById(Shape.class, 9L)));
  }

  @Test
  void deletedMembersDropOut() {
    run(
        factory,
        pm ->
            LongStream.of(2, 3, 4)
                .forEach(id -> pm.deletePersistent(pm.getObjectById(Shape.class, id))));
    run(
        factory,
        pm -> {
          Drawing drawing = drawing(pm);
          assertThat(Arrays.asList(drawing.layers[2], drawing.pins.get(0).shape))
              .containsOnlyNulls();
          assertThat(List.of(drawing.named, drawing.touched)).allMatch(Map::isEmpty);
        });
  }

  @Test
  void aCompoundIdentityFindsItsObjectAsAnIdOrAsText() {
    run(
        units.jdo(),
        pm -> {
          Page page = pm.getObjectById(Page.class, "d#3");
          assertThat(JDOHelper.getObjectId(page)).isEqualTo(new PageId("d#3"));
          assertThat(pm.getObjectById(new PageId("d#3")))
              .isSameAs(page)
              .isSameAs(drawing(pm).pages.get(3));
          assertThat(Kindred.keyOf(pm, page)).hasToString("/Drawing:\"d\"/Page:\"d,3\"");
          drawing(pm).pages.clear();
        });
    run(
        factory,
        pm ->
            assertThatThrownBy(() -> pm.getObjectById(Page.class, "d#3"))
                .isInstanceOf(JDOObjectNotFoundException.class));
  }

  @Test
  void detachedContainersAttach() {
    Drawing detached =
        call(
            factory,
            pm -> {
              pm.getFetchPlan().addGroup(FetchPlan.ALL);
              return pm.detachCopy(drawing(pm));
            });
    assertThat(JDOHelper.isDetached(detached.pins.get(0).shape)).isTrue();
    ((Circle) detached.pins.get(0).shape).radius = 4;
    detached.named.put("other", detached.layers[0]);
    detached.layers[0] = circle(8);
    run(factory, pm -> pm.makePersistent(detached));
    run(
        factory,
        pm -> {
          Drawing drawing = drawing(pm);
          assertThat(((Circle) drawing.pins.get(0).shape).radius).isEqualTo(4);
          assertThat(List.of(drawing.named.get("other").id, drawing.layers[0].id))
              .containsExactly(1L, 8L);
          assertThat(drawing.pages).containsOnlyKeys(3);
        });
  }
}
