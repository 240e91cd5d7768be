package dev.kindred.datastore.spi;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads committed entities by key. */
public interface EntityReader {
  /** Returns the entity, or null. */
  @Nullable Entity get(Key key);

  /** Returns one entity or null per key, all from one committed state. */
  List<@Nullable Entity> get(List<Key> keys);
}
