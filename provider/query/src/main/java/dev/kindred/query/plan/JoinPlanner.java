package dev.kindred.query.plan;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.store.Catalog;
import dev.kindred.query.exec.Combine;
import dev.kindred.query.exec.Distinct;
import dev.kindred.query.exec.Filter;
import dev.kindred.query.exec.Join;
import dev.kindred.query.exec.PreservingJoin;
import dev.kindred.query.exec.Start;
import dev.kindred.query.exec.Step;
import dev.kindred.query.exec.Unnest;
import dev.kindred.query.plan.JoinOrder.Stage;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.From;
import dev.kindred.query.tree.Node;
import dev.kindred.query.tree.Source;
import dev.kindred.query.tree.Subquery;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses where the joins of a FROM clause start, and turns them into steps. */
final class JoinPlanner {
  private static final int MOST_STARTS_TRIED = 6;
  private static final int MOST_RIVALS = 2;

  /**
   * One way to read a FROM clause.
   *
   * @param flattened whether it joins the sources of an EXISTS, and so may repeat rows
   */
  private record Route(JoinOrder order, double cost, boolean flattened) {
    Stage first() {
      return order.stages.get(0);
    }
  }

  private final SelectPlanner selects;
  private final AccessPlanner access;
  private final Estimates estimates;

  JoinPlanner(SelectPlanner selects, AccessPlanner access, Catalog catalog) {
    this.selects = selects;
    this.access = access;
    this.estimates = new Estimates(catalog);
  }

  /** Returns the likeliest plan, and for the outermost query any others that may be quicker. */
  List<Access> plan(From written, Wish wish) {
    From from = Simplifier.simplify(written, wish);
    if (from.sources().isEmpty()) {
      return List.of(new Access(filtered(new Start(), from.where().conjuncts()), 0, true));
    }
    List<Route> routes = new ArrayList<>(routes(from, from.sources(), false));
    if (wish.role() != Wish.Role.REPEATED) {
      from.where().conjuncts().stream()
          .filter(JoinPlanner::canFlatten)
          .limit(MOST_STARTS_TRIED)
          .forEach(exists -> routes.addAll(flattened(from, (Condition.Exists) exists, wish)));
    }
    routes.sort(Comparator.comparingDouble(Route::cost));
    return (wish.role().isOutermost() ? contenders(routes, wish) : routes.subList(0, 1))
        .stream().map(route -> build(route, from, wish)).toList();
  }

  private List<Route> routes(From from, List<Source> starts, boolean flattened) {
    return new JoinOrder(from, estimates)
        .options().stream()
            .filter(
                stage ->
                    starts.contains(stage.source()) && (!flattened || stage.read() < Estimates.ALL))
            .sorted(
                Comparator.<Stage, Boolean>comparing(
                        stage -> stage.source() instanceof Source.Optional)
                    .thenComparingDouble(Stage::read))
            .limit(MOST_STARTS_TRIED)
            .map(stage -> new JoinOrder(from, estimates).startingWith(stage))
            .map(order -> new Route(order, order.cost(), flattened))
            .toList();
  }

  private static boolean canFlatten(Condition condition) {
    return condition instanceof Condition.Exists exists
        && exists.subquery().isCorrelated()
        && Simplifier.isPlain(exists.subquery().select());
  }

  /** Returns the routes that start from a selective source of a subquery. */
  private List<Route> flattened(From from, Condition.Exists exists, Wish wish) {
    From inner =
        Simplifier.simplify(
            exists.subquery().select().from(),
            new Wish(ResultOrder.NONE, List.of(), false, wish.role()));
    List<Condition> conditions = new ArrayList<>(from.where().conjuncts());
    conditions.set(conditions.indexOf(exists), inner.where());
    List<Source> sources =
        Stream.concat(from.sources().stream(), inner.sources().stream()).toList();
    return routes(new From(sources, Condition.all(conditions)), inner.sources(), true);
  }

  /** A start from one entity needs no rival, and others would ask for indexes in vain. */
  private static List<Route> contenders(List<Route> routes, Wish wish) {
    Route best = routes.get(0);
    Set<Route> contenders = new LinkedHashSet<>();
    if (best.first().read() > 1) {
      Route ordered =
          routes.stream().filter(route -> givesOrder(route, wish)).findFirst().orElse(null);
      contenders.add(ordered != null && best.first().read() > Estimates.ALL / 10 ? ordered : best);
      routes.stream()
          .filter(
              route ->
                  route == ordered
                      || route.first().read() < Estimates.ALL
                          && route.first().source() instanceof Source.Entities)
          .forEach(contenders::add);
    }
    return contenders.isEmpty()
        ? List.of(best)
        : contenders.stream().limit(1 + MOST_RIVALS).toList();
  }

  /** Tells whether a route can stop when a page is full. */
  private static boolean givesOrder(Route route, Wish wish) {
    return wish.role() == Wish.Role.PAGE
        && !route.flattened
        && route.first().source() instanceof Source.Entities first
        && (wish.order().order().size() == 0
            || Demand.leading(first.variable(), wish, List.of()).sharedOrderings() > 0);
  }

  private Access build(Route route, From from, Wish wish) {
    List<Expression> identity =
        route.flattened && wish.repeatsCount()
            ? from.declared().stream()
                .<Expression>map(
                    variable ->
                        variable.kind() == null
                            ? new Expression.Whole(variable)
                            : new Expression.KeyOf(variable))
                .toList()
            : List.of();
    List<Stage> stages = route.order.stages;
    Step step = null;
    int presorted = 0;
    for (int i = 0; i < stages.size(); i++) {
      Stage stage = stages.get(i);
      List<Condition> tests = new ArrayList<>(stage.conditions());
      List<Condition> semiJoins =
          tests.stream().filter(test -> correlatedExists(test) != null).toList();
      tests.removeAll(semiJoins);
      List<Node> later = new ArrayList<>(wish.uses());
      later.addAll(identity);
      later.addAll(semiJoins);
      for (Stage next : stages.subList(i + 1, stages.size())) {
        later.add(next.source());
        later.addAll(next.conditions());
      }
      selects.planSubqueriesOf(tests);
      boolean repeated = step != null || wish.role() == Wish.Role.REPEATED;
      if (stage.source() instanceof Source.Optional optional) {
        later.addAll(tests);
        Step right = only(optional.from(), later, wish.repeatsCount(), true);
        step =
            Filter.over(new Join(Join.Type.LEFT, step == null ? new Start() : step, right), tests);
      } else if (step == null && stage.source() instanceof Source.Entities first) {
        Demand demand = Demand.leading(first.variable(), wish, later);
        tests.addAll(stage.hints());
        if (repeated && demand.sharedOrderings() == 0) {
          step = new EntityAccess(access).joined(tests, demand);
        } else {
          Access found = access.plan(Condition.all(tests), demand);
          step = found.step();
          presorted = Math.min(found.presorted(), demand.sharedOrderings());
        }
      } else {
        Step right = read(stage, tests, later, repeated);
        boolean justTested =
            (route.flattened || !wish.repeatsCount())
                && !Simplifier.declaresAny(stage.source(), Node.variablesOf(later));
        step =
            step == null
                ? right
                : new Join(justTested ? Join.Type.SEMI : Join.Type.INNER, step, right);
      }
      step = filtered(step, semiJoins);
    }
    return new Access(
        identity.isEmpty()
            ? requireNonNull(step)
            : new Distinct(requireNonNull(step), identity, false),
        presorted,
        true);
  }

  private Step read(Stage stage, List<Condition> tests, List<Node> later, boolean repeated) {
    Source source = stage.source();
    if (source instanceof Source.Entities entities) {
      List<Condition> all = Stream.concat(tests.stream(), stage.hints().stream()).toList();
      return new EntityAccess(access).joined(all, Demand.unordered(entities.variable(), later));
    } else if (source instanceof Source.Elements elements) {
      return Filter.over(new Unnest(elements), tests);
    } else if (source instanceof Source.Combined combined) {
      return Filter.over(
          new Combine(
              selects.nested(combined.left(), true, repeated),
              selects.nested(combined.right(), true, repeated),
              combined),
          tests);
    }
    Source.Preserving join = (Source.Preserving) source;
    List<Node> uses = new ArrayList<>(later);
    uses.addAll(tests);
    Step matches = only(join.matches(), uses, true, true);
    Step right = only(join.right(), uses, true, false);
    uses.add(join.matches());
    Step joined =
        new Join(
            join.full() ? Join.Type.LEFT : Join.Type.INNER,
            only(join.left(), uses, true, repeated),
            matches);
    return Filter.over(
        new PreservingJoin(joined, right, requireNonNull(join.right().onlyKind())), tests);
  }

  private Step only(From from, List<Node> uses, boolean repeatsCount, boolean repeated) {
    return plan(
            from,
            new Wish(
                ResultOrder.NONE,
                List.copyOf(uses),
                repeatsCount,
                repeated ? Wish.Role.REPEATED : Wish.Role.ONCE))
        .get(0)
        .step();
  }

  /** Applies conditions, of which EXISTS and its negation become joins that stop at one match. */
  private Step filtered(Step input, List<Condition> conditions) {
    Step step = input;
    for (Condition condition : conditions) {
      Subquery subquery = correlatedExists(condition);
      if (subquery == null) {
        selects.planSubqueriesOf(List.of(condition));
        step = Filter.over(step, List.of(condition));
      } else {
        step =
            new Join(
                condition instanceof Condition.Not ? Join.Type.ANTI : Join.Type.SEMI,
                step,
                selects.plan(subquery));
      }
    }
    return step;
  }

  private static @Nullable Subquery correlatedExists(Condition condition) {
    Condition tested = condition instanceof Condition.Not not ? not.part() : condition;
    return tested instanceof Condition.Exists exists && exists.subquery().isCorrelated()
        ? exists.subquery()
        : null;
  }
}
