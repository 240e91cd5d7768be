package dev.kindred.spring;

import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** Gives each test context that has {@code @AutoConfigureTestDatabase} a store of its own. */
@AutoConfiguration
@Conditional({OnKindredCondition.class, KindredTestStoreAutoConfiguration.Replaces.class})
public final class KindredTestStoreAutoConfiguration {
  KindredTestStoreAutoConfiguration() {}

  record TestStore(String url) {}

  @Bean
  TestStore kindredTestStore() {
    return new TestStore("kindred:mem:test-" + UUID.randomUUID());
  }

  static final class Replaces implements Condition {
    /** Where a test's annotations and {@code @DynamicPropertySource} methods put properties. */
    private static final List<String> TEST_SOURCES =
        List.of("Inlined Test Properties", "Dynamic Test Properties");

    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      KindredProperties properties = new KindredProperties(context.getEnvironment());
      return switch (properties.text("spring.test.database.replace").toUpperCase(Locale.ROOT)) {
        case "NONE" -> false;
        case "ANY", "AUTO_CONFIGURED" -> true;
        default -> !setByTest(context.getEnvironment(), properties.urlProperty());
      };
    }

    private static boolean setByTest(Environment environment, String property) {
      return environment instanceof ConfigurableEnvironment configurable
          && configurable.getPropertySources().stream()
              .anyMatch(
                  source ->
                      TEST_SOURCES.contains(source.getName()) && source.containsProperty(property));
    }
  }
}
