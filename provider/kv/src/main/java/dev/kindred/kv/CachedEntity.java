package dev.kindred.kv;

import dev.kindred.Key;
import dev.kindred.datastore.Blob;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.PropertyNames;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One key's entry in the {@link EntityCache}, which a {@link Page} may link to. */
final class CachedEntity extends Eviction.Entry {
  /** Stands for a key that has no entity. */
  private static final Object ABSENT = new Object();

  /** Lists of names that an entry has been charged for, by identity. Races only cost a miss. */
  private static final @Nullable PropertyNames[] CHARGED = new PropertyNames[1024];

  final Key key;

  /** What it counts for in the size of the cache. */
  final int weight;

  /** The entity or the mark for none. It is null for good once the cache has let go of it. */
  private volatile @Nullable Object content;

  CachedEntity(Key key, @Nullable Entity entity) {
    this.key = key;
    this.weight = weigh(key, entity);
    this.content = entity == null ? ABSENT : entity;
  }

  /** Returns the entity, another object if there is none, or null if this no longer knows. */
  @Nullable Object content() {
    return content;
  }

  /** Takes a new state of about the same weight, or returns false. */
  synchronized boolean replace(@Nullable Entity entity) {
    int needed = weigh(key, entity);
    if (content == null || needed > weight || needed < weight / 8) {
      return false;
    }
    content = entity == null ? ABSENT : entity;
    return true;
  }

  /** Lets go of the content, and tells whether this call was the one to do so. */
  synchronized boolean retire() {
    boolean live = content != null;
    content = null;
    return live;
  }

  /** Estimates the heap that an entry keeps alive. */
  private static int weigh(Key key, @Nullable Entity entity) {
    long bytes = 72 + weigh(key);
    if (entity != null) {
      bytes += 48 + weighUnlessShared(entity.names());
      for (int i = 0; i < entity.names().size(); i++) {
        bytes += weigh(entity.valueAt(i));
      }
    }
    return (int) Math.min(bytes, Integer.MAX_VALUE);
  }

  /** The entities of a class share their names, but a schemaless one may have a list of its own. */
  private static long weighUnlessShared(PropertyNames names) {
    int slot = System.identityHashCode(names) & CHARGED.length - 1;
    if (CHARGED[slot] == names) {
      return 0;
    }
    CHARGED[slot] = names;
    return 64 + 20L * names.size();
  }

  private static long weigh(@Nullable Object value) {
    if (value == null || value instanceof Boolean) {
      return 4;
    } else if (value instanceof String text) {
      return 48 + 2L * text.length();
    } else if (value instanceof Long || value instanceof Double) {
      return 24;
    } else if (value instanceof Key key) {
      long bytes = 44 + weigh(key.parent()) + (key.hasName() ? weigh(key.name()) : 0);
      return key.parent() != null || key.namespace().isEmpty()
          ? bytes
          : bytes + weigh(key.namespace());
    } else if (value instanceof Blob blob) {
      return 40 + blob.length();
    } else if (value instanceof BigDecimal decimal) {
      return 112 + decimal.precision() / 2;
    } else if (value instanceof List<?> list) {
      long bytes = 64;
      for (Object element : list) {
        bytes += weigh(element);
      }
      return bytes;
    } else if (value instanceof ZonedDateTime) {
      return 192;
    } else if (value instanceof LocalDateTime || value instanceof OffsetDateTime) {
      return 104;
    }
    return 64;
  }
}
