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
  void anAddedConstructorIsHiddenAndRepeatsTheInitialisers() throws Throwable {
    project
        .compile(
            JPA
                + """
    @Entity public class Vet {
      @Id long id;
      List<String> skills = new ArrayList<>(List.of("x"));
      final transient List<String> view = Collections.unmodifiableList(skills);
      @Transient java.beans.PropertyChangeSupport changes = new java.beans.PropertyChangeSupport(this);
      transient int a, b = a = 2;
      transient java.util.function.Supplier<String> later = () -> "later";
      String name;
      transient String only;
      public Vet(long id) { only = "first"; this.id = id; }
      public Vet(String name) { this.name = Objects.requireNonNull(name); only = "second"; }
      public Vet(long id, int unused) { this(id); }
      public String state() { return view + " " + (changes != null) + " " + a + b + later.get() + only; }
    }
    """)
        .enhance();
    Instance vet = project.create("Vet");

    assertThat(vet.call("state")).isEqualTo("[x] true 22laternull");
    assertThat(vet.object.getClass().getConstructors()).hasSize(3);
    assertThat(vet.object.getClass().getDeclaredConstructor().isSynthetic()).isTrue();
  }

  @Test
  void anAddedConstructorDoesNotRepeatWorkThatALoadOverwrites() throws Throwable {
    project
        .compile(
            JPA
                + """
    @Entity public class Vet {
      static int made;
      @Id long id;
      String name;
      Vet(String name) { id = ++made; this.name = name; }
      public int made() { return made; }
    }
    """)
        .enhance();

    assertThat(project.create("Vet").call("made")).isEqualTo(0);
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
