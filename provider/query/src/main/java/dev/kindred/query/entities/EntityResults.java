package dev.kindred.query.entities;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.PropertyNames;
import dev.kindred.datastore.query.Cursor;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.datastore.query.QueryResults;
import dev.kindred.query.exec.Results;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Row;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The rows of a native query as entities. */
final class EntityResults implements QueryResults {
  private final Query query;
  private final QueryTranslation tree;
  private final Results rows;
  private final List<@Nullable Object> start;
  private final @Nullable PropertyNames projection;
  private @Nullable Row ahead;
  private @Nullable Row last;

  EntityResults(Query query, QueryTranslation tree, Results rows, List<@Nullable Object> start) {
    this.query = query;
    this.tree = tree;
    this.rows = rows;
    this.start = start;
    this.projection = query.projection() == null ? null : PropertyNames.of(query.projection());
  }

  @Override
  public boolean hasNext() {
    if (ahead == null) {
      ahead = rows.next();
    }
    return ahead != null;
  }

  @Override
  public Entity next() {
    Row row = hasNext() ? ahead : null;
    if (row == null) {
      throw new NoSuchElementException("The query has no more results");
    }
    last = row;
    ahead = null;
    Entity entity = requireNonNull(row.entity(tree.variable));
    if (projection == null) {
      return entity;
    }
    return Entity.of(entity.key(), projection, Expression.evaluateAll(tree.select.columns(), row));
  }

  @Override
  public Cursor cursor() {
    return Cursor.at(query, last == null ? start : rows.position(last));
  }

  @Override
  public QueryPlan plan() {
    return rows.plan();
  }

  @Override
  public void close() {
    ahead = null;
    rows.close();
  }
}
