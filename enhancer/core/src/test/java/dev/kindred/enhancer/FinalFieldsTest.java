package dev.kindred.enhancer;

import static dev.kindred.enhancer.Instance.STORED;
import static dev.kindred.enhancer.Project.JDO;
import static dev.kindred.enhancer.Project.JPA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class FinalFieldsTest extends ProjectFixture {
  @Test
  void jpaStoresFinalFieldsUnlessTransient() throws Throwable {
    project
        .compile(
            JPA
                + """
            @Entity public class Owner {
              @Id long id;
              @OneToMany private final List<Pet> pets = new ArrayList<>();
              private final String name = String.valueOf(1);
              @Transient final String label = "a";
              final transient int size = 1;
              static final int LIMIT = 2;
              public String name() { return name; }
            }
            """,
            PET)
        .enhance();
    Instance owner = project.create("Owner");

    assertThat(owner.fields()).containsExactly("id", "name", "pets");
    assertThat(owner.call("name")).isEqualTo("1");
    assertThat(owner.hollow().call("name")).isEqualTo(STORED);
  }

  @Test
  void jdoStoresOnlyFinalFieldsMarkedPersistent() throws Exception {
    project
        .compile(
            JDO
                + "@PersistenceCapable public class Note { @Persistent final Date made = new Date(); final Date read = new Date(); }")
        .enhance();

    assertThat(project.create("Note").fields()).containsExactly("made");
  }

  @Test
  void anInlinedConstantIsRefusedAndNothingIsWritten() throws Exception {
    project.compile(
        PET, JPA + "@Entity public class Vet { @Id long id; final String title = \"Dr\"; }");
    byte[] compiled = Files.readAllBytes(project.classFile("Pet"));

    assertThatThrownBy(project::enhance)
        .isInstanceOf(EnhancementException.class)
        .hasMessageContainingAll("app.Vet.title", "Remove final");
    assertThat(project.classFile("Pet")).hasBinaryContent(compiled);
  }
}
