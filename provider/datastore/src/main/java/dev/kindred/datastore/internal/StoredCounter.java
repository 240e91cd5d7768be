package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.PropertyNames;
import dev.kindred.datastore.spi.EntityReader;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.Counters;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The entities of a counter: a header and shards, each the root of its own group. A shard that was
 * never added to is absent, and none exists without the header.
 *
 * @param key the header's key
 * @param header the header, or null if there is no such counter
 * @param shards one entity or null per shard
 */
record StoredCounter(Key key, @Nullable Entity header, List<@Nullable Entity> shards) {
  /**
   * While every shard is within this bound, their sum cannot overflow, so adding need not read them
   * all.
   */
  private static final long SHARD_BOUND = Long.MAX_VALUE / Counters.MAX_SHARDS;

  private static final PropertyNames HEADER = PropertyNames.of("shards", "large");
  private static final PropertyNames SHARD = PropertyNames.of("counter", "value");

  static Key headerKey(CounterId id) {
    if (id instanceof CounterId.Field field) {
      String name = field.owner().inNamespace("") + "#" + field.property();
      return Key.of(SystemKinds.COUNTER, name).inNamespace(field.owner().namespace());
    }
    CounterId.Named named = (CounterId.Named) id;
    return Key.of(SystemKinds.COUNTER, "#" + named.name()).inNamespace(named.namespace());
  }

  /** Undoes {@link #headerKey}. */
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

  static boolean isShardOf(Entity header, Key shard) {
    return IntStream.range(0, shardCount(header))
        .anyMatch(number -> shardKey(header.key(), number).equals(shard));
  }

  static Key shardKey(Key header, int shard) {
    return Key.of(SystemKinds.COUNTER_SHARD, header.name() + "#" + shard)
        .inNamespace(header.namespace());
  }

  static Entity header(Key key, int shards, long total) {
    return Entity.of(key, HEADER, new Object[] {shards, !fitsShard(total)});
  }

  static Entity shard(Key key, Key header, long value) {
    return Entity.of(key, SHARD, new Object[] {header, value});
  }

  static boolean fitsShard(long value) {
    return value >= -SHARD_BOUND && value <= SHARD_BOUND;
  }

  static int shardCount(@Nullable Entity header) {
    return header == null ? 0 : header.require("shards", Long.class).intValue();
  }

  /** Tells whether the total is beyond a shard's bound, and so is kept whole in the first shard. */
  static boolean isLarge(Entity header) {
    return header.require("large", Boolean.class);
  }

  static long value(@Nullable Entity shard) {
    return shard == null ? 0 : shard.require("value", Long.class);
  }

  /** Reads whole counters from one committed state, in two batches unless one grows meanwhile. */
  static List<StoredCounter> readAll(EntityReader reader, List<CounterId> ids) {
    List<Key> headerKeys = new ArrayList<>(ids.size());
    ids.forEach(id -> headerKeys.add(headerKey(id)));
    List<@Nullable Entity> headers = reader.get(headerKeys);
    while (true) {
      List<Key> keys = new ArrayList<>(headerKeys);
      for (int i = 0; i < ids.size(); i++) {
        int count = shardCount(headers.get(i));
        for (int number = 0; number < count; number++) {
          keys.add(shardKey(headerKeys.get(i), number));
        }
      }
      List<@Nullable Entity> entities = reader.get(keys);
      if (entities.subList(0, ids.size()).equals(headers)) {
        return split(headerKeys, entities);
      }
      headers = entities.subList(0, ids.size());
    }
  }

  private static List<StoredCounter> split(List<Key> headerKeys, List<@Nullable Entity> entities) {
    List<StoredCounter> counters = new ArrayList<>(headerKeys.size());
    int start = headerKeys.size();
    for (Key key : headerKeys) {
      Entity header = entities.get(counters.size());
      int end = start + shardCount(header);
      counters.add(new StoredCounter(key, header, entities.subList(start, end)));
      start = end;
    }
    return counters;
  }

  @Nullable Long total() {
    if (header == null) {
      return null;
    }
    long total = 0;
    for (Entity shard : shards) {
      total += value(shard);
    }
    return total;
  }
}
