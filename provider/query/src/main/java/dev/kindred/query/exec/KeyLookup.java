package dev.kindred.query.exec;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads the entities that have some keys or ids, in one batch. */
public final class KeyLookup extends Step {
  private final Variable variable;
  private final Points keys;

  /** Looks up entities of a variable's kind. */
  public KeyLookup(Variable variable, Points keys) {
    super(List.of());
    this.variable = variable;
    this.keys = keys;
  }

  @Override
  RowStream rows(Execution run, long expectedRows) {
    List<Key> wanted = keys.keys(run);
    wanted.removeIf(key -> variable.kind() != null && !key.kind().equals(variable.kind()));
    List<Row> rows = new ArrayList<>(wanted.size());
    for (Entity entity : keys.isLocated() ? run.view.locate(wanted) : run.view.get(wanted)) {
      if (entity != null) {
        rows.add(new EntityRow(entity));
      }
    }
    counts(run).entitiesRead += rows.size();
    return RowStream.of(rows);
  }

  @Override
  String operation() {
    return "KeyLookup";
  }

  @Override
  String detail(Window window) {
    return Objects.requireNonNullElse(variable.kind(), "any kind") + ": " + keys.describe("key");
  }
}
