package dev.kindred.jdo;

import static java.util.Objects.requireNonNull;

import dev.kindred.plugin.context.Cascades;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.RelationField;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.datanucleus.FetchPlan;
import org.datanucleus.FetchPlanForClass;
import org.jspecify.annotations.Nullable;

/** Loads the objects and fields that a fetch plan reaches from some roots. */
public final class FetchGraph {
  /** An object, and the path by which the plan reached it. */
  private record Visit(
      JdoObject object, @Nullable Visit from, @Nullable RelationField through, int depth) {
    int timesThrough(RelationField field) {
      int times = 0;
      for (Visit step = this; step != null; step = step.from) {
        times += step.through == field ? 1 : 0;
      }
      return times;
    }
  }

  private final UnitOfWork work;
  private final FetchPlan plan;
  private final Map<JdoObject, BitSet> reached = new LinkedHashMap<>();
  private final Deque<Visit> queue = new ArrayDeque<>();

  private FetchGraph(UnitOfWork work, FetchPlan plan) {
    this.work = work;
    this.plan = plan;
  }

  /** Loads what a plan asks for beyond the default fetch group, the roots' relations in batches. */
  public static void fetch(UnitOfWork work, List<Object> instances, FetchPlan plan) {
    if (plan.getGroups().stream().allMatch(FetchPlan.DEFAULT::equals)) {
      return;
    }
    List<JdoObject> roots =
        instances.stream()
            .map(work::managed)
            .filter(JdoObject.class::isInstance)
            .map(JdoObject.class::cast)
            .toList();
    roots.stream()
        .map(JdoObject::mapping)
        .distinct()
        .flatMap(
            mapping ->
                mapping.relations().stream()
                    .filter(
                        relation ->
                            plan.getFetchPlanForClass(mapping.metadata())
                                .hasMember(relation.number())))
        .distinct()
        .forEach(relation -> work.loader().fetch(instances, relation));
    new FetchGraph(work, plan).from(roots);
  }

  /** Returns each object that is reached, with the numbers of its fields that are. */
  static Map<JdoObject, BitSet> load(JdoContext context, Collection<JdoObject> roots) {
    return new FetchGraph(context.unitOfWork(), context.getFetchPlan()).from(roots);
  }

  private Map<JdoObject, BitSet> from(Collection<JdoObject> roots) {
    roots.forEach(root -> reach(new Visit(root, null, null, 0)));
    // Breadth first, so that each object is visited at its least depth.
    for (Visit visit = queue.poll(); visit != null; visit = queue.poll()) {
      visit(visit);
    }
    return reached;
  }

  private void reach(Visit visit) {
    if (reached.putIfAbsent(visit.object, new BitSet()) == null) {
      queue.add(visit);
    }
  }

  private void visit(Visit visit) {
    JdoObject object = visit.object;
    object.joinTransaction();
    FetchPlanForClass planned = plan.getFetchPlanForClass(object.getClassMetaData());
    for (FieldMapping field : object.mapping().fields()) {
      if (!isWanted(object, field, planned)
          || field instanceof RelationField relation
              && !field.isId()
              && isTooDeep(visit, relation, planned)) {
        continue;
      }
      object.read(field);
      requireNonNull(reached.get(object)).set(field.number());
      for (RelationField relation : field.relations()) {
        for (Object member : Cascades.members(relation, relation.get(object.instance()))) {
          if (work.managed(member) instanceof JdoObject next && !next.isRemoved()) {
            reach(new Visit(next, visit, relation, visit.depth + 1));
          }
        }
      }
    }
  }

  private boolean isWanted(JdoObject object, FieldMapping field, FetchPlanForClass planned) {
    int options = plan.getDetachmentOptions();
    boolean inPlan = planned.hasMember(field.number());
    if (object.isFieldLoaded(field.number())) {
      return inPlan || field.isId() || (options & FetchPlan.DETACH_UNLOAD_FIELDS) == 0;
    }
    return inPlan && (options & FetchPlan.DETACH_LOAD_FIELDS) != 0;
  }

  private boolean isTooDeep(Visit visit, RelationField field, FetchPlanForClass planned) {
    int recursion = planned.getRecursionDepthForMember(field.number());
    return plan.getMaxFetchDepth() > 0 && visit.depth >= plan.getMaxFetchDepth()
        || recursion > 0 && visit.timesThrough(field) >= recursion;
  }
}
