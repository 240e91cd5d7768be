package dev.kindred.plugin.context;

import dev.kindred.Key;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.plugin.description.Columns;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.IdField;
import dev.kindred.plugin.mapping.TableUser;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/**
 * Guards the entity classes and element collections that name one table. They are stored apart,
 * which gives what SQL would only for as long as they take turns.
 */
public record TableTwins(UnitOfWork work) {
  /**
   * Refuses a read of some kinds that would miss the rows that another mapping has in their table.
   */
  public void requireAlone(Collection<String> kinds) {
    kinds.forEach(kind -> refuse(kind, this::hasRows));
  }

  /** Refuses a read by id if another mapping may have the row with that id. */
  void requireAlone(EntityMapping mapping, Key reference) {
    refuse(
        mapping.kind(),
        twin ->
            twin.collection() == null && haveOneIdColumn(mapping, twin.entity())
                ? work.session().locate(inKind(twin.entity().kind(), reference)) != null
                : hasRows(twin));
  }

  private void refuse(String kind, Predicate<TableUser> missed) {
    for (TableUser twin : work.shared().mappings().tableTwins().getOrDefault(kind, List.of())) {
      if (missed.test(twin)) {
        throw work.failures()
            .create(
                Problem.CONFIGURATION,
                "%s and %s both name the table %s, but cannot share its rows. Keep one of them, and query that."
                    .formatted(kind, twin, twin.table()));
      }
    }
  }

  private static boolean haveOneIdColumn(EntityMapping one, EntityMapping other) {
    IdField first = one.id().field();
    IdField second = other.id().field();
    return first != null
        && second != null
        && !one.id().isKey()
        && !other.id().isKey()
        && first.named() == second.named()
        && Columns.canonical(first.column()).equals(Columns.canonical(second.column()));
  }

  private static Key inKind(String kind, Key reference) {
    return (reference.hasName() ? Key.of(kind, reference.name()) : Key.of(kind, reference.id()))
        .inNamespace(reference.namespace());
  }

  private boolean hasRows(TableUser user) {
    FieldMapping collection = user.collection();
    String namespace = work.shared().store().settings().namespace();
    try (ReadView view = work.session().view();
        Rows rows = view.scan(Scan.kind(namespace, user.entity().kind()).expecting(1))) {
      while (rows.next()) {
        if (collection == null
            || rows.entity().get(collection.property()) instanceof List<?> elements
                && !elements.isEmpty()) {
          return true;
        }
      }
      return false;
    }
  }
}
