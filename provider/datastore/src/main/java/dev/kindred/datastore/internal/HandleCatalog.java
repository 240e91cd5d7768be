package dev.kindred.datastore.internal;

import dev.kindred.datastore.Blob;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.store.Catalog;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.datastore.store.Relation;
import dev.kindred.datastore.store.Settings;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The shared catalog under one handle's {@code kindred.indexes} policy. */
final class HandleCatalog implements Catalog {
  private final Supplier<SharedStore> store;
  private final Settings.IndexPolicy policy;

  /** For the policy ALL: the properties of each kind whose index has been asked for. */
  private final Map<String, Set<String>> seen = new ConcurrentHashMap<>();

  HandleCatalog(Supplier<SharedStore> store, Settings.IndexPolicy policy) {
    this.store = store;
    this.policy = policy;
  }

  @Override
  public void declare(KindSchema schema) {
    store.get().schemas.declare(schema, true);
  }

  @Override
  public void declareTrustingStoredReferences(KindSchema schema) {
    store.get().schemas.declare(schema, false);
  }

  @Override
  public KindSchema schema(String kind) {
    return store.get().schemas.rules(kind).schema;
  }

  @Override
  public Relation record(Relation relation) {
    return store.get().schemas.record(relation);
  }

  @Override
  public @Nullable Relation relation(String name) {
    return store.get().schemas.relation(name);
  }

  @Override
  public List<Index> indexes(String kind) {
    return store.get().engine.indexes().ready(kind);
  }

  @Override
  public boolean request(Index index) {
    boolean allowed = policy != Settings.IndexPolicy.DECLARED;
    Set<String> unindexed = schema(index.kind()).unindexed();
    for (Index.Column column : index.columns()) {
      allowed &= !unindexed.contains(column.property());
    }
    return allowed
        ? store.get().engine.indexes().add(index, false)
        : indexes(index.kind()).contains(index);
  }

  @Override
  public long epoch() {
    SharedStore shared = store.get();
    return shared.schemas.epoch() + shared.engine.indexes().epoch();
  }

  /** Under the policy ALL, asks for an index on each written property but blobs and bookkeeping. */
  void indexUpFront(Collection<Write> writes) {
    if (policy != Settings.IndexPolicy.ALL) {
      return;
    }
    for (Write write : writes) {
      Entity entity = write.after;
      if (entity == null) {
        continue;
      }
      Set<String> known =
          seen.computeIfAbsent(write.key.kind(), kind -> ConcurrentHashMap.newKeySet());
      for (int i = 0; i < entity.names().size(); i++) {
        String name = entity.names().get(i);
        Object value = entity.valueAt(i);
        if (!known.contains(name)
            && value != null
            && !(value instanceof Blob)
            && !name.startsWith("__")) {
          request(Index.of(write.key.kind(), name));
          known.add(name);
        }
      }
    }
  }
}
