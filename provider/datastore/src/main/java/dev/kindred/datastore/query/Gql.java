package dev.kindred.datastore.query;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable GQL statement with the values of its bindings. It is read when it is run. */
public final class Gql {
  private final String text;
  private final Map<String, @Nullable Object> bindings;

  private Gql(String text, Map<String, @Nullable Object> bindings) {
    this.text = Objects.requireNonNull(text, "text");
    this.bindings = Collections.unmodifiableMap(bindings);
  }

  /** Returns a statement, with the values of {@code @1}, {@code @2} and so on. */
  public static Gql of(String text, @Nullable Object... positional) {
    Map<String, @Nullable Object> bindings = new HashMap<>();
    for (int i = 0; i < positional.length; i++) {
      bindings.put("?" + (i + 1), positional[i]);
    }
    return new Gql(text, bindings);
  }

  /** Returns a copy with a value for {@code @name}. */
  public Gql bind(String name, @Nullable Object value) {
    Map<String, @Nullable Object> more = new HashMap<>(bindings);
    more.put(":" + name, value);
    return new Gql(text, more);
  }

  /** Returns the values, by labels such as {@code :name} and {@code ?1}. */
  public Map<String, @Nullable Object> bindings() {
    return bindings;
  }

  /** Returns the statement's text. */
  @Override
  public String toString() {
    return text;
  }
}
