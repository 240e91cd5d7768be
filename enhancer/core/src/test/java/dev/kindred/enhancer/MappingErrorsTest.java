package dev.kindred.enhancer;

import static dev.kindred.enhancer.Project.JPA;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class MappingErrorsTest extends ProjectFixture {
  @Test
  void aWrongMappingNamesTheClassAndField() throws Exception {
    project
        .compile("public class Note {}")
        .resource(
            "app/package.jdo",
            "<jdo><package name='app'><class name='Note'><field name='missing'/></class></package></jdo>");

    assertRefused("app.Note", "missing");
  }

  @Test
  void aMissingFieldTypeIsNamed() throws Exception {
    project.compile(
        "public class Gone {}", JPA + "@Entity public class Pet { @Id long id; Gone gone; }");
    Files.delete(project.classFile("Gone"));

    assertRefused("app.Pet", "Gone");
  }

  @Test
  void aSuperclassThatItsOwnModuleDidNotEnhanceIsNamed() throws Exception {
    Project library = new Project(directory.resolve("library")).compile(PET);
    project = new Project(directory.resolve("application"), library.classes);
    project.compile(JPA + "@Entity public class Cat extends Pet {}");

    assertRefused("app.Cat", "app.Pet", "not enhanced");
  }

  @Test
  void aClassOfBothApisIsRefused() throws Exception {
    project.compile(
        JPA
            + "@Entity @javax.jdo.annotations.PersistenceCapable public class Pet { @Id long id; }");

    assertRefused("app.Pet", "both JPA and JDO");
  }

  @Test
  void malformedXmlIsNamed() throws Exception {
    project.compile(PET).resource("META-INF/orm.xml", "<entity-mappings>");

    assertRefused("orm.xml", "lineNumber: 1");
  }

  private void assertRefused(String... words) {
    assertThatThrownBy(project::enhance)
        .isInstanceOf(EnhancementException.class)
        .hasMessageContainingAll(words);
  }
}
