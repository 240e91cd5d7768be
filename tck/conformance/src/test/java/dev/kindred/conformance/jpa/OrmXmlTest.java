package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Stores;
import jakarta.persistence.Column;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.NamedQuery;
import jakarta.persistence.Persistence;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.PrePersist;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrmXmlTest {
  enum State {
    OPEN,
    DONE
  }

  static class Place {
    String city;
  }

  @Entity
  @NamedQuery(name = "tasks", query = "select t from Task t")
  static class Task {
    @Id long id;

    @Column(name = "annotated")
    String title;

    State state;
    String secret;
    @Embedded Place place;
    @ManyToOne Task next;
    transient List<String> events = new ArrayList<>();

    @PrePersist
    void annotated() {
      events.add("annotated");
    }

    void named() {
      events.add("named");
    }
  }

  static class Audit {
    void before(Task task) {
      task.events.add("listener");
    }
  }

  @TempDir Path root;

  private EntityManagerFactory open(String metadata, String entity) throws IOException {
    Files.createDirectories(root.resolve("META-INF"));
    Files.writeString(
        root.resolve("META-INF/orm.xml"),
        """
        \uFEFF<entity-mappings xmlns="http://xmlns.jcp.org/xml/ns/persistence/orm" version="2.1">
          <persistence-unit-metadata>%s</persistence-unit-metadata>
          <package>dev.kindred.conformance.jpa</package>
          %s
        </entity-mappings>
        """
            .formatted(metadata, entity));
    Files.writeString(
        root.resolve("META-INF/persistence.xml"),
        "<persistence><persistence-unit name='xml'/></persistence>");
    ClassLoader original = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {root.toUri().toURL()}, original)) {
      Thread.currentThread().setContextClassLoader(loader);
      return Persistence.createEntityManagerFactory(
          "xml", Map.of(PersistenceConfiguration.JDBC_URL, Stores.freshUrl()));
    } finally {
      Thread.currentThread().setContextClassLoader(original);
    }
  }

  private static Task task() {
    Task task = new Task();
    task.title = "write";
    task.state = State.DONE;
    task.secret = "hidden";
    return task;
  }

  @Test
  void xmlOverridesAnnotationsAndSetsDefaults() throws IOException {
    try (EntityManagerFactory factory =
        open(
            """
        <persistence-unit-defaults><delimited-identifiers/><cascade-persist/><entity-listeners>
          <entity-listener class="OrmXmlTest$Audit"><pre-persist method-name="before"/></entity-listener>
        </entity-listeners></persistence-unit-defaults>""",
            """
        <named-query name="tasks"><query>select t from Job t where t.id = 1</query><hint name="a" value="b"/></named-query>
        <entity class="OrmXmlTest$Task" name="Job">
          <table><unique-constraint><column-name>heading</column-name></unique-constraint></table>
          <pre-persist method-name="named"/>
          <attributes>
            <basic name="title"><column name="heading"/></basic>
            <basic name="state"><enumerated>STRING</enumerated></basic>
            <transient name="secret"/>
          </attributes>
        </entity>""")) {
      Task task = task();
      task.next = new Task();
      task.next.id = 1;
      factory.runInTransaction(em -> em.persist(task));
      assertThat(task.events).containsExactly("listener", "named");
      assertThat(Kindred.datastore(factory).get(Key.of("Job", 0)).properties())
          .containsEntry("heading", "write")
          .containsEntry("state", "DONE")
          .doesNotContainKey("secret");
      factory.runInTransaction(
          em -> assertThat(em.createNamedQuery("tasks", Task.class).getSingleResult().id).isOne());
      assertThatThrownBy(
              () -> factory.runInTransaction(em -> em.find(Task.class, 1L).title = "write"))
          .hasMessageContaining("heading");
    }
  }

  @Test
  void completeMetadataSwitchesAnnotationsOff() throws IOException {
    try (EntityManagerFactory factory =
        open(
            "<xml-mapping-metadata-complete/>",
            """
        <entity class="OrmXmlTest$Task"><attributes>
          <id name="id"><generated-value strategy="TABLE"/></id>
          <many-to-one name="next"><cascade><cascade-all/></cascade></many-to-one>
        </attributes></entity>
        <embeddable class="OrmXmlTest$Place"/>""")) {
      Task task = task();
      task.next = new Task();
      factory.runInTransaction(em -> em.persist(task));
      assertThat(task.events).isEmpty();
      assertThat(Kindred.datastore(factory).get(Key.of("Task", 1)).properties())
          .containsEntry("title", "write")
          .containsEntry("next", Key.of("Task", 2))
          .containsKey("place.city");
    }
  }

  @Test
  void xmlDefinesGraphsGeneratorsAndProcedures() throws IOException {
    try (EntityManagerFactory factory =
        open(
            "",
            """
            <sequence-generator name="tasks" initial-value="40"/>
            <named-stored-procedure-query name="p" procedure-name="p"><parameter class="java.lang.String" mode="IN"/></named-stored-procedure-query>
            <entity class="OrmXmlTest$Task">
              <named-entity-graph name="chain">
                <named-attribute-node name="next" subgraph="next"/>
                <subgraph name="next" class="OrmXmlTest$Task"><named-attribute-node name="next"/></subgraph>
              </named-entity-graph>
              <attributes>
                <id name="id"><generated-value generator="tasks"/></id>
                <many-to-one name="next" fetch="LAZY"><cascade><cascade-all/></cascade></many-to-one>
              </attributes>
            </entity>""")) {
      Task task = task();
      task.next = task();
      task.next.next = task();
      factory.runInTransaction(em -> em.persist(task));
      Task found = factory.callInTransaction(em -> (Task) em.find(em.getEntityGraph("chain"), 40L));
      assertThat(found.next.next.title).isEqualTo("write");
    }
  }

  @Test
  void mistakesNameTheirPlace() {
    assertThatThrownBy(() -> open("", "<entity class='OrmXmlTest$Task'><atributes/></entity>"))
        .hasMessageContainingAll("orm.xml", "line 4", "atributes");
    assertThatThrownBy(() -> open("", "<entity class='Missing'/>"))
        .hasMessageContainingAll("orm.xml", "jpa.Missing");
    assertThatThrownBy(
            () ->
                open(
                    "",
                    "<entity class='OrmXmlTest$Task'><attributes><basic name='titel'/></attributes></entity>"))
        .hasMessageContainingAll("orm.xml", "titel");
  }
}
