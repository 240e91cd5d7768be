package dev.kindred.query.plan;

import dev.kindred.datastore.Index;
import dev.kindred.datastore.store.Catalog;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.query.exec.Filter;
import dev.kindred.query.exec.KeyLookup;
import dev.kindred.query.exec.Points;
import dev.kindred.query.exec.RowOrder;
import dev.kindred.query.exec.Step;
import dev.kindred.query.exec.Union;
import dev.kindred.query.tree.Bound;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.ValueSet;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the best way to the entities that meet a condition, and requests the indexes it lacks. */
final class AccessPlanner {
  private final Catalog catalog;
  private final Set<Index> building = new LinkedHashSet<>();

  AccessPlanner(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Returns the indexes that were requested and are not ready. */
  List<Index> building() {
    return List.copyOf(building);
  }

  Access plan(Condition condition, Demand demand) {
    Restrictions all = new Restrictions(condition, demand.variable());
    if (condition.equals(Condition.NEVER)) {
      Bound none = new Bound(Operator.IN, new Expression.Literal(new ValueSet(List.of())));
      Step nothing = new KeyLookup(demand.variable(), new Points(none, false, null));
      return new Access(nothing, demand.order().size(), true);
    } else if (all.keys != null) {
      return lookUp(all.keys, all, demand);
    }
    if (all.hasEquality()) {
      return scan(
              new Restrictions(ImpliedRanges.addedTo(condition), demand.variable()), demand, true)
          .toAccess();
    }
    Condition or = indexableOr(all, demand.variable());
    Access union = or == null ? null : union(or, all, demand);
    return union != null ? union : scan(all, demand, or == null).toAccess();
  }

  private static Access lookUp(Restriction keys, Restrictions all, Demand demand) {
    Step lookup = new KeyLookup(demand.variable(), Objects.requireNonNull(keys.points()));
    int presorted = keys.isMany() ? 0 : demand.order().size();
    return new Access(Filter.over(lookup, without(keys.condition(), all)), presorted, true);
  }

  private static List<Condition> without(Condition answered, Restrictions all) {
    return all.conditions.stream().filter(condition -> condition != answered).toList();
  }

  /** Returns an OR whose every branch could be read from a key or an index, or null. */
  private @Nullable Condition indexableOr(Restrictions all, Variable variable) {
    for (Condition condition : all.conditions) {
      if (condition instanceof Condition.Or or
          && or.parts().stream().allMatch(branch -> isIndexable(branch, variable))) {
        return or;
      }
    }
    return null;
  }

  private boolean isIndexable(Condition branch, Variable variable) {
    String kind = variable.kind();
    for (Condition condition : branch.conjuncts()) {
      Restriction restriction = Restriction.of(condition, variable);
      if (restriction != null
          && (restriction.property() == null
              || kind != null
                  && !catalog.schema(kind).unindexed().contains(restriction.property()))) {
        return true;
      }
    }
    return indexableOr(new Restrictions(branch, variable), variable) != null;
  }

  /** Returns null if a branch would scan the kind, which is then better scanned just once. */
  private @Nullable Access union(Condition or, Restrictions all, Demand demand) {
    List<Condition> others = without(or, all);
    Demand ofBranches = demand.alsoUsing(others);
    List<Access> branches = or.disjuncts().stream().map(each -> plan(each, ofBranches)).toList();
    if (!branches.stream().allMatch(Access::narrowed)) {
      return null;
    }
    boolean inOrder = branches.stream().allMatch(each -> each.presorted() == demand.order().size());
    RowOrder kept = inOrder ? demand.order() : RowOrder.ANY;
    Step union =
        new Union(branches.stream().map(Access::step).toList(), demand.variable(), kept, true);
    return new Access(Filter.over(union, others), kept.size(), true);
  }

  private Candidate scan(Restrictions all, Demand demand, boolean mayRequest) {
    String kind = demand.variable().kind();
    if (kind == null) {
      return Candidate.inKeyOrder(all, demand);
    }
    KindSchema schema = catalog.schema(kind);
    Candidate best = best(catalog.indexes(kind), all, demand, schema);
    List<Index> wanted = mayRequest ? WantedIndexes.of(all, demand, schema) : List.of();
    if (isUnique(best, schema) || best(wanted, all, demand, schema).reach() <= best.reach()) {
      return best;
    }
    if (!request(wanted)) {
      request(singlesOf(wanted, all));
    }
    List<Index> ready = catalog.indexes(kind);
    building.removeAll(ready);
    return best(ready, all, demand, schema);
  }

  /** Tells whether all of some indexes are ready or on their way. */
  private boolean request(List<Index> indexes) {
    List<Index> granted = indexes.stream().filter(catalog::request).toList();
    building.addAll(granted);
    return granted.size() == indexes.size();
  }

  /** The next best to a composite that is refused, as one over several long lists is. */
  private static List<Index> singlesOf(List<Index> refused, Restrictions all) {
    List<Index> singles = new ArrayList<>();
    for (Index index : refused) {
      for (Index.Column column : index.columns()) {
        if (index.columns().size() > 1 && all.equality(column.property(), true) != null) {
          singles.add(Index.of(index.kind(), column.property()));
        }
      }
    }
    return singles;
  }

  private static Candidate best(
      List<Index> indexes, Restrictions all, Demand demand, KindSchema schema) {
    List<@Nullable Candidate> candidates = new ArrayList<>();
    indexes.forEach(index -> candidates.add(Candidate.over(index, all, demand)));
    candidates.add(Candidate.merging(indexes, all, demand));
    Comparator<Candidate> merit =
        Comparator.<Candidate, Boolean>comparing(candidate -> isUnique(candidate, schema))
            .thenComparing(Candidate.BY_MERIT);
    Candidate best = Candidate.inKeyOrder(all, demand);
    for (Candidate candidate : candidates) {
      if (candidate != null && merit.compare(candidate, best) > 0) {
        best = candidate;
      }
    }
    return best;
  }

  private static boolean isUnique(Candidate candidate, KindSchema schema) {
    return schema.unique().stream().anyMatch(candidate::fixes);
  }
}
