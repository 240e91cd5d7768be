package dev.kindred.datastore;

import dev.kindred.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reads that a {@link Datastore} and a {@link Transaction} share. */
public interface DatastoreReader {
  /** Returns the namespace of queries, counters and new keys. */
  String namespace();

  /** Returns the entity with this key, or null. */
  @Nullable Entity get(Key key);

  /** Returns one entity or null per key, in order, all from one committed state. */
  List<@Nullable Entity> get(List<Key> keys);
}
