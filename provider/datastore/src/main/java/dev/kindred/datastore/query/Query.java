package dev.kindred.datastore.query;

import dev.kindred.Key;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable query. Each method returns a changed copy.
 *
 * <p>Results have one order, whichever indexes exist: the given orders, or without any the first
 * property that has a range filter, and then the key, in the direction of the first order.
 *
 * @param kind the kind, or null for entities of every kind
 * @param namespace the namespace, or null for that of the datastore or transaction
 * @param ancestor if not null, only this key and those below it
 * @param filter what entities must match
 * @param orders the sort order
 * @param projection the properties to return, none for keys only, or null for whole entities
 * @param offset how many results to skip, after the cursor if there is one
 * @param limit the most results to return
 * @param start if not null, where an earlier run of this query stopped
 * @param distinctOn the properties in which results must differ
 * @param end if not null, the place after the last result
 */
public record Query(
    @Nullable String kind,
    @Nullable String namespace,
    @Nullable Key ancestor,
    Filter filter,
    List<Order> orders,
    @Nullable List<String> projection,
    long offset,
    long limit,
    @Nullable Cursor start,
    List<String> distinctOn,
    @Nullable Cursor end) {

  private static final Filter EVERYTHING = Filter.and();

  /**
   * A property, or the {@link Filter#KEY}, and its direction. A list sorts by its least value, or
   * its greatest when descending, among those that meet the query's range on the property.
   */
  public record Order(String property, boolean descending) {}

  /** Copies the lists and checks the limits. */
  public Query {
    orders = List.copyOf(orders);
    distinctOn = List.copyOf(distinctOn);
    projection = projection == null ? null : List.copyOf(projection);
    if (offset < 0 || limit < 0) {
      throw new IllegalArgumentException("A query's offset and limit must not be negative");
    }
    if (kind != null && kind.isEmpty()) {
      throw new IllegalArgumentException("A query's kind must not be empty; use Query.anyKind()");
    }
    checkDepth(filter, 0);
  }

  private static void checkDepth(Filter filter, int depth) {
    if (depth > Filter.MAX_DEPTH) {
      throw new IllegalArgumentException(
          "Filters nest more than " + Filter.MAX_DEPTH + " deep; use in() or flatten them");
    } else if (filter instanceof Filter.And and) {
      and.parts().forEach(part -> checkDepth(part, depth + 1));
    } else if (filter instanceof Filter.Or or) {
      or.parts().forEach(part -> checkDepth(part, depth + 1));
    }
  }

  /** Returns the query for all entities of a kind. */
  public static Query kind(String kind) {
    return all(Objects.requireNonNull(kind, "kind"));
  }

  /** Returns the query for the entities of every kind. It uses no property index. */
  public static Query anyKind() {
    return all(null);
  }

  private static Query all(@Nullable String kind) {
    return new Query(
        kind, null, null, EVERYTHING, List.of(), null, 0, Long.MAX_VALUE, null, List.of(), null);
  }

  /** Names the namespace, which must be that of the datastore if it is bound to one. */
  public Query inNamespace(String namespace) {
    return new Query(
        kind,
        namespace,
        ancestor,
        filter,
        orders,
        projection,
        offset,
        limit,
        start,
        distinctOn,
        end);
  }

  /** Keeps only the entity with this key and those below it. */
  public Query ancestor(Key ancestor) {
    Objects.requireNonNull(ancestor, "ancestor");
    return new Query(
        kind,
        namespace,
        ancestor,
        filter,
        orders,
        projection,
        offset,
        limit,
        start,
        distinctOn,
        end);
  }

  /** Adds a filter to those that the query has. */
  public Query filter(Filter another) {
    Filter both = Filter.and(filter, another);
    return new Query(
        kind, namespace, ancestor, both, orders, projection, offset, limit, start, distinctOn, end);
  }

  /** Adds an ascending order, with nulls first. */
  public Query orderBy(String property) {
    return then(new Order(property, false));
  }

  /** Adds a descending order, with nulls last. */
  public Query orderByDescending(String property) {
    return then(new Order(property, true));
  }

  private Query then(Order order) {
    List<Order> longer = new ArrayList<>(orders);
    longer.add(order);
    return new Query(
        kind,
        namespace,
        ancestor,
        filter,
        longer,
        projection,
        offset,
        limit,
        start,
        distinctOn,
        end);
  }

  /** Returns entities with their keys and no properties. */
  public Query keysOnly() {
    return project();
  }

  /** Returns entities with only these properties, of which a missing one is null. */
  public Query project(String... properties) {
    List<String> names = List.copyOf(new LinkedHashSet<>(List.of(properties)));
    return new Query(
        kind, namespace, ancestor, filter, orders, names, offset, limit, start, distinctOn, end);
  }

  /** Skips some results. They are still read, so prefer a cursor for deep pages. */
  public Query offset(long offset) {
    return new Query(
        kind,
        namespace,
        ancestor,
        filter,
        orders,
        projection,
        offset,
        limit,
        start,
        distinctOn,
        end);
  }

  /** Returns at most this many results. */
  public Query limit(long limit) {
    return new Query(
        kind,
        namespace,
        ancestor,
        filter,
        orders,
        projection,
        offset,
        limit,
        start,
        distinctOn,
        end);
  }

  /** Resumes where a query with the same kind, ancestor, filter and order stopped. */
  public Query startAt(@Nullable Cursor start) {
    return new Query(
        kind,
        namespace,
        ancestor,
        filter,
        orders,
        projection,
        offset,
        limit,
        start,
        distinctOn,
        end);
  }

  /** Stops where a query with the same kind, ancestor, filter and order stopped. */
  public Query endAt(@Nullable Cursor end) {
    return new Query(
        kind,
        namespace,
        ancestor,
        filter,
        orders,
        projection,
        offset,
        limit,
        start,
        distinctOn,
        end);
  }

  /**
   * Keeps the first result for each combination of some properties' sort values. They must come
   * first among the orders, and are added to them if need be.
   */
  public Query distinctOn(String... properties) {
    List<String> names = List.copyOf(new LinkedHashSet<>(List.of(properties)));
    return new Query(
        kind, namespace, ancestor, filter, orders, projection, offset, limit, start, names, end);
  }
}
