package dev.kindred.plugin.query;

import dev.kindred.datastore.query.Cursor;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.datastore.store.Settings;
import dev.kindred.plugin.context.Locks;
import dev.kindred.plugin.context.TableTwins;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.BoundQuery;
import dev.kindred.query.bind.Change;
import dev.kindred.query.exec.Request;
import dev.kindred.query.exec.Results;
import dev.kindred.query.exec.Window;
import dev.kindred.query.plan.Arrangement;
import dev.kindred.query.result.Output;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One call of a query.
 *
 * @param values the Java value of each parameter
 * @param page the part of the results that is wanted
 * @param timeout how long it may take, or null
 * @param cancelled tells whether it is to stop
 */
public record Invocation(
    BoundQuery query,
    @Nullable Object[] values,
    Window page,
    QueryOptions options,
    @Nullable Duration timeout,
    BooleanSupplier cancelled) {
  /** Returns the plan that a run would have. */
  public QueryPlan explain(UnitOfWork work) {
    return query.explain(
        options.withAncestor(values, work), window(), arrangement(Arrangement.BY_ID));
  }

  /** Tells whether it gives entities whose reads take locks without being asked to. */
  public boolean readsLock(UnitOfWork work) {
    for (Output.Instance column : query.entityOutputs()) {
      if (new Locks(work).readTimeout(((MappedEntity) column.type()).mapping) != null) {
        return true;
      }
    }
    return false;
  }

  Invocation withoutLimit() {
    return new Invocation(
        query, values, Window.of(page.offset(), Long.MAX_VALUE), options, timeout, cancelled);
  }

  Results start(UnitOfWork work, Arrangement wanted) {
    Settings settings = work.shared().store().settings();
    if (options.resumable && (query.isCompound() || query.change() != null)) {
      throw new InvalidQueryException(
          "A set operation or a bulk statement has no cursor; remove " + QueryOptions.CURSOR);
    }
    Change change = query.change();
    if (change == null || change.assignments() != null) {
      new TableTwins(work).requireAlone(query.kinds());
    }
    return query.run(
        new Request(work.session(), settings, settings.namespace(), window(), timeout, cancelled),
        options.withAncestor(values, work),
        arrangement(wanted));
  }

  /** Returns the cursor that the run resumes at, or null. */
  @Nullable Cursor cursor() {
    Cursor own = query.start(values);
    if (own != null && options.cursor != null) {
      throw new InvalidQueryException(
          "The query has a cursor in OFFSET and another in "
              + QueryOptions.CURSOR
              + "; remove one");
    }
    return own != null ? own : options.cursor;
  }

  private Window window() {
    Cursor start = cursor();
    Cursor end = query.end(values);
    return start == null && end == null
        ? page
        : new Window(
            start == null ? List.of() : start.positionIn(query.fingerprint()),
            end == null ? null : end.positionIn(query.fingerprint()),
            page.offset(),
            page.limit());
  }

  private Arrangement arrangement(Arrangement wanted) {
    return options.resumable ? Arrangement.TOTAL : wanted;
  }
}
