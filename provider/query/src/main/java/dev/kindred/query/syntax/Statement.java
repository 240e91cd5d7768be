package dev.kindred.query.syntax;

import dev.kindred.query.tree.SetOperator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as it was written. */
public sealed interface Statement {
  /** A statement with results. */
  sealed interface Query extends Statement {
    /** Returns the order and the range of the results. */
    Page page();

    /** Returns this query with another order and range. */
    Query paged(Page page);
  }

  /** A query over a FROM clause. With no items, it selects the first source. */
  record Select(
      boolean distinct,
      List<Item> items,
      List<Source> from,
      @Nullable Syntax where,
      List<Syntax> groupBy,
      @Nullable Syntax having,
      Page page)
      implements Query {
    /** Makes a query without grouping, order or range. */
    public Select(List<Item> items, List<Source> from, @Nullable Syntax where) {
      this(false, items, from, where, List.of(), null, Page.ALL);
    }

    @Override
    public Select paged(Page other) {
      return new Select(distinct, items, from, where, groupBy, having, other);
    }
  }

  /** The results of two queries, combined. Repeats are kept if {@code all} is set. */
  record Compound(SetOperator operator, boolean all, Query left, Query right, Page page)
      implements Query {
    @Override
    public Compound paged(Page other) {
      return new Compound(operator, all, left, right, other);
    }
  }

  /** A bulk update, which raises versions only if it is {@code versioned}. */
  record Update(
      Source target, boolean versioned, List<Assignment> assignments, @Nullable Syntax where)
      implements Statement {}

  /** A bulk delete. */
  record Delete(Source target, @Nullable Syntax where) implements Statement {}

  /** A field and its new value. */
  record Assignment(Syntax field, Syntax value) {}

  /** A result, or an argument of a constructor. */
  record Item(Syntax value, @Nullable String alias) {}

  /**
   * A part of a FROM clause. A join belongs to the last root before it.
   *
   * @param source an entity class or a path, either of which may be treated
   */
  record Source(
      Join join, boolean fetch, Syntax source, @Nullable String alias, @Nullable Syntax on) {
    /** Makes a root. */
    public Source(Syntax source, @Nullable String alias) {
      this(Join.ROOT, false, source, alias, null);
    }
  }

  /** How a {@link Source} is joined to those before it. */
  enum Join {
    ROOT,
    INNER,
    LEFT,
    RIGHT,
    FULL
  }

  /** A sort key. Unless {@code nullsFirst} is given, null is the least value. */
  record Order(Syntax value, boolean descending, @Nullable Boolean nullsFirst) {}

  /** The order of results, and how many to skip and to return. */
  record Page(List<Order> orderBy, @Nullable Syntax offset, @Nullable Syntax limit) {
    /** All results, in any order. */
    public static final Page ALL = new Page(List.of(), null, null);
  }
}
