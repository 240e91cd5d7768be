package dev.kindred.datastore.internal;

import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.Verification;
import dev.kindred.datastore.Verification.Problem;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.rows.RowSource;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.spi.Snapshot;
import dev.kindred.datastore.store.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Checks one state of a store: its storage through the engine, and then every entity. */
final class Verifier {
  private final Consumer<Problem> listener;
  private final List<Problem> listed = new ArrayList<>();
  private long problemCount;
  private long entities;
  private long indexRows;

  Verifier(Consumer<Problem> listener) {
    this.listener = listener;
  }

  Verification verify(Engine engine, Schemas schemas) {
    try (Snapshot snapshot = engine.snapshot()) {
      indexRows = snapshot.storage().verify(this::report);
      checkEntities(snapshot, schemas.asOf(snapshot));
    } catch (CorruptionException e) {
      report(
          new Problem(
              Verification.Type.UNREADABLE,
              e.key(),
              "the check stopped: " + Objects.requireNonNull(e.getMessage())));
    }
    return new Verification(entities, indexRows, problemCount, listed);
  }

  private void checkEntities(Snapshot snapshot, Schemas schemas) {
    Lookups lookups = new Lookups(snapshot);
    EntityChecks checks = new EntityChecks(schemas, lookups, this::report);
    for (String namespace = ""; namespace != null; namespace = snapshot.namespaceAfter(namespace)) {
      // Keys only, since one entity that cannot be decoded would end the scan.
      try (RowSource rows = snapshot.scan(Scan.all(namespace).withKeysOnly())) {
        for (Row row = rows.next(); row != null; row = rows.next()) {
          entities++;
          checks.check(row.key());
          if (lookups.hasFullBatch()) {
            lookups.answerAll();
          }
        }
      }
    }
    lookups.answerAll();
  }

  private void report(Problem problem) {
    if (problemCount++ < Verification.MAX_LISTED) {
      listed.add(problem);
    }
    listener.accept(problem);
  }
}
