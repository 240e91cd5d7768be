package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Stores;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.Persistence;
import jakarta.persistence.PersistenceConfiguration;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PersistenceXmlTest {
  @Entity
  static class Listed {
    @Id long id;
  }

  @TempDir Path root;

  private final ClassLoader original = Thread.currentThread().getContextClassLoader();

  @AfterEach
  void restoreTheJvm() {
    Thread.currentThread().setContextClassLoader(original);
  }

  private static String unit(String name, String elements) {
    return """
        <?xml version="1.0" encoding="UTF-8"?>
        <persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.2"
            xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
            xsi:schemaLocation="https://jakarta.ee/xml/ns/persistence https://jakarta.ee/xml/ns/persistence/persistence_3_2.xsd">
          <persistence-unit name="%s">
            %s
            <class>
              %s
            </class>
            <properties>
              <property name="jakarta.persistence.jdbc.url" value="%s"/>
              <property name="jakarta.persistence.jdbc.driver" value="org.h2.Driver"/>
              <property name="hibernate.show_sql" value="true"/>
            </properties>
          </persistence-unit>
        </persistence>
        """
        .formatted(name, elements, Listed.class.getName(), Stores.freshUrl());
  }

  private EntityManagerFactory open(String name, String xml, Map<String, String> overrides)
      throws IOException {
    Files.writeString(
        Files.createDirectories(root.resolve("META-INF")).resolve("persistence.xml"), xml);
    Thread.currentThread()
        .setContextClassLoader(new URLClassLoader(new URL[] {root.toUri().toURL()}, original));
    return Persistence.createEntityManagerFactory(name, overrides);
  }

  private void assertServed(String name, String xml) throws IOException {
    try (EntityManagerFactory factory = open(name, xml, Map.of())) {
      factory.runInTransaction(em -> em.persist(new Listed()));
      assertThat(Kindred.datastore(factory).get(Key.of("Listed", 0))).isNotNull();
      assertThat(factory.getMetamodel().entity("Listed").getJavaType()).isEqualTo(Listed.class);
    }
  }

  @Test
  void theUrlAloneChoosesKindredEvenIfTheUnitNamesItsOldProvider() throws IOException {
    assertServed(
        "moved",
        unit("moved", "<provider>org.hibernate.jpa.HibernatePersistenceProvider</provider>"));
  }

  @Test
  void aByteOrderMarkAndWindowsLineEndsReadTheSame() throws IOException {
    assertServed("windows", "\uFEFF" + unit("windows", "").replace("\n", "\r\n"));
  }

  @Test
  void mistakesNameTheirPlace() {
    assertThatThrownBy(() -> open("broken", unit("broken", "<class>"), Map.of()))
        .hasMessageContainingAll("persistence.xml", "line 15");
    assertThatThrownBy(() -> open("typo", unit("typo", "<class>app.Missing</class>"), Map.of()))
        .hasMessageContaining("app.Missing");
  }

  @Test
  void dropAndCreateEmptiesTheUnitsKinds() throws IOException {
    String xml = unit("dropping", "");
    try (EntityManagerFactory first = open("dropping", xml, Map.of())) {
      first.runInTransaction(em -> em.persist(new Listed()));
      open(
              "dropping",
              xml,
              Map.of(PersistenceConfiguration.SCHEMAGEN_DATABASE_ACTION, "drop-and-create"))
          .close();
      first.runInTransaction(em -> assertThat(em.find(Listed.class, 0L)).isNull());
    }
  }
}
