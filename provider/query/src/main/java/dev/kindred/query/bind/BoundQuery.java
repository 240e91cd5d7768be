package dev.kindred.query.bind;

import dev.kindred.datastore.query.Cursor;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.datastore.store.Catalog;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.exec.Place;
import dev.kindred.query.exec.Request;
import dev.kindred.query.exec.Results;
import dev.kindred.query.exec.Window;
import dev.kindred.query.model.Model;
import dev.kindred.query.plan.Arrangement;
import dev.kindred.query.plan.PreparedSelect;
import dev.kindred.query.result.Output;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Select;
import dev.kindred.query.tree.Source;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A statement that is bound to one model, and can run with any values. Safe for many threads. */
public final class BoundQuery {
  final Model model;
  private final PreparedSelect prepared;
  private final Select select;
  private final List<Output> outputs = new ArrayList<>();
  private final List<@Nullable String> aliases;
  private final @Nullable Change change;
  private final List<Output.Instance> entityOutputs;
  private final boolean entitiesOnce;
  private final List<QueryParameter> parameters;
  private final Map<String, QueryParameter> byLabel;
  private final List<Input> inputs;
  private final Object[] sampleArguments;
  private final @Nullable Function<@Nullable Object[], Place> start;
  private final @Nullable Function<@Nullable Object[], Place> end;

  private final Set<String> kinds;

  BoundQuery(Statement statement, Binding binding, Catalog catalog, boolean underAncestor) {
    Scope scope = new Scope(binding, null);
    if (statement instanceof Statement.Query query) {
      BoundSelect bound = new SelectBinder(scope).bind(query);
      List<Expression> columns = new ArrayList<>();
      bound.results().forEach(result -> outputs.add(new Outputs(scope).output(result, columns)));
      restrictToAncestor(scope, underAncestor);
      this.select = bound.withColumns(columns);
      this.aliases = bound.aliases();
      this.change = null;
    } else {
      ChangeBinder binder =
          statement instanceof Statement.Update update
              ? new ChangeBinder(scope, update.target(), update.where())
              : new ChangeBinder(
                  scope,
                  ((Statement.Delete) statement).target(),
                  ((Statement.Delete) statement).where());
      this.change =
          statement instanceof Statement.Update update ? binder.update(update) : binder.delete();
      restrictToAncestor(scope, underAncestor);
      this.select = binder.select();
      this.aliases = List.of();
    }
    this.model = binding.model;
    this.kinds = Set.copyOf(binding.kinds);
    this.entityOutputs = outputs.stream().flatMap(Output::instances).toList();
    this.entitiesOnce = binding.logic != Logic.JAVA;
    this.prepared = new PreparedSelect(select, binding.variables(), catalog);
    this.parameters = List.copyOf(binding.arguments.parameters.values());
    this.byLabel = binding.arguments.parameters;
    this.inputs = List.copyOf(binding.arguments.inputs);
    this.sampleArguments = binding.arguments.samples.toArray();
    this.start = binding.arguments.start;
    this.end = binding.arguments.end;
  }

  /** Returns the kinds that the statement reads. */
  public Set<String> kinds() {
    return kinds;
  }

  private static void restrictToAncestor(Scope scope, boolean wanted) {
    if (!wanted) {
      return;
    } else if (scope.sources.isEmpty()
        || !(scope.sources.get(0) instanceof Source.Entities first)) {
      throw new InvalidQueryException(
          "An ancestor needs a first class in FROM, which a set operation or a right join lacks; compare the owner in WHERE");
    } else {
      scope.conditions.add(
          new Condition.Comparison(
              new Expression.KeyOf(first.variable()),
              Operator.UNDER,
              scope.binding.arguments.afterParameters("the ancestor"),
              Logic.THREE_VALUED));
    }
  }

  /** Returns the parameters, which have the same order under every model. */
  public List<QueryParameter> parameters() {
    return parameters;
  }

  /** Returns the parameter with a label, or null. */
  public @Nullable QueryParameter parameter(String label) {
    return byLabel.get(label);
  }

  /** Returns how each selected item is made from the columns. */
  public List<Output> outputs() {
    return Collections.unmodifiableList(outputs);
  }

  /** Returns the outputs that are entities, at any depth. */
  public List<Output.Instance> entityOutputs() {
    return entityOutputs;
  }

  /** Returns a number that tells the cursors of this query from those of others. */
  public long fingerprint() {
    return UUID.nameUUIDFromBytes(
            (select.from().declared() + " " + select.from().where() + " " + select.orderBy())
                .getBytes(StandardCharsets.UTF_8))
        .getLeastSignificantBits();
  }

  /** Returns the cursor that the statement's own OFFSET is given, or null. */
  public @Nullable Cursor start(@Nullable Object[] values) {
    return start == null ? null : start.apply(values).cursor();
  }

  /** Returns the cursor that the statement's own LIMIT is given, or null. */
  public @Nullable Cursor end(@Nullable Object[] values) {
    return end == null ? null : end.apply(values).cursor();
  }

  /** Returns the alias of each selected item, or null for it. */
  public List<@Nullable String> aliases() {
    return aliases;
  }

  /** Returns what a bulk statement does, or null for a query. */
  public @Nullable Change change() {
    return change;
  }

  /**
   * Tells whether an entity that is the only result can be in several rows, and should count once.
   */
  public boolean mayRepeatResults() {
    return entitiesOnce && !select.distinct() && select.from().onlyKind() == null && !isCompound();
  }

  /** Tells whether the query aggregates all its rows into one result. */
  public boolean isAggregate() {
    return select.grouping() != null && select.grouping().keys().isEmpty();
  }

  /** Tells whether a result may stand for several rows. */
  public boolean mergesRows() {
    return select.grouping() != null || select.distinct() || isCompound();
  }

  /** Tells whether the query combines two others. Its rows have no keys for a cursor to hold. */
  public boolean isCompound() {
    return select.from().isCombined();
  }

  /**
   * Starts a run.
   *
   * @param request whose window is taken within the query's own range
   * @param values the Java value of each parameter, and then the ancestor's key if there is one
   * @param arrangement what is needed of the order if the results are not limited
   */
  public Results run(Request request, @Nullable Object[] values, Arrangement arrangement) {
    @Nullable Object[] arguments = arguments(values);
    return prepared
        .plan(arguments, arrangement(request.window(), arrangement))
        .run(request, arguments);
  }

  /**
   * Plans a run without starting it.
   *
   * @param values as for a run, or null to assume typical ones
   */
  public QueryPlan explain(
      @Nullable Object @Nullable [] values, Window page, Arrangement arrangement) {
    return prepared
        .plan(values == null ? sampleArguments : arguments(values), arrangement(page, arrangement))
        .describe(page);
  }

  /** Returns the stored values of a row's columns. */
  public @Nullable Object[] columns(Row row) {
    return Expression.evaluateAll(select.columns(), row);
  }

  private Arrangement arrangement(Window page, Arrangement wanted) {
    return wanted != Arrangement.TOTAL && (page.isLimited() || select.isLimited())
        ? Arrangement.PAGE
        : wanted;
  }

  private @Nullable Object[] arguments(@Nullable Object[] values) {
    @Nullable Object[] arguments = new Object[inputs.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = inputs.get(i).compute(values);
    }
    return arguments;
  }
}
