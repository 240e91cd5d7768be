package dev.kindred.query.model;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The entity classes that queries can name. */
public interface Model {
  /** Returns the entity class with an entity name or a qualified class name, or null. */
  @Nullable EntityType entity(String name);

  /** Returns the entity names. */
  Collection<String> entityNames();
}
