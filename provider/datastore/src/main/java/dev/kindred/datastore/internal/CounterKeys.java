package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.store.CounterId;
import java.util.ArrayList;
import java.util.List;

/**
 * The keys of a counter's header and shards, each the root of its own group. It remembers how many
 * shards were last seen, so that one batch usually reads them with the header. Safe for many
 * threads.
 */
final class CounterKeys {
  final Key header;
  private volatile List<Key> shards = List.of();

  CounterKeys(CounterId id) {
    this(headerOf(id));
  }

  CounterKeys(Key header) {
    this.header = header;
  }

  private static Key headerOf(CounterId id) {
    if (id instanceof CounterId.Field field) {
      String name = field.owner().inNamespace("") + "#" + field.property();
      return Key.of(SystemKinds.COUNTER, name).inNamespace(field.owner().namespace());
    }
    CounterId.Named named = (CounterId.Named) id;
    return Key.of(SystemKinds.COUNTER, "#" + named.name()).inNamespace(named.namespace());
  }

  /** Returns the counter that a header's key names. */
  static CounterId idOf(Key header) {
    String name = header.name();
    if (name.startsWith("#")) {
      return CounterId.named(header.namespace(), name.substring(1));
    }
    // The owner's text may hold a # only between quotes, and a property's name anywhere.
    for (int end = name.indexOf('#'); ; end = name.indexOf('#', end + 1)) {
      try {
        Key owner = Key.parse(name.substring(0, end)).inNamespace(header.namespace());
        return CounterId.field(owner, name.substring(end + 1));
      } catch (IllegalArgumentException e) {
        if (end == name.lastIndexOf('#')) {
          throw e;
        }
      }
    }
  }

  Key shard(int number) {
    List<Key> known = shards;
    return number < known.size()
        ? known.get(number)
        : Key.of(SystemKinds.COUNTER_SHARD, header.name() + "#" + number)
            .inNamespace(header.namespace());
  }

  /** Returns the keys of the shards that the counter had when it was last seen. */
  List<Key> shards() {
    return shards;
  }

  /** Notes how many shards a header has. */
  void saw(int count) {
    if (count != shards.size()) {
      List<Key> keys = new ArrayList<>(count);
      for (int number = 0; number < count; number++) {
        keys.add(shard(number));
      }
      shards = keys;
    }
  }
}
