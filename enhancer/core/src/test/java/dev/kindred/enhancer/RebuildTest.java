package dev.kindred.enhancer;

import static dev.kindred.enhancer.Instance.STORED;
import static dev.kindred.enhancer.Project.JPA;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RebuildTest extends ProjectFixture {
  @Test
  void aSecondRunWritesNothing() throws Exception {
    assertThat(project.compile(PET).enhance().summary()).isEqualTo("Enhanced 1 class (Pet)");
    FileTime written = FileTime.fromMillis(0);
    Files.setLastModifiedTime(project.classFile("Pet"), written);

    assertThat(project.enhance().summary()).isEqualTo("Enhanced 0 classes, 1 already up to date");
    assertThat(Files.getLastModifiedTime(project.classFile("Pet"))).isEqualTo(written);
  }

  @Test
  void classesThatWereNotRecompiledFollowThoseThatWere() throws Throwable {
    project
        .compile(
            PET,
            JPA + "@Entity public class Cat extends Pet { public String name() { return name; } }")
        .enhance();
    project.compile(PET.replace("String name", "@Transient String name = \"own\""));

    assertThat(project.enhance().enhanced()).containsExactly("app.Cat", "app.Pet");
    assertThat(project.create("Cat").hollow().call("name")).isEqualTo("own");
  }

  @Test
  void aChangeOfXmlNeedsNoRecompile() throws Exception {
    String mapping = "<jdo><package name='app'><class name='Note'>%s</class></package></jdo>";
    project.compile("public class Note { String a; String b; }");
    byte[] compiled = Files.readAllBytes(project.classFile("Note"));
    project.resource("app/package.jdo", mapping.formatted("")).enhance();

    project
        .resource(
            "app/package.jdo", mapping.formatted("<field name='a' persistence-modifier='none'/>"))
        .enhance();
    assertThat(project.create("Note").fields()).containsExactly("b");

    Files.delete(project.classes.resolve("app/package.jdo"));
    project.enhance();
    assertThat(project.classFile("Note")).hasBinaryContent(compiled);
  }

  @Test
  void classesEnhancedElsewhereAreKept() throws Throwable {
    project.compile(PET).enhance();
    project.compile(
        JPA + "@Entity public class Cat extends Pet { public String name() { return name; } }");

    assertThat(Enhancer.enhance(project.classes, List.of(), directory.resolve("other")).enhanced())
        .containsExactly("app.Cat");
    assertThat(project.create("Cat").hollow().call("name")).isEqualTo(STORED);
  }

  @ParameterizedTest
  @ValueSource(shorts = {61, 65, 69})
  void keepsTheClassFileVersionOfJava17To25(short version) throws Exception {
    Path file = project.compile(PET).classFile("Pet");
    Files.write(file, ByteBuffer.wrap(Files.readAllBytes(file)).putShort(6, version).array());

    assertThat(project.enhance().enhanced()).containsExactly("app.Pet");
    assertThat(ByteBuffer.wrap(Files.readAllBytes(file)).getShort(6)).isEqualTo(version);
  }

  @Test
  void runsInParallelAndLeavesTheJvmAsItWas() throws Exception {
    List<Project> projects = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      projects.add(new Project(directory.resolve("module" + i)).compile(PET));
    }
    ClassLoader loader = Thread.currentThread().getContextClassLoader();

    assertThat(projects.parallelStream().map(module -> module.enhance().enhanced()))
        .containsOnly(List.of("app.Pet"));
    assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(loader);
    assertThat(Logger.getLogger("DataNucleus").getHandlers()).isEmpty();
    assertThat(Logger.getLogger("DataNucleus").getUseParentHandlers()).isTrue();
  }
}
