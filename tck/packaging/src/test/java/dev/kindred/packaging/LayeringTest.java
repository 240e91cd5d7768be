package dev.kindred.packaging;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class LayeringTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.kindred");

  @Test
  void everyClassBelongsToOneLayer() {
    assertThat(PRODUCT)
        .isNotEmpty()
        .allSatisfy(
            type ->
                assertThat(Arrays.stream(Layer.values()).filter(layer -> layer.holds(type)))
                    .hasSize(1));
  }

  @Test
  void everyLayerIsChecked() {
    assertThat(Layer.values()).allMatch(layer -> PRODUCT.stream().anyMatch(layer::holds));
  }

  @Test
  void onlyTheStarterSeesSpring() {
    noClasses()
        .that(not(Layer.SPRING_STARTER.classes()))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.springframework..")
        .check(PRODUCT);
  }

  @Test
  void dependenciesPointDown() {
    for (Layer lower : Layer.values()) {
      for (Layer upper : Arrays.copyOf(Layer.values(), lower.ordinal())) {
        noClasses()
            .that(lower.classes())
            .should()
            .dependOnClassesThat(upper.classes())
            .allowEmptyShould(true)
            .check(PRODUCT);
      }
    }
  }

  @Test
  void queriesAndStorageKnowNothingOfObjectMapping() {
    noClasses()
        .that(
            not(
                Layer.PLUGIN
                    .classes()
                    .or(Layer.ENHANCER.classes())
                    .or(Layer.SPRING_STARTER.classes())))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.datanucleus..", "jakarta.persistence..", "javax.jdo..")
        .check(PRODUCT);
  }

  @Test
  void onlyItsEngineSeesRocksDb() {
    noClasses()
        .that(not(Layer.ROCKSDB_ENGINE.classes()))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.rocksdb..")
        .check(PRODUCT);
  }
}
