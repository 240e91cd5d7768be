package dev.kindred.enhancer;

import static dev.kindred.enhancer.Instance.STORED;
import static dev.kindred.enhancer.Project.JDO;
import static dev.kindred.enhancer.Project.JPA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.jpa.KindredPersistenceProvider;
import jakarta.persistence.PersistenceException;
import java.util.List;
import javax.jdo.JDODetachedFieldAccessException;
import org.datanucleus.enhancement.Persistable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldAccessTest extends ProjectFixture {
  @Test
  void everyKindOfCodeLoadsAndTracksFields() throws Throwable {
    project
        .compile(
            JPA
                + """
            @Entity public class Pet {
              @Id long id;
              private String name;
              String kind;
              public Pet() {}
              Pet(Pet other) { name = other.name; other.kind = "copied"; }
              class Inner { String name() { return name; } }
              static class Nested { static void rename(Pet pet) { pet.name = "nested"; } }
              public List<String> reads() {
                java.util.function.Supplier<String> lambda = () -> name;
                Object anonymous = new Object() { public String toString() { return name; } };
                return Arrays.asList(name, lambda.get(), anonymous.toString(), new Inner().name(),
                    new Pet(this).name, Clinic.kind(this), Note.kind(this));
              }
              public void writes() { Nested.rename(this); Clinic.classify(this); new Pet(this); }
            }
            """,
            "class Clinic { static String kind(Pet p) { return p.kind; } static void classify(Pet p) { p.kind = \"outside\"; } }",
            JDO + "@PersistenceCapable class Note { static String kind(Pet p) { return p.kind; } }")
        .enhance();

    assertThat((List<?>) project.create("Pet").hollow().call("reads"))
        .hasSize(7)
        .allMatch(STORED::equals);
    Instance pet = project.create("Pet").hollow();
    pet.call("writes");
    assertThat(pet.events).containsExactly("set nested", "set outside", "set copied");
  }

  @Test
  void aPersistenceAwareClassOfAnotherModuleUsesTheAccessors() throws Exception {
    project.compile(JDO + "@PersistenceCapable public class Note { String text; }").enhance();
    Project tests = new Project(directory.resolve("tests"), project.classes);
    tests.compile(
        JDO
            + "@PersistenceAware public class Reader { public static String text(Note n) { return n.text; } }");

    assertThat(tests.enhance().enhanced()).containsExactly("app.Reader");
    Class<?> reader = tests.load("Reader");
    Class<?> note = Class.forName("app.Note", true, reader.getClassLoader());
    assertThat(reader.getMethod("text", note).invoke(null, new Instance(note).hollow().object))
        .isEqualTo(STORED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Object", "Pet"})
  void changingACloneLeavesTheOriginalAlone(String returned) throws Throwable {
    String clone =
        " clone() throws CloneNotSupportedException { Pet copy = (Pet) super.clone(); copy.name = name + '+'; return copy; } }";
    project
        .compile(
            JPA
                + "@Entity public class Pet implements Cloneable { @Id long id; String name; public "
                + returned
                + clone,
            JPA + "@Entity public class Cat extends Pet { public " + returned + clone)
        .enhance();
    Instance cat = project.create("Cat").hollow();
    Persistable copy = (Persistable) cat.call("clone");

    assertThat(copy).hasFieldOrPropertyWithValue("name", STORED + "+");
    assertThat(copy.dnGetStateManager()).isNull();
    assertThat(cat.events).isEmpty();
  }

  @Test
  void overloadsOfPropertyAccessorsStayOrdinaryMethods() throws Throwable {
    project
        .compile(
            JPA
                + """
            @Entity public class Pet {
              private long id;
              private String name;
              private final String species = "cat";
              @Id public long getId() { return id; }
              public void setId(long id) { this.id = id; }
              public String getName() { return name; }
              public String getName(int length) { return getName().substring(0, length); }
              public void setName(String name) { this.name = name; }
              public void setName(int number) { setName("No. " + number); }
              public String use() { setName(7); return getName(3); }
            }
            """)
        .enhance();
    Instance pet = project.create("Pet").hollow();

    assertThat(pet.call("use")).isEqualTo("sto");
    assertThat(pet.events).containsExactly("set No. 7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"@Id long id;", "@Id long getId() { return 1; } void setId(long id) {}"})
  void anUnloadedJpaAttributeCallsTheDetachListener(String id) throws Exception {
    new KindredPersistenceProvider(); // Installs the listener.
    project
        .compile(
            JPA
                + "@Entity public class Pet { "
                + id
                + " String name; public String getName() { return name; } public void setName(String n) { name = n; } }")
        .enhance();
    Instance pet = project.create("Pet").detached();

    assertThatThrownBy(() -> pet.call("getName"))
        .isInstanceOf(PersistenceException.class)
        .hasMessageContaining("Pet.name");
  }

  @Test
  void anUnloadedJdoFieldThrowsTheSpecifiedException() throws Exception {
    project
        .compile(
            JDO
                + "@PersistenceCapable(detachable = \"true\") public class Note { String text; public String text() { return text; } }")
        .enhance();
    Instance note = project.create("Note").detached();

    assertThatThrownBy(() -> note.call("text")).isInstanceOf(JDODetachedFieldAccessException.class);
  }
}
