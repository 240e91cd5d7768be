package dev.kindred.plugin.context;

import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.TableUser;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Guards the entity classes and element collections that name one table. They are stored apart,
 * which gives what SQL would only for as long as they take turns.
 */
public record TableTwins(UnitOfWork work) {
  /**
   * Refuses a read of some kinds that would miss the rows that another mapping has in their table.
   */
  public void requireAlone(Collection<String> kinds) {
    Map<String, List<TableUser>> twins = work.shared().mappings().tableTwins();
    for (String kind : twins.isEmpty() ? List.<String>of() : kinds) {
      for (TableUser twin : twins.getOrDefault(kind, List.of())) {
        if (hasRows(twin)) {
          throw work.failures()
              .create(
                  Problem.CONFIGURATION,
                  "%s and %s both name the table %s, but cannot share its rows. Keep one of them, and query that."
                      .formatted(kind, twin, twin.table()));
        }
      }
    }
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
