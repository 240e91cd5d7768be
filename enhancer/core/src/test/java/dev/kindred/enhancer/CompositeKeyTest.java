package dev.kindred.enhancer;

import static dev.kindred.enhancer.Project.JPA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.datanucleus.enhancement.Persistable;
import org.junit.jupiter.api.Test;

class CompositeKeyTest extends ProjectFixture {
  private static final String SEAT =
      JPA + "@Entity @IdClass(Place.class) public class Seat { @Id long row; @Id int number; }";

  @Test
  void copiesThePrivateFieldsOfAKeyClass() throws Exception {
    project
        .compile(
            SEAT,
            """
        public class Place implements java.io.Serializable {
          private long row = 5_000_000_000L;
          private int number = 7;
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
  void refusesAKeyClassThatCannotBeFilledIn() throws Exception {
    project.compile(
        SEAT, "public record Place(long row, int number) implements java.io.Serializable {}");

    assertThatThrownBy(project::enhance)
        .isInstanceOf(EnhancementException.class)
        .hasMessageContainingAll("app.Seat", "app.Place", "record");
  }
}
