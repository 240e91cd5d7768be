package dev.kindred.enhancer;

import static dev.kindred.enhancer.Instance.STORED;
import static dev.kindred.enhancer.Project.JDO;
import static dev.kindred.enhancer.Project.JPA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ClassDiscoveryTest extends ProjectFixture {
  @Test
  void findsBothKindsOfAnnotatedClassInOneModule() throws Exception {
    project.compile(
        JPA + "@MappedSuperclass public abstract class Base { @Id long id; }",
        JPA
            + "@Entity public class Owner extends Base { @Embedded Address home; dev.kindred.Key key; }",
        JPA + "@Embeddable public class Address { String city; }",
        JDO
            + "@PersistenceCapable public class Note { String text; dev.kindred.Key key; dev.kindred.Counter views; }",
        "public class Plain { String text; }");

    assertThat(project.enhance().enhanced()).containsExactly("app.Base", "app.Note", "app.Owner");
    assertThat(project.create("Owner").fields()).containsExactly("home", "key");
    assertThat(project.create("Note").fields()).containsExactly("key", "text", "views");
  }

  @Test
  void findsAJdoClassByAComposedAnnotation() throws Exception {
    project.compile(
        JDO
            + "@PersistenceCapable @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) public @interface Stored {}",
        "@Stored public class Note { String text; }");
    assertThat(project.enhance().enhanced()).containsExactly("app.Note");
  }

  @Test
  void leavesRecordsAlone() throws Exception {
    project.compile(
        JPA + "@Embeddable public record Point(@Column(name = \"across\") int x, int y) {}",
        JPA
            + "@Entity public class Pin { @Id long id; @Embedded Point at; Point from; @ElementCollection List<Point> trail; }");
    byte[] compiled = Files.readAllBytes(project.classFile("Point"));

    assertThat(project.enhance().enhanced()).containsExactly("app.Pin");
    assertThat(project.classFile("Point")).hasBinaryContent(compiled);
    assertThat(project.create("Pin").fields()).containsExactly("at", "from", "id", "trail");
  }

  @Test
  void anUnannotatedFieldOfAPersistentTypeIsStoredWhicheverClassComesFirst() throws Exception {
    project
        .compile(
            JDO + "@PersistenceCapable public class A { Z one; Z[] many; }",
            JDO + "@PersistenceCapable public class Z { A one; A[] many; }",
            JPA + "@Entity public class B { @Id long id; Y part; }",
            JPA + "@Embeddable public class Y { String text; }")
        .enhance();

    assertThat(project.create("A").fields()).containsExactly("many", "one");
    assertThat(project.create("Z").fields()).containsExactly("many", "one");
    assertThat(project.create("B").fields()).containsExactly("id", "part");
  }

  @Test
  void findsClassesNamedOnlyInXml() throws Exception {
    project
        .compile(
            "public class A { long id; final List<String> tags = new ArrayList<>(); }",
            "public class B { long id; }",
            "public class C { String c; public static class Nested { String n; } }",
            "public class D { String d; }")
        .resource("META-INF/orm.xml", orm("A", "<element-collection name='tags'/>"))
        .resource("META-INF/more.xml", orm("B", ""))
        .resource(
            "META-INF/persistence.xml",
            "<persistence><persistence-unit name='u'><mapping-file>META-INF/more.xml</mapping-file></persistence-unit></persistence>")
        .resource(
            "app/package.jdo",
            "<jdo><package name='app'><class name='C'/><class name='C$Nested'/></package></jdo>")
        .resource("app/D.jdo", "<jdo><package name='app'><class name='D'/></package></jdo>");

    assertThat(project.enhance().enhanced())
        .containsExactly("app.A", "app.B", "app.C", "app.C$Nested", "app.D");
    assertThat(project.create("A").fields()).containsExactly("id", "tags");
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void fetchesNoDocumentType() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      String doctype =
          "<!DOCTYPE jdo SYSTEM 'http://127.0.0.1:" + server.getLocalPort() + "/jdo.dtd'>";
      project
          .compile("public class C { String c; }")
          .resource(
              "app/package.jdo",
              doctype + "<jdo><package name='app'><class name='C'/></package></jdo>");

      assertThat(project.enhance().enhanced()).containsExactly("app.C");
      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void extendsASuperclassFromAJar() throws Throwable {
    Project library = new Project(directory.resolve("library"));
    library
        .compile(
            JPA + "@MappedSuperclass public class Named { @Id long id; protected String name; }")
        .enhance();
    Path jar = directory.resolve("library.jar");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.toString(), "-C", library.classes.toString(), ".");
    Project application = new Project(directory.resolve("application"), jar);
    application.compile(
        JPA + "@Entity public class Vet extends Named { public String name() { return name; } }");

    assertThat(application.enhance().enhanced()).containsExactly("app.Vet");
    assertThat(application.create("Vet").hollow().call("name")).isEqualTo(STORED);
  }

  @Test
  void generatesTheKeyClassThatAJdoClassOmits() throws Exception {
    project.compile(
        JDO
            + "@PersistenceCapable public class Seat { @PrimaryKey int row; @PrimaryKey int place; }");

    assertThat(project.enhance().enhanced()).containsExactly("app.Seat", "app.Seat_PK");
    assertThat(project.enhance().upToDate()).containsExactly("app.Seat", "app.Seat_PK");
    assertThat(project.create("Seat").object.dnNewObjectIdInstance().getClass().getName())
        .isEqualTo("app.Seat_PK");
  }

  @Test
  void acceptsAModuleWithoutClasses() {
    assertThat(Enhancer.enhance(directory.resolve("none"), List.of(), directory).summary())
        .isEqualTo("Enhanced 0 classes");
  }

  private static String orm(String entity, String attributes) {
    return """
        <entity-mappings xmlns='https://jakarta.ee/xml/ns/persistence/orm' version='3.2'>
          <package>app</package>
          <entity class='%s'><attributes><id name='id'/>%s</attributes></entity>
        </entity-mappings>
        """
        .formatted(entity, attributes);
  }
}
