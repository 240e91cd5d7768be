package dev.kindred.spring;

import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Spelling;
import java.net.URL;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.Environment;

/** What an application's properties say about Kindred. */
record KindredProperties(Environment environment) {
  static final String URL = "kindred.url";
  static final String DATA_SOURCE_URL = "spring.datasource.url";
  static final String SEED = "kindred.seed";

  private static final String ENABLED = "kindred.enabled";
  private static final String SCHEME = "kindred:";

  /** Tells whether Kindred serves JPA. A profile with only a JDBC URL is left to its SQL store. */
  boolean enabled() {
    return binder().bind(ENABLED, Boolean.class).orElse(true)
        && (!text(URL).isEmpty() || !hasSqlStore());
  }

  /** Tells whether {@code spring.datasource.url} names a store other than Kindred. */
  boolean hasSqlStore() {
    String url = text(DATA_SOURCE_URL);
    return !url.isEmpty() && !url.toLowerCase(Locale.ROOT).matches("(jdbc:)?kindred.*");
  }

  /** Returns the name of the property that holds the URL. */
  String urlProperty() {
    return text(URL).isEmpty() ? DATA_SOURCE_URL : URL;
  }

  String url() {
    String url = text(urlProperty());
    if (!url.startsWith(SCHEME)) {
      // The value is left out, since a URL may hold a password.
      throw new SetupException(
          url.isEmpty() ? "Kindred has no URL." : urlProperty() + " does not start with " + SCHEME,
          "Set %s or %s to a URL such as kindred:file:./data or kindred:mem:test, or set %s=false."
              .formatted(URL, DATA_SOURCE_URL, ENABLED));
    }
    return url;
  }

  List<String> seed() {
    return binder().bind(SEED, Bindable.listOf(String.class)).orElse(List.of());
  }

  /** Returns the store's own settings, however they were spelled. */
  Map<String, String> settings() {
    refuseUnknownNames();
    Map<String, String> settings = new HashMap<>();
    for (String name : Settings.NAMES) {
      binder().bind(dashed(name), String.class).ifBound(value -> settings.put(name, value));
    }
    return settings;
  }

  /** Returns every property, in Spring's spelling. */
  static List<String> names() {
    return Stream.concat(
            Stream.of(URL, SEED, ENABLED), Settings.NAMES.stream().map(KindredProperties::dashed))
        .toList();
  }

  String text(String name) {
    return binder().bind(name, String.class).orElse("").strip();
  }

  /** As in Boot's own check, the system's variables are exempt: KINDRED_HOME is not a mistake. */
  private void refuseUnknownNames() {
    ConfigurationPropertyName prefix = ConfigurationPropertyName.of("kindred");
    List<ConfigurationPropertyName> known =
        names().stream().map(ConfigurationPropertyName::of).toList();
    for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
      if (source instanceof IterableConfigurationPropertySource listed
          && new UnboundElementsSourceFilter().apply(source)) {
        for (ConfigurationPropertyName name : listed.filter(prefix::isAncestorOf)) {
          if (!known.contains(name.isLastElementIndexed() ? name.getParent() : name)) {
            throw new SetupException(
                name + " is not one of Kindred's properties.",
                "Did you mean %s? The properties are %s."
                    .formatted(
                        Spelling.nearest(name.toString(), names()), String.join(", ", names())));
          }
        }
      }
    }
  }

  private static String dashed(String name) {
    return name.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
  }

  private Binder binder() {
    return Binder.get(environment);
  }
}
