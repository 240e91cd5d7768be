package dev.kindred.jpa;

import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Session;
import dev.kindred.datastore.store.Store;
import dev.kindred.plugin.context.MappedStore;
import dev.kindred.plugin.mapping.EntityMapping;
import jakarta.persistence.SchemaManager;

/** Kinds need no creating, so managing the schema comes down to removing the unit's entities. */
record KindredSchemaManager(MappedStore shared) implements SchemaManager {
  /** Starting the factory has declared the indexes and constraints. */
  @Override
  public void create(boolean createSchemas) {}

  /** Starting the factory has checked the classes against the catalog. */
  @Override
  public void validate() {}

  @Override
  public void drop(boolean dropSchemas) {
    truncate();
  }

  @Override
  public void truncate() {
    Store store = shared.store();
    try (Session session = store.begin(Isolation.READ_COMMITTED)) {
      try (ReadView view = session.view()) {
        for (String kind :
            shared.mappings().all().stream().map(EntityMapping::kind).distinct().toList()) {
          Rows rows = view.scan(Scan.kind(store.settings().namespace(), kind).withKeysOnly());
          while (rows.next()) {
            session.delete(rows.key());
          }
        }
      }
      session.commit();
    } catch (DatastoreException e) {
      throw JpaFailures.INSTANCE.translate(e);
    }
  }
}
