package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.kindred.Parent;
import dev.kindred.ShardedCounter;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MapKey;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.PersistenceUnitTransactionType;
import jakarta.persistence.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BadSetupTest {
  @Entity
  @Inheritance
  static class Fine {
    @Id long id;
  }

  @Entity
  static class Derived extends Fine {
    @Id long second;
  }

  @Entity(name = "Fine")
  static class Rival {
    @Id long id;
  }

  @Entity
  static class Opaque {
    @Id long id;
    Thread worker;
  }

  @Entity
  static class Unrelated {
    @Id long id;
    Fine other;
  }

  @Entity
  static class TextCounter {
    @Id long id;
    @ShardedCounter String votes;
  }

  @Entity
  static class Mapped {
    @Id long id;

    @OneToMany
    @MapKey(name = "nmae")
    Map<String, Fine> byName;
  }

  @Entity
  static class Misordered {
    @Id long id;

    @OneToMany
    @OrderBy("nmae")
    List<Fine> items;
  }

  @Entity
  static class TwoParents {
    @Id long id;
    @Parent @ManyToOne Fine first;
    @Parent @ManyToOne Fine second;
  }

  @Entity
  @Table(indexes = @jakarta.persistence.Index(columnList = "missing"))
  static class BadIndex {
    @Id long id;
  }

  @TempDir Path directory;

  static Stream<Arguments> badMappings() {
    return Stream.of(
        arguments(Derived.class, "Derived adds an id field"),
        arguments(Rival.class, "both claim the kind Fine"),
        arguments(Opaque.class, "Opaque.worker holds a java.lang.Thread"),
        arguments(Unrelated.class, "Unrelated.other holds the entity"),
        arguments(
            TextCounter.class, "TextCounter.votes is a @ShardedCounter of type java.lang.String"),
        arguments(Mapped.class, "Mapped.byName is keyed by nmae"),
        arguments(Misordered.class, "nmae"),
        arguments(TwoParents.class, "more than one @Parent"),
        arguments(BadIndex.class, "index or unique constraint on missing"));
  }

  private PersistenceConfiguration unit() {
    return new PersistenceConfiguration("bad")
        .managedClass(Fine.class)
        .property(PersistenceConfiguration.JDBC_URL, "kindred:file:" + directory.resolve("store"));
  }

  private void assertRefused(PersistenceConfiguration unit, String message) {
    assertThatThrownBy(unit::createEntityManagerFactory)
        .isInstanceOf(PersistenceException.class)
        .hasMessageContaining(message);
    assertThat(directory).isEmptyDirectory();
  }

  @ParameterizedTest
  @MethodSource("badMappings")
  void anUnsupportedMappingIsNamedAndTouchesNothing(Class<?> type, String message) {
    assertRefused(unit().managedClass(type), message);
  }

  @Test
  void badPropertiesAreNamedAndTouchNothing() {
    assertRefused(unit().property("kindred.durabilty", "os"), "did you mean kindred.durability");
    assertRefused(
        unit().property("jakarta.persistence.sql-load-script-source", "data.sql"), "SQL scripts");
    assertRefused(unit().transactionType(PersistenceUnitTransactionType.JTA), "JTA");
    assertRefused(
        unit().property(PersistenceConfiguration.JDBC_URL, "kindred:disk:x"), "kindred:file:");
    assertRefused(
        unit().property(PersistenceConfiguration.JDBC_URL, "kindred:gcp:project"),
        "kindred-engine-gcp");
  }

  @Test
  void aForeignUrlIsRefusedWithoutShowingIt() {
    PersistenceConfiguration unit =
        unit()
            .provider("dev.kindred.jpa.KindredPersistenceProvider")
            .property(PersistenceConfiguration.JDBC_URL, "jdbc:x://user:secret@host");
    assertThatThrownBy(unit::createEntityManagerFactory)
        .hasMessageContaining("kindred:file:PATH")
        .message()
        .doesNotContain("secret");
  }
}
