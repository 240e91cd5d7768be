package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.spi.RowBatch;
import dev.kindred.datastore.spi.Snapshot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads by key that are put off and made in batches. An answer may ask for more. An entity that
 * cannot be decoded gets no answer.
 */
final class Lookups {
  private final Snapshot snapshot;

  /** The newest go first, so that what an answer asks for does not pile up. */
  private final Deque<Lookup> pending = new ArrayDeque<>();

  private record Lookup(Key key, Consumer<@Nullable Entity> answer) {}

  Lookups(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  void get(Key key, Consumer<@Nullable Entity> answer) {
    pending.push(new Lookup(key, answer));
  }

  boolean hasFullBatch() {
    return pending.size() >= Snapshot.PAGE_ROWS;
  }

  void answerAll() {
    while (!pending.isEmpty()) {
      List<Key> keys = pending.stream().limit(Snapshot.PAGE_ROWS).map(Lookup::key).toList();
      List<@Nullable Entity> found;
      try {
        found = snapshot.getFirst(keys, RowBatch.ENOUGH_BYTES);
      } catch (CorruptionException e) {
        if (!pending.removeIf(lookup -> lookup.key.equals(e.key()))) {
          throw e;
        }
        continue;
      }
      List<Lookup> answered = new ArrayList<>(found.size());
      found.forEach(entity -> answered.add(pending.pop()));
      for (int i = 0; i < answered.size(); i++) {
        answered.get(i).answer.accept(found.get(i));
      }
    }
  }
}
