package dev.kindred.jpa;

import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Store;
import dev.kindred.plugin.description.jpa.JpaUnit;
import dev.kindred.plugin.nucleus.JpaNucleus;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.spi.PersistenceProviderResolverHolder;
import jakarta.persistence.spi.PersistenceUnitInfo;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.datanucleus.exceptions.NucleusException;
import org.jspecify.annotations.Nullable;

/** A persistence unit, from {@code persistence.xml}, a container or code. */
record UnitDefinition(String name, UnitContents contents, Map<String, Object> properties) {
  static final String PROVIDER = "jakarta.persistence.provider";
  static final String TRANSACTION_TYPE = "jakarta.persistence.transactionType";
  static final String VALIDATION_MODE = "jakarta.persistence.validation.mode";

  static final String BEANS = "kindred.beans";
  static final String TRANSACTION_MANAGER = "kindred.transactionManager";
  private static final String URL_PROPERTY = PersistenceConfiguration.JDBC_URL;
  private static final String SCHEMA_ACTION = PersistenceConfiguration.SCHEMAGEN_DATABASE_ACTION;
  private static final String SCRIPTS_ACTION = PersistenceConfiguration.SCHEMAGEN_SCRIPTS_ACTION;
  private static final List<String> SQL_SCRIPTS =
      List.of(
          "jakarta.persistence.sql-load-script-source",
          PersistenceConfiguration.SCHEMAGEN_CREATE_SCRIPT_SOURCE,
          PersistenceConfiguration.SCHEMAGEN_DROP_SCRIPT_SOURCE);

  static UnitDefinition of(PersistenceConfiguration unit) {
    List<Class<?>> classes = unit.managedClasses();
    ClassLoader loader =
        classes.isEmpty()
            ? Thread.currentThread().getContextClassLoader()
            : classes.get(0).getClassLoader();
    return new UnitDefinition(
            unit.name(),
            new UnitContents(
                classes.stream().map(Class::getName).toList(),
                unit.mappingFiles(),
                "",
                List.of(),
                loader),
            elements(unit.provider(), unit.transactionType(), unit.validationMode()))
        .overriddenBy(unit.properties());
  }

  @SuppressWarnings("removal") // The SPI still returns the deprecated transaction type.
  static UnitDefinition of(PersistenceUnitInfo unit) {
    List<URL> roots = new ArrayList<>(unit.getJarFileUrls());
    if (!unit.excludeUnlistedClasses() && unit.getPersistenceUnitRootUrl() != null) {
      roots.add(unit.getPersistenceUnitRootUrl());
    }
    return new UnitDefinition(
            unit.getPersistenceUnitName(),
            new UnitContents(
                unit.getManagedClassNames(),
                unit.getMappingFileNames(),
                Objects.toString(unit.getPersistenceUnitRootUrl(), ""),
                roots,
                unit.getClassLoader()),
            elements(null, unit.getTransactionType(), unit.getValidationMode()))
        .overriddenBy(unit.getProperties());
  }

  /** Returns the properties that stand for elements of {@code persistence.xml}. */
  static Map<String, Object> elements(
      @Nullable Object provider,
      @Nullable Object transactionType,
      @Nullable Object validationMode) {
    Map<String, Object> properties = new HashMap<>();
    properties.compute(PROVIDER, (name, none) -> provider);
    properties.compute(TRANSACTION_TYPE, (name, none) -> transactionType);
    properties.compute(VALIDATION_MODE, (name, none) -> validationMode);
    return properties;
  }

  UnitDefinition overriddenBy(@Nullable Map<?, ?> overrides) {
    Map<String, Object> merged = new HashMap<>(properties);
    if (overrides != null) {
      overrides.forEach((key, value) -> merged.compute(String.valueOf(key), (same, old) -> value));
    }
    return new UnitDefinition(name, contents, merged);
  }

  /**
   * Tells whether Kindred should serve the unit. No other provider can use a {@code kindred:} URL,
   * so that decides even when the unit still names the provider it had before.
   */
  boolean isKindred() {
    Object provider = properties.get(PROVIDER);
    String providerName =
        provider instanceof Class<?> type ? type.getName() : String.valueOf(provider);
    return providerName.equals(KindredPersistenceProvider.class.getName())
        || text(URL_PROPERTY).startsWith("kindred")
        || // With no other provider to leave it to, an error about the URL helps more than silence.
        provider == null && isOnlyProvider();
  }

  /** Tells whether Kindred's is the only provider on the class path. */
  private static boolean isOnlyProvider() {
    return PersistenceProviderResolverHolder.getPersistenceProviderResolver()
        .getPersistenceProviders()
        .stream()
        .allMatch(KindredPersistenceProvider.class::isInstance);
  }

  boolean usesJta() {
    return text(TRANSACTION_TYPE).equals("jta");
  }

  /** Tells whether the unit's entities are to be removed when it starts. */
  boolean dropsData() {
    return text(SCHEMA_ACTION).startsWith("drop");
  }

  /** Reads the classes and opens the store. */
  JpaNucleus start(@Nullable Function<Class<?>, Object> beans) {
    Store.prepare(String.valueOf(properties.get(URL_PROPERTY)));
    requireSupportedProperties();
    Settings.from(nucleusProperties());
    JpaUnit classes = contents.read(name);
    classes.instantiateWith(beans);
    JpaNucleus nucleus = new JpaNucleus(classes, contents.loader());
    try {
      nucleus.getConfiguration().setPersistenceProperties(nucleusProperties());

      nucleus.initialise();

      return nucleus;
    } catch (NucleusException e) {
      nucleus.close();
      throw new PersistenceException("The unit " + name + " cannot start: " + describe(e), e);
    } catch (RuntimeException e) {
      nucleus.close();
      throw e;
    }
  }

  /** Returns the maker of listeners and converters that a container has given, or null. */
  @SuppressWarnings("unchecked") // The property is documented to have this type.
  @Nullable Function<Class<?>, Object> beans() {
    Object given = properties.get(BEANS);
    if (given != null && !(given instanceof Function)) {
      throw new PersistenceException(BEANS + " must be a Function from a class to its instance.");
    }
    Object cdi = properties.get("jakarta.persistence.bean.manager");
    return given == null && cdi != null ? new CdiBeans(cdi) : (Function<Class<?>, Object>) given;
  }

  private void requireSupportedProperties() {
    if (!text(URL_PROPERTY).startsWith("kindred:")) {
      // The value is left out, since a URL may hold a password.
      throw new PersistenceException(
          "The unit %s needs a URL such as kindred:file:PATH or kindred:mem:NAME in %s.%s"
              .formatted(
                  name,
                  URL_PROPERTY,
                  properties.containsKey("javax.persistence.jdbc.url")
                      ? " Rename its javax.persistence properties to jakarta.persistence."
                      : ""));
    } else if (!Set.of("", "none", "create", "drop", "drop-and-create", "validate", "update")
        .contains(text(SCHEMA_ACTION))) {
      throw new PersistenceException(
          SCHEMA_ACTION + " must be none, create, drop-and-create or drop.");
    } else if (!Set.of("", "none").contains(text(SCRIPTS_ACTION))) {
      throw JpaFailures.unsupported("SQL scripts", "Remove " + SCRIPTS_ACTION);
    }
    for (String script : SQL_SCRIPTS) {
      if (properties.containsKey(script)) {
        throw JpaFailures.unsupported(
            "SQL scripts", "Remove " + script + ", and store the data through an EntityManager");
      }
    }
  }

  private Map<String, Object> nucleusProperties() {
    Map<String, Object> passed = new HashMap<>(properties);
    // The rest is either handled here, or meant for another provider.
    passed
        .keySet()
        .removeIf(
            key -> !key.matches("(?i)(kindred|datanucleus|jakarta\\.persistence\\.validation).*"));
    passed.keySet().removeAll(Set.of(BEANS, TRANSACTION_MANAGER));
    passed.replaceAll((key, value) -> value instanceof Enum<?> constant ? constant.name() : value);
    passed.put(URL_PROPERTY, String.valueOf(properties.get(URL_PROPERTY)).strip());
    return passed;
  }

  private static String describe(Throwable failure) {
    Throwable[] nested =
        failure instanceof NucleusException nucleus ? nucleus.getNestedExceptions() : null;
    return nested == null || nested.length == 0
        ? String.valueOf(failure.getMessage())
        : Stream.of(nested)
            .map(UnitDefinition::describe)
            .distinct()
            .collect(Collectors.joining(" "));
  }

  private String text(String property) {
    return String.valueOf(properties.getOrDefault(property, "")).strip().toLowerCase(Locale.ROOT);
  }
}
