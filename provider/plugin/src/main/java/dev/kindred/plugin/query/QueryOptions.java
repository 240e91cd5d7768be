package dev.kindred.plugin.query;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.query.Cursor;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.BoundQuery;
import dev.kindred.query.bind.MappedQuery;
import java.util.Arrays;
import java.util.List;
import org.datanucleus.enhancement.Persistable;
import org.jspecify.annotations.Nullable;

/** What JPA's hints and JDO's extensions say about the runs of a query. */
public final class QueryOptions {
  /** Keeps the entities at or below a {@link Key} or an object. */
  public static final String ANCESTOR = "kindred.ancestor";

  /** Resumes at a {@link Cursor} or its text, or with an empty text starts a resumable run. */
  public static final String CURSOR = "kindred.cursor";

  @Nullable Object ancestor;
  @Nullable Cursor cursor;
  boolean resumable;

  /** Starts without options. */
  public QueryOptions() {}

  /**
   * Takes an option, unless it belongs to another provider. Null removes it.
   *
   * @throws IllegalArgumentException if its name or value is wrong
   */
  public void set(String name, @Nullable Object value) {
    if (name.equalsIgnoreCase(ANCESTOR)) {
      if (value != null
          && !(value instanceof Key || value instanceof String || value instanceof Persistable)) {
        throw new IllegalArgumentException(
            ANCESTOR
                + " must be a Key, its text or a persistent object, not a "
                + value.getClass().getName());
      }
      ancestor = value instanceof String text ? Key.parse(text) : value;
    } else if (name.equalsIgnoreCase(CURSOR)) {
      cursor =
          value == null || value.equals("")
              ? null
              : value instanceof Cursor given ? given : Cursor.parse(value.toString());
      resumable = value != null;
    } else if (name.regionMatches(true, 0, "kindred.", 0, "kindred.".length())) {
      throw InvalidQueryException.unknown("query hint", name, List.of(ANCESTOR, CURSOR));
    }
  }

  /** Returns a query in the form that these options need. */
  public BoundQuery bind(MappedQuery query) {
    return query.bound(ancestor != null);
  }

  /** Returns the values of a run, which end with the ancestor's key if there is one. */
  @Nullable Object[] withAncestor(@Nullable Object[] values, UnitOfWork work) {
    if (ancestor == null) {
      return values;
    }
    Key key =
        ancestor instanceof Key given
            ? given
            : work.referenceOf(work.mappingOf(ancestor.getClass()), ancestor);
    // An object's id leaves out its parents, where a key that has some is meant as it stands.
    Entity stored = key == null || key.parent() != null ? null : work.session().locate(key);
    @Nullable Object[] all = Arrays.copyOf(values, values.length + 1);
    all[values.length] = stored != null ? stored.key() : key;
    return all;
  }
}
