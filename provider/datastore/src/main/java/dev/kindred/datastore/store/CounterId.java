package dev.kindred.datastore.store;

import dev.kindred.Key;

/** Names a sharded counter. */
public sealed interface CounterId {
  /** Returns the id of a counter that stands alone. */
  static CounterId named(String namespace, String name) {
    return new Named(namespace, name);
  }

  /**
   * Returns the id of a counter that belongs to an entity. The property must be among the {@link
   * KindSchema#counters}, and the key must be flat if the kind has locators.
   */
  static Field field(Key owner, String property) {
    return new Field(owner, property);
  }

  /** A counter that stands alone. */
  record Named(String namespace, String name) implements CounterId {
    @Override
    public String toString() {
      return "The counter " + name;
    }
  }

  /** A counter that goes when its owner does. */
  record Field(Key owner, String property) implements CounterId {
    @Override
    public String toString() {
      return "The counter " + owner.kind() + "." + property + " of " + owner;
    }
  }
}
