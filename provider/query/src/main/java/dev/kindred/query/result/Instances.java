package dev.kindred.query.result;

import dev.kindred.datastore.Entity;
import dev.kindred.query.model.EmbeddedType;
import dev.kindred.query.model.EntityType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the objects that only a manager can. */
public interface Instances {
  /** Returns the managed objects of some entities, and loads the relations along some paths. */
  List<Object> entities(EntityType type, List<Entity> entities, List<List<String>> fetches);

  /** Returns the embedded object that some properties describe, or null. */
  @Nullable Object embedded(EmbeddedType type, Entity properties);

  /** Returns JDO's object id of a managed object. */
  @Nullable Object objectId(Object instance);
}
