package dev.kindred.plugin.query;

import dev.kindred.datastore.store.Catalog;
import dev.kindred.plugin.context.MappedStore;
import dev.kindred.query.model.Model;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives the model of a factory's classes, and a new one when they or the catalog have changed. */
public final class MappedModels implements Supplier<Model> {
  private record Current(long version, long epoch, MappedModel model) {}

  private final MappedStore shared;
  private volatile @Nullable Current current;

  /** Describes the classes of a factory. */
  public MappedModels(MappedStore shared) {
    this.shared = shared;
  }

  /** Returns the catalog that queries plan with. */
  public Catalog catalog() {
    return shared.store().catalog();
  }

  @Override
  public Model get() {
    shared.mappings().findStoredSubclasses();
    long version = shared.mappings().version();
    long epoch = catalog().epoch();
    Current known = current;
    if (known == null || known.version != version || known.epoch != epoch) {
      known = new Current(version, epoch, new MappedModel(shared));
      current = known;
    }
    return known.model;
  }
}
