package dev.kindred.spring;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.Environment;

/** Keeps out the auto-configurations that would not back off from Kindred's beans. */
final class ReplacedAutoConfigurations implements AutoConfigurationImportFilter, EnvironmentAware {
  private static final String HIBERNATE =
      "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration";
  private static final String TEST_DATABASE =
      "org.springframework.boot.jdbc.test.autoconfigure.TestDatabaseAutoConfiguration";

  private List<String> replaced = List.of();

  @Override
  public void setEnvironment(Environment environment) {
    KindredProperties properties = new KindredProperties(environment);
    if (properties.enabled()) {
      replaced = properties.hasSqlStore() ? List.of(HIBERNATE) : List.of(HIBERNATE, TEST_DATABASE);
    }
  }

  @Override
  public boolean[] match(@Nullable String[] candidates, AutoConfigurationMetadata metadata) {
    boolean[] kept = new boolean[candidates.length];
    for (int i = 0; i < candidates.length; i++) {
      kept[i] = candidates[i] == null || !replaced.contains(candidates[i]);
    }
    return kept;
  }
}
