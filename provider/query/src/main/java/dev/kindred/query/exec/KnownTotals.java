package dev.kindred.query.exec;

import dev.kindred.datastore.store.CounterId;
import dev.kindred.query.tree.Expression.Total;
import dev.kindred.query.tree.Row;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The totals that a run has used last. One that was dropped is read again from the same state. */
final class KnownTotals {
  private static final int MOST_KEPT = 8192;

  private final Function<List<CounterId>, List<@Nullable Long>> reader;
  private final Map<CounterId, @Nullable Long> totals = new LinkedHashMap<>(16, 0.75f, true);

  KnownTotals(Function<List<CounterId>, List<@Nullable Long>> reader) {
    this.reader = reader;
  }

  @Nullable Long get(CounterId counter) {
    if (!totals.containsKey(counter)) {
      read(List.of(counter));
    }
    return totals.get(counter);
  }

  /** Reads in one batch what some expressions will ask for in some rows. */
  void readAhead(List<Total> wanted, List<Row> rows) {
    Set<CounterId> missing = new LinkedHashSet<>();
    for (Total total : wanted) {
      for (Row row : rows) {
        CounterId counter = total.counter(row);
        if (counter != null && totals.get(counter) == null && !totals.containsKey(counter)) {
          missing.add(counter);
        }
      }
    }
    if (!missing.isEmpty()) {
      read(List.copyOf(missing));
    }
  }

  private void read(List<CounterId> counters) {
    while (totals.size() > MOST_KEPT) {
      totals.remove(totals.keySet().iterator().next());
    }
    List<@Nullable Long> read = reader.apply(counters);
    for (int i = 0; i < read.size(); i++) {
      totals.put(counters.get(i), read.get(i));
    }
  }
}
