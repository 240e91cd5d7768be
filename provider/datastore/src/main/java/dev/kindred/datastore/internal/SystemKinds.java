package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.query.Filter;
import java.util.List;

/** The kinds in which the store keeps its own records, as ordinary root entities. */
final class SystemKinds {
  static final String SCHEMA = "~Kind";
  static final String RELATION = "~Relation";
  static final String SEQUENCE = "~Sequence";
  static final String COUNTER = "~Counter";
  static final String COUNTER_SHARD = "~CounterShard";

  private SystemKinds() {}

  static String locators(String kind) {
    return ("~at." + kind).intern();
  }

  /** The properties go through a key's text, which keeps any two lists of names apart. */
  static String claims(String kind, List<String> properties) {
    StringBuilder name = new StringBuilder("~unique");
    for (String property : properties) {
      name.append(Key.of(kind, property));
    }
    return name.toString().intern();
  }

  static boolean includes(String kind) {
    return kind.startsWith("~");
  }

  /** Returns the filter for the keys before and after those of these kinds. */
  static Filter excluded(String namespace) {
    return Filter.or(
        Filter.lt(Filter.KEY, Key.of("~", Long.MIN_VALUE).inNamespace(namespace)),
        Filter.ge(
            Filter.KEY,
            Key.of(Character.toString('~' + 1), Long.MIN_VALUE).inNamespace(namespace)));
  }

  static void refuse(String kind) {
    if (includes(kind)) {
      throw new IllegalArgumentException(
          "The kind " + kind + " cannot be written: kinds that start with ~ belong to the store");
    }
  }
}
