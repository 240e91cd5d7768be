package dev.kindred.datastore.store;

import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.DuplicateKeyException;
import dev.kindred.datastore.Index;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the store knows about kinds, relations and indexes. It spans all namespaces. */
public interface Catalog {
  /**
   * Replaces a kind's schema, and returns once its indexes are built and its constraints hold. This
   * is cheap when nothing changed. A property that becomes a counter, or stops being one, keeps its
   * values. An index is dropped only when one of its properties becomes unindexed.
   *
   * @throws DuplicateKeyException if locators are turned on and two entities share an id
   * @throws ConstraintViolationException if stored entities break a new unique constraint or
   *     enforced reference
   */
  void declare(KindSchema schema);

  /** Like {@link #declare}, but stored values are exempt from the new references. */
  void declareTrustingStoredReferences(KindSchema schema);

  /** Returns a kind's schema, which is empty if none was declared. */
  KindSchema schema(String kind);

  /** Records a relation unless one has its name, and returns the recorded one. */
  Relation record(Relation relation);

  /** Returns the recorded relation with this name, or null. */
  @Nullable Relation relation(String name);

  /** Returns the indexes of a kind that are built. */
  List<Index> indexes(String kind);

  /**
   * Says that a query would use an index, which starts a background build. On an empty kind the
   * index is ready at once.
   *
   * @return whether the index is ready or on its way; false under {@code kindred.indexes=declared},
   *     for an unindexed property, or if lists would give one entity too many rows
   */
  boolean request(Index index);

  /**
   * Returns a number that changes whenever a schema or the set of ready indexes does. Cheap to
   * poll.
   */
  long epoch();
}
