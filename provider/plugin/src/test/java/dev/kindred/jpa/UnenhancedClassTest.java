package dev.kindred.jpa;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.PersistenceException;
import java.util.Map;
import javax.jdo.JDOFatalUserException;
import javax.jdo.JDOHelper;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.annotations.PersistenceCapable;
import org.junit.jupiter.api.Test;

/** This module's tests are not enhanced, as an application's classes are not without the plugin. */
class UnenhancedClassTest {
  private static final String[] REMEDY = {
    "<artifactId>kindred-maven-plugin</artifactId>", "<goal>enhance</goal>"
  };

  @Entity
  static class Plain {
    @Id long id;
  }

  @PersistenceCapable
  static class PlainJdo {}

  @Test
  void jpaShowsTheLinesToAdd() {
    PersistenceConfiguration unit =
        new PersistenceConfiguration("plain")
            .managedClass(Plain.class)
            .property(PersistenceConfiguration.JDBC_URL, "kindred:mem:plain");
    assertThatThrownBy(unit::createEntityManagerFactory)
        .isInstanceOf(PersistenceException.class)
        .hasMessageContaining("Plain is not enhanced")
        .hasMessageContainingAll(REMEDY);
  }

  @Test
  void jdoShowsTheLinesToAdd() {
    PersistenceManagerFactory factory =
        JDOHelper.getPersistenceManagerFactory(
            Map.of("javax.jdo.option.ConnectionURL", "kindred:mem:plain"));
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      assertThatThrownBy(() -> manager.makePersistent(new PlainJdo()))
          .isInstanceOf(JDOFatalUserException.class)
          .hasMessageContainingAll(REMEDY);
    } finally {
      factory.close();
    }
  }
}
