package dev.kindred.kv;

import dev.kindred.datastore.Index;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The indexes of a store at one moment. It is immutable. */
final class IndexSet {
  private final long epoch;
  private final Map<Index, StoredIndex> all;
  private final Map<String, List<StoredIndex>> maintained = new HashMap<>();
  private final Map<String, List<Index>> ready = new HashMap<>();

  IndexSet(long epoch, Map<Index, StoredIndex> all) {
    this.epoch = epoch;
    this.all = all;
    for (StoredIndex stored : all.values()) {
      String kind = stored.index().kind();
      if (stored.state() != StoredIndex.State.ABANDONED) {
        maintained.computeIfAbsent(kind, none -> new ArrayList<>()).add(stored);
      }
      if (stored.state() == StoredIndex.State.READY) {
        ready.computeIfAbsent(kind, none -> new ArrayList<>()).add(stored.index());
      }
    }
    ready.replaceAll((kind, indexes) -> List.copyOf(indexes));
  }

  long epoch() {
    return epoch;
  }

  Collection<StoredIndex> all() {
    return all.values();
  }

  @Nullable StoredIndex find(Index index) {
    return all.get(index);
  }

  /** Returns the indexes of a kind that commits must keep up. */
  List<StoredIndex> maintained(String kind) {
    return maintained.getOrDefault(kind, List.of());
  }

  List<Index> ready(String kind) {
    return ready.getOrDefault(kind, List.of());
  }

  /** Returns this set with an index replaced, or removed if there is no record. */
  IndexSet with(Index index, @Nullable StoredIndex record) {
    Map<Index, StoredIndex> changed = new LinkedHashMap<>(all);
    if (record == null) {
      changed.remove(index);
    } else {
      changed.put(index, record);
    }
    return new IndexSet(epoch + 1, changed);
  }
}
