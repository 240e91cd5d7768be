package dev.kindred.enhancer;

import static dev.kindred.enhancer.Project.JDO;
import static dev.kindred.enhancer.Project.JPA;
import static org.assertj.core.api.Assertions.assertThat;

import org.datanucleus.enhancement.Persistable;
import org.junit.jupiter.api.Test;

class CompositeKeyTest extends ProjectFixture {
  private static final String SEAT =
      JDO
          + "@PersistenceCapable(objectIdClass = Place.class) public class Seat { @PrimaryKey long row; @PrimaryKey int number; }";

  @Test
  void copiesTheFieldsOfAKeyClass() throws Exception {
    project
        .compile(
            SEAT,
            """
        public class Place implements java.io.Serializable {
          public long row = 5_000_000_000L;
          public int number = 7;
              public String toString() { return row + " " + number; }
          public boolean equals(Object o) { return o instanceof Place p && p.row == row && p.number == number; }
          public int hashCode() { return number; }
        }
        """)
        .enhance();
    Persistable prototype = project.create("Seat").object;

    assertThat(prototype.dnNewInstance(null, prototype.dnNewObjectIdInstance()))
        .hasFieldOrPropertyWithValue("row", 5_000_000_000L)
        .hasFieldOrPropertyWithValue("number", 7);
  }

  @Test
  void leavesJpaIdClassesToTheProvider() throws Exception {
    project.compile(
        JPA + "@Entity @IdClass(Place.class) public class Seat { @Id long row; @Id int number; }",
        "public record Place(long row, int number) {}");
    assertThat(project.enhance().enhanced()).containsExactly("app.Seat");
  }
}
