package dev.kindred.enhancer;

import static dev.kindred.enhancer.Instance.STORED;
import static dev.kindred.enhancer.Project.JPA;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LombokTest extends ProjectFixture {
  @Test
  void generatedMethodsLoadTheFields() throws Throwable {
    project
        .compileWithLombok(
            JPA
                + "@Entity @lombok.Data @lombok.Builder(toBuilder = true) public class Pet { @Id long id; String name; @lombok.Builder.Default int legs = 4; }",
            JPA + "@Entity @lombok.Value public class Vet { @Id long id; String name; }",
            JPA
                + "@MappedSuperclass @lombok.Getter @lombok.experimental.SuperBuilder public class Named { @Id long id; String name; }",
            JPA + "@Entity @lombok.experimental.SuperBuilder public class Owner extends Named {}")
        .enhance();

    for (String name : List.of("Pet", "Vet", "Owner")) {
      assertThat(project.create(name).hollow().call("getName")).as(name).isEqualTo(STORED);
    }
    assertThat(project.create("Vet").hollow().call("toString")).isEqualTo("Vet(id=0, name=stored)");
    assertThat(project.create("Pet").fields()).containsExactly("id", "legs", "name");
  }
}
