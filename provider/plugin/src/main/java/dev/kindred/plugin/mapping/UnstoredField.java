package dev.kindred.plugin.mapping;

import dev.kindred.datastore.Entity;
import org.jspecify.annotations.Nullable;

/**
 * A field that enhanced code intercepts but that is not persistent, such as JDO's transactional
 * ones.
 */
public final class UnstoredField extends FieldMapping {
  UnstoredField(Site site) {
    super(site);
  }

  @Override
  public @Nullable Object read(Entity entity, int row, References references) {
    return null;
  }

  @Override
  public boolean mutable() {
    return false;
  }
}
