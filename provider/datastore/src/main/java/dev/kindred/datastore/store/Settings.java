package dev.kindred.datastore.store;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.Isolation;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code kindred.*} properties, parsed and checked.
 *
 * @param durability {@code kindred.durability}
 * @param indexes {@code kindred.indexes}
 * @param isolation {@code kindred.isolation}, or null to use the default of the API
 * @param namespace {@code kindred.namespace}
 * @param cacheSize {@code kindred.cacheSize} in bytes, or null to let the engine choose
 * @param queryMemory {@code kindred.queryMemory} in bytes, or null for a quarter of the heap
 */
public record Settings(
    Durability durability,
    IndexPolicy indexes,
    @Nullable Isolation isolation,
    String namespace,
    @Nullable Long cacheSize,
    @Nullable Long queryMemory) {
  /** The settings when no property is given. */
  public static final Settings DEFAULTS =
      new Settings(Durability.SYNC, IndexPolicy.AUTO, null, "", null, null);

  private static final String PREFIX = "kindred.";
  private static final String DURABILITY = "kindred.durability";
  private static final String INDEXES = "kindred.indexes";
  private static final String ISOLATION = "kindred.isolation";
  private static final String NAMESPACE = "kindred.namespace";
  private static final String CACHE_SIZE = "kindred.cacheSize";
  private static final String QUERY_MEMORY = "kindred.queryMemory";

  /** The names of all properties. */
  public static final List<String> NAMES =
      List.of(DURABILITY, INDEXES, ISOLATION, NAMESPACE, CACHE_SIZE, QUERY_MEMORY);

  /** When a commit returns. */
  public enum Durability {
    /** Once it is on disk. */
    SYNC,
    /** Once the operating system has it: it survives a killed process, not a power cut. */
    OS
  }

  /** Which indexes are built without being declared. */
  public enum IndexPolicy {
    /** Those that queries ask for. */
    AUTO,
    /** Those that queries ask for, and one on every property that is written. */
    ALL,
    /** None. */
    DECLARED
  }

  /**
   * Reads the {@code kindred.*} entries of a map, in any letter case, and leaves other libraries'.
   *
   * @throws ConfigurationException for an unknown name or a bad value
   */
  public static Settings from(Map<?, ?> properties) {
    Map<Object, @Nullable Object> own = new HashMap<>(properties);
    own.keySet()
        .removeIf(name -> !String.valueOf(name).regionMatches(true, 0, PREFIX, 0, PREFIX.length()));
    return fromOnly(own);
  }

  /** Like {@link #from}, for a map in which every entry must be one of Kindred's. */
  public static Settings fromOnly(Map<?, ?> properties) {
    Map<String, String> given = new HashMap<>();
    for (Map.Entry<?, ?> entry : properties.entrySet()) {
      String name = canonicalName(String.valueOf(entry.getKey()));
      if (entry.getValue() != null) {
        given.put(name, entry.getValue().toString().strip());
      }
    }
    String isolation = given.get(ISOLATION);

    return new Settings(
        choice(DURABILITY, given.getOrDefault(DURABILITY, "sync"), Durability.values()),
        choice(INDEXES, given.getOrDefault(INDEXES, "auto"), IndexPolicy.values()),
        isolation == null ? null : choice(ISOLATION, isolation, Isolation.values()),
        given.getOrDefault(NAMESPACE, ""),
        bytes(CACHE_SIZE, given.get(CACHE_SIZE)),
        bytes(QUERY_MEMORY, given.get(QUERY_MEMORY)));
  }

  /** Returns the configured isolation, or else the default of the calling API. */
  public Isolation isolationOr(Isolation fallback) {
    return isolation == null ? fallback : isolation;
  }

  private static String canonicalName(String name) {
    for (String known : NAMES) {
      if (known.equalsIgnoreCase(name)) {
        return known;
      }
    }
    throw new ConfigurationException(
        "Unknown property "
            + name
            + "; did you mean "
            + Spelling.nearest(name, NAMES)
            + "? The properties are "
            + String.join(", ", NAMES));
  }

  private static <E extends Enum<E>> E choice(String name, String value, E[] choices) {
    StringJoiner valid = new StringJoiner(", ");
    for (E choice : choices) {
      String word = choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
      if (word.equalsIgnoreCase(value.replace('_', '-'))) {
        return choice;
      }
      valid.add(word);
    }
    throw new ConfigurationException(name + " is \"" + value + "\", but must be one of " + valid);
  }

  private static @Nullable Long bytes(String name, @Nullable String value) {
    if (value == null) {
      return null;
    }
    Matcher size =
        Pattern.compile("(\\d{1,12})\\s*([kmg]?)b?").matcher(value.toLowerCase(Locale.ROOT));
    if (size.matches()) {
      int shift = size.group(2).isEmpty() ? 0 : 10 * ("kmg".indexOf(size.group(2)) + 1);
      long count = Long.parseLong(size.group(1));
      if (count <= Long.MAX_VALUE >> shift) {
        return count << shift;
      }
    }
    throw new ConfigurationException(
        name + " is \"" + value + "\", but must be a size such as 512k, 64m or 2g");
  }
}
