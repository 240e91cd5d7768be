package dev.kindred.official.jpa;

import java.util.Map;
import java.util.Optional;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.MethodSource;

/**
 * One test of the kit.
 *
 * @param name its class and method, without the package that all share
 */
record KitTest(String name) {
  static final String PACKAGE = "ee.jakarta.tck.persistence";

  /** The classes that the kit's own runner includes. */
  static final String CLASSES = ".*(Client|JPASigTest).*";

  private static final Map<String, String> AREAS =
      Map.of(
          "core.criteriaapi.", "Criteria",
          "core.metamodelapi.", "Metamodel",
          "core.query.", "Query",
          "core.entityManager.", "Entity manager",
          "core.entityManager2.", "Entity manager",
          "se.entityManager.", "Entity manager",
          "core.annotations.", "Annotations",
          "core.entitytest.", "Entity tests",
          "core.callback.", "Callbacks",
          "core.relationship.", "Relationships");

  /** Returns the test that a source stands for, unless it stands for a class or an engine. */
  static Optional<KitTest> of(Optional<TestSource> source) {
    return source
        .filter(MethodSource.class::isInstance)
        .map(MethodSource.class::cast)
        .map(method -> method.getClassName() + "#" + method.getMethodName())
        .map(name -> new KitTest(name.substring(PACKAGE.length() + 1)));
  }

  String area() {
    return AREAS.entrySet().stream()
        .filter(area -> name.startsWith(area.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("Other");
  }
}
