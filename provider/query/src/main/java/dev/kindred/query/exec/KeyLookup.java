package dev.kindred.query.exec;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the entities that have some keys or ids, in one batch for many outer rows. */
public final class KeyLookup extends Step {
  /** Above the lists that applications pass, so that only a subquery's keys are read in parts. */
  private static final int LARGEST_BATCH = 16_384;

  private final Variable variable;
  private final Points keys;

  /** Looks up entities of a variable's kind. */
  public KeyLookup(Variable variable, Points keys) {
    super(List.of());
    this.variable = variable;
    this.keys = keys;
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    List<Key> wanted = wanted(run, outer);
    if (wanted.size() <= LARGEST_BATCH) {
      return RowStream.of(outer, variable, read(run, wanted));
    }
    List<Supplier<RowStream>> batches = new ArrayList<>();
    for (int start = 0; start < wanted.size(); start += LARGEST_BATCH) {
      List<Key> batch = wanted.subList(start, Math.min(start + LARGEST_BATCH, wanted.size()));
      batches.add(() -> RowStream.of(outer, variable, read(run, batch)));
    }
    return RowStream.inTurn(batches);
  }

  @Override
  boolean readsInBatches() {
    return true;
  }

  @Override
  IntFunction<RowStream> rowsOfEach(Execution run, List<Row> outers, long expectedRows) {
    List<Key> wanted = new ArrayList<>(outers.size());
    int[] starts = new int[outers.size() + 1];
    for (int i = 0; i < outers.size(); i++) {
      wanted.addAll(wanted(run, outers.get(i)));
      starts[i + 1] = wanted.size();
    }
    List<@Nullable Entity> found = read(run, wanted);
    return i -> RowStream.of(outers.get(i), variable, found.subList(starts[i], starts[i + 1]));
  }

  private List<Key> wanted(Execution run, Row outer) {
    List<Key> wanted = keys.keys(run, outer);
    wanted.removeIf(key -> variable.kind() != null && !key.kind().equals(variable.kind()));
    return wanted;
  }

  private List<@Nullable Entity> read(Execution run, List<Key> wanted) {
    List<@Nullable Entity> found =
        keys.isLocated() ? run.view.locate(wanted) : run.view.get(wanted);
    StepCounts counts = counts(run);
    for (Entity entity : found) {
      run.tick();
      counts.entitiesRead += entity == null ? 0 : 1;
    }
    return found;
  }

  @Override
  String operation() {
    return "KeyLookup";
  }

  @Override
  String detail(Window window) {
    return variable.label(Objects.requireNonNullElse(variable.kind(), "any kind"))
        + ": "
        + keys.describe("key");
  }
}
