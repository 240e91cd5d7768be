package dev.kindred.query.bind;

import dev.kindred.datastore.store.Catalog;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Ordering;
import dev.kindred.query.tree.Select;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the clauses of a query whose conditions a {@link Binder} makes. */
public final class SelectBuilder {
  private final Variable from;
  private final Arguments arguments;
  private final List<Condition> conditions = new ArrayList<>();
  private final List<Ordering> orderBy = new ArrayList<>();
  private final List<Expression> columns = new ArrayList<>();
  private boolean distinct;
  private boolean count;
  private Input offset = values -> 0L;
  private Input limit = values -> Long.MAX_VALUE;

  SelectBuilder(Variable from, Arguments arguments) {
    this.from = from;
    this.arguments = arguments;
  }

  /** Adds a condition. */
  public void where(Condition condition) {
    conditions.add(condition);
  }

  /** Adds a column: the queried entity or one of its values. */
  public void column(Term term) {
    refuseCountBesideOthers(count);
    Term.Path path = path(term, "selecting");
    if (path instanceof Term.Instance instance && instance.key() instanceof Expression.KeyOf) {
      columns.add(new Expression.Whole(from, instance.type().objects()));
    } else if (path instanceof Term.Instance || path instanceof Term.Elements) {
      throw InvalidQueryException.unsupported(
          "joins, which selecting " + path.text() + " needs,",
          "select the entity that holds it, or an id");
    } else {
      columns.add(Paths.value(path));
    }
  }

  /** Makes the result the number of a term's values that are not null. */
  public void count(Term term, boolean distinctValues) {
    refuseCountBesideOthers(!columns.isEmpty());
    Term.Path path = path(term, "counting");
    columns.add(Paths.value(path));
    if (!identifiesRow(columns.get(0))) {
      conditions.add(new Condition.Not(Paths.isNull(path)));
    }
    count = true;
    distinct = distinctValues;
  }

  private static void refuseCountBesideOthers(boolean mixed) {
    if (mixed) {
      throw InvalidQueryException.unsupported(
          "a count beside other results", "run one query for each count");
    }
  }

  /** Drops repeated results. Call this after the columns are added. */
  public void distinct() {
    distinct |= !count;
  }

  /**
   * Adds a sort key.
   *
   * @param nullsFirst where nulls go, or null for first when ascending and last when descending
   */
  public void orderBy(Term term, boolean descending, @Nullable Boolean nullsFirst) {
    Expression value = Paths.value(path(term, "sorting by"));
    boolean nullsHigh = nullsFirst != null && nullsFirst == descending && !identifiesRow(value);
    orderBy.add(new Ordering(value, descending, nullsHigh));
  }

  /** Skips a number of results. */
  public void offset(Term rows) {
    offset = arguments.rowCount(rows);
  }

  /** Returns at most a number of results. */
  public void limit(Term rows) {
    limit = arguments.rowCount(rows);
  }

  private static Term.Path path(Term term, String use) {
    if (term instanceof Term.Path path) {
      return path;
    }
    throw term instanceof Term.Name name
        ? name.unknown()
        : InvalidQueryException.unsupported(use + " anything but a field", "name a field");
  }

  private static boolean identifiesRow(Expression column) {
    Expression source = column instanceof Expression.IdOf id ? id.key() : column;
    return source instanceof Expression.Whole || source instanceof Expression.KeyOf;
  }

  /** Returns the query, which plans with a catalog. */
  public MappedQuery build(Catalog catalog) {
    boolean repeats = distinct && columns.stream().noneMatch(SelectBuilder::identifiesRow);
    Select select = new Select(from, Condition.all(conditions), orderBy, columns, repeats, count);
    return new MappedQuery(select, catalog, arguments, offset, limit);
  }
}
