package dev.kindred.enhancer;

import static dev.kindred.enhancer.Project.JPA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class InitialisationTest extends ProjectFixture {
  @Test
  void addsMissingConstructors() throws Exception {
    project
        .compile(
            JPA
                + "@MappedSuperclass public class Base { @Id long id; Base(long id) { this.id = id; } }",
            JPA
                + "@Entity public class Vet extends Base { String name; Vet(long id) { super(id); } }")
        .enhance();

    assertThat(project.create("Vet").fields()).containsExactly("name");
  }

  @Test
  void refusesAClassThatCannotBeGivenAConstructor() throws Exception {
    project.compile(
        "public class Base { Base(long id) {} }",
        JPA + "@Entity public class Vet extends Base { @Id long id; Vet(long id) { super(id); } }");

    assertThatThrownBy(project::enhance)
        .isInstanceOf(EnhancementException.class)
        .hasMessageContainingAll("app.Vet", "app.Base", "constructor");
  }

  @Test
  void runsNoApplicationCode() throws Exception {
    String trap = " static { if (true) throw new AssertionError(); } ";
    project.compile(
        JPA
            + "@Entity public class Vet implements java.io.Serializable { @Id long id; @Convert(converter = Secret.class) String pin; Rank rank;"
            + trap
            + "enum Rank { A;"
            + trap
            + "} }",
        JPA
            + "@Converter public class Secret implements AttributeConverter<String, String> { Secret(Object injected) {}"
            + trap
            + "public String convertToDatabaseColumn(String s) { return s; } public String convertToEntityAttribute(String s) { return s; } }");

    assertThat(project.enhance().enhanced()).containsExactly("app.Vet");
  }
}
