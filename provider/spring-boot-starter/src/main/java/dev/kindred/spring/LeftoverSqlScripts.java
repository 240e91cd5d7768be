package dev.kindred.spring;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.sql.autoconfigure.init.ApplicationScriptDatabaseInitializer;
import org.springframework.boot.sql.autoconfigure.init.SqlInitializationProperties;
import org.springframework.boot.sql.init.DatabaseInitializationMode;
import org.springframework.boot.sql.init.DatabaseInitializationSettings;
import org.springframework.core.env.Environment;
import org.springframework.core.io.Resource;
import org.springframework.core.io.ResourceLoader;
import org.springframework.core.io.support.ResourcePatternResolver;
import org.springframework.core.io.support.ResourcePatternUtils;

/** Takes the place of Boot's script runner, and says which scripts it would have run. */
final class LeftoverSqlScripts implements ApplicationScriptDatabaseInitializer, InitializingBean {
  private static final Log LOG = LogFactory.getLog(LeftoverSqlScripts.class);
  private static final String HIBERNATE_SCRIPT = "classpath:import.sql";

  private final Environment environment;
  private final ResourcePatternResolver resources;

  LeftoverSqlScripts(Environment environment, ResourceLoader loader) {
    this.environment = environment;
    this.resources = ResourcePatternUtils.getResourcePatternResolver(loader);
  }

  @Override
  public void afterPropertiesSet() throws IOException {
    DatabaseInitializationSettings settings =
        ApplicationScriptDatabaseInitializer.getSettings(
            Binder.get(environment)
                .bindOrCreate("spring.sql.init", SqlInitializationProperties.class));
    if (settings.getMode() == DatabaseInitializationMode.NEVER) {
      return;
    }
    List<String> scripts = existing(settings.getDataLocations());
    scripts.addAll(existing(List.of(HIBERNATE_SCRIPT)));
    if (!scripts.isEmpty() && new KindredProperties(environment).seed().isEmpty()) {
      throw new SetupException(
          "Kindred runs no SQL, so the data in "
              + String.join(", ", scripts)
              + " would be missing.",
          "Write it as a YAML seed file and name that in kindred.seed, or start without it by setting spring.sql.init.mode=never.");
    }
    scripts.addAll(existing(settings.getSchemaLocations()));
    if (!scripts.isEmpty()) {
      LOG.warn(
          "Kindred runs no SQL, and skips %s. Constraints come from the mappings, and data from kindred.seed. Delete the scripts, or set spring.sql.init.mode=never."
              .formatted(String.join(", ", scripts)));
    }
  }

  private List<String> existing(@Nullable List<String> locations) throws IOException {
    List<String> found = new ArrayList<>();
    for (String location : requireNonNullElse(locations, List.<String>of())) {
      String pattern = location.replaceFirst("^optional:", "");
      if (Stream.of(resources.getResources(pattern)).anyMatch(Resource::exists)) {
        found.add(pattern.replaceFirst("^classpath\\*?:", ""));
      }
    }
    return found;
  }
}
