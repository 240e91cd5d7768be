package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.kindred.conformance.Stores;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.PersistenceException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Instant;
import java.util.stream.Stream;
import org.hibernate.annotations.BatchSize;
import org.hibernate.annotations.ColumnDefault;
import org.hibernate.annotations.CreationTimestamp;
import org.hibernate.annotations.DynamicInsert;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.IdGeneratorType;
import org.hibernate.annotations.SoftDelete;
import org.hibernate.annotations.TenantId;
import org.hibernate.id.IncrementGenerator;
import org.hibernate.validator.constraints.Length;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class HibernateAnnotationsTest {
  @Entity
  static class Tenanted {
    @Id long id;
    @TenantId String tenant;
  }

  @MappedSuperclass
  @SoftDelete
  static class Recoverable {
    @Id long id;
  }

  @Entity
  static class Letter extends Recoverable {}

  @Embeddable
  static class Stamps {
    @CreationTimestamp Instant created;
  }

  @Entity
  static class Stamped {
    @Id long id;
    Stamps stamps;
  }

  @IdGeneratorType(IncrementGenerator.class)
  @Retention(RetentionPolicy.RUNTIME)
  @interface Counted {}

  @Entity
  static class Numbered {
    @Id @Counted long id;
  }

  @Entity
  @DynamicInsert
  static class Defaulted {
    @Id long id;

    @ColumnDefault("1")
    Integer rank;
  }

  @Entity
  @DynamicUpdate
  @BatchSize(size = 20)
  static class Tuned {
    @Id long id;

    @ColumnDefault("'x'")
    @Length(max = 9)
    String name = "kept";
  }

  static Stream<Arguments> meanings() {
    return Stream.of(
        arguments(Tenanted.class, "Tenanted.tenant has @TenantId"),
        arguments(Letter.class, "Recoverable has @SoftDelete"),
        arguments(Stamped.class, "Stamps.created has @CreationTimestamp"),
        arguments(Numbered.class, "Numbered.id has @Counted"),
        arguments(Defaulted.class, "Defaulted.rank has @ColumnDefault"));
  }

  @ParameterizedTest
  @MethodSource("meanings")
  void whatDecidesTheDataIsRefused(Class<?> type, String message) {
    assertThatThrownBy(() -> open(type))
        .isInstanceOf(PersistenceException.class)
        .hasMessageContaining(message);
  }

  @Test
  void hintsAreAccepted() {
    try (EntityManagerFactory factory = open(Tuned.class)) {
      factory.runInTransaction(manager -> manager.persist(new Tuned()));
      Tuned found = factory.callInTransaction(manager -> manager.find(Tuned.class, 0L));
      assertThat(found.name).isEqualTo("kept");
    }
  }

  private static EntityManagerFactory open(Class<?> type) {
    return new PersistenceConfiguration("moved")
        .property(PersistenceConfiguration.JDBC_URL, Stores.freshUrl())
        .managedClass(type)
        .createEntityManagerFactory();
  }
}
