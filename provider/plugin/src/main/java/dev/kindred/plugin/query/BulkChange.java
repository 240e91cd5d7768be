package dev.kindred.plugin.query;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.LockMode;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Session;
import dev.kindred.plugin.context.CounterTotals;
import dev.kindred.plugin.context.Locks;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.context.Problem;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.VersionMapping;
import dev.kindred.query.bind.Change;
import dev.kindred.query.exec.Results;
import dev.kindred.query.model.Attribute;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.plan.Arrangement;
import dev.kindred.query.tree.Row;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of a bulk update or delete. It changes entities, and runs no callbacks or cascades. */
public final class BulkChange {
  private final UnitOfWork work;
  private final Session session;
  private final Change change;
  private final EntityMapping target;
  private final List<@Nullable Object[]> rows = new ArrayList<>();
  private final QueryPlan plan;

  /**
   * Finds and locks the entities, and computes their new values before the first is changed. Adding
   * to counters needs no lock.
   */
  public BulkChange(UnitOfWork work, Invocation call) {
    work.requireWritable();
    this.work = work;
    this.session = work.session();
    this.change = requireNonNull(call.query().change());
    this.target = ((MappedEntity) change.type()).mapping;
    Set<Key> held = new HashSet<>();
    boolean onlyAdds =
        change.assignments() != null
            && change.assignments().stream()
                .allMatch(
                    each ->
                        each.field() instanceof Attribute.Counter
                            && each.form() == Change.Form.DELTA);
    QueryPlan found;
    do {
      found = find(call);
    } while (!onlyAdds
        && !new Locks(work)
            .confirm(
                rows.stream().map(BulkChange::entityOf),
                held,
                LockMode.EXCLUSIVE,
                work.lockTimeout()));
    this.plan = found;
  }

  private QueryPlan find(Invocation call) {
    rows.clear();
    try (Results results = call.start(work, Arrangement.ANY)) {
      for (Row row = results.next(); row != null; row = results.next()) {
        rows.add(call.query().columns(row));
      }
      return results.plan();
    }
  }

  /** Returns how the entities were found. */
  public QueryPlan plan() {
    return plan;
  }

  /** Changes the entities, checks the constraints, and returns how many there were. */
  public int apply() {
    return work.wholly(this::applyToRows);
  }

  private int applyToRows() {
    List<Change.Assignment> assignments = change.assignments();
    if (assignments != null) {
      rows.forEach(row -> update(row, assignments));
    } else {
      rows.forEach(row -> session.delete(entityOf(row)));
      rows.forEach(row -> releaseChildren(entityOf(row)));
    }
    session.check();
    return rows.size();
  }

  private static Entity entityOf(@Nullable Object[] row) {
    return (Entity) requireNonNull(row[0]);
  }

  private void update(@Nullable Object[] row, List<Change.Assignment> assignments) {
    Entity before = entityOf(row);
    EntityMapping mapping = work.shared().mappings().classOf(target, before);
    Entity.Builder changed = before.toBuilder();
    Key key = before.key();
    for (int i = 0; i < assignments.size(); i++) {
      Attribute field = assignments.get(i).field();
      Change.Form form = assignments.get(i).form();
      Object value = row[i + 1];
      if (field instanceof Attribute.Counter counter) {
        CounterTotals.Target total =
            CounterTotals.targetOf(session, mapping, before, counter.property());
        if (value instanceof List<?> totals) {
          total.set((Long) totals.get(0), (Long) required(totals.get(1), counter.property()));
        } else {
          total.add((Long) required(value, counter.property()));
        }
      } else if (field instanceof Attribute.Owner owner) {
        key =
            keyUnder(
                before,
                reference(owner.target().get(), value, form),
                (RelationField) requireNonNull(mapping.field(owner.name())),
                changed);
      } else {
        String property = field.properties().get(0);
        boolean mandatory =
            mapping.fields().stream()
                .anyMatch(
                    each ->
                        each.property().equals(property)
                            && (each.required() || each.type().isPrimitive()));
        Object stored =
            field instanceof Attribute.Reference reference
                ? reference(reference.target().get(), value, form)
                : value;
        changed.set(property, mandatory ? required(stored, property) : stored);
      }
    }
    VersionMapping version = mapping.version();
    if (change.versioned() && version != null) {
      changed.set(version.property(), version.next(before.get(version.property())));
    }
    write(mapping, before, mapping.layout().mirrored(changed.build().withKey(key)));
  }

  private Object required(@Nullable Object value, String field) {
    if (value == null) {
      String message =
          "The update sets "
              + target.name()
              + "."
              + field
              + " to null, but its mapping requires a value.";
      throw work.failures()
          .create(Problem.MISUSE, message, new ConstraintViolationException(message, null), null);
    }
    return value;
  }

  private @Nullable Key reference(EntityType type, @Nullable Object value, Change.Form form) {
    if (value != null && form == Change.Form.ID) {
      return ((MappedEntity) type)
          .mapping
          .id()
          .referenceFor(requireNonNull(type.id().fromStored(value)));
    } else if (value == MappedTypes.UNSAVED) {
      throw work.failures()
          .create(
              Problem.UNSAVED,
              "The update refers to a "
                  + type.name()
                  + " that is not persistent. Persist it first.");
    }
    return (Key) value;
  }

  private Key keyUnder(
      Entity child, @Nullable Key reference, RelationField field, Entity.Builder changed) {
    Entity owner = reference == null ? null : session.locate(reference);
    if (owner == null && (reference != null || field.required())) {
      throw work.failures()
          .create(
              Problem.STORE,
              "The update gives "
                  + field
                  + " "
                  + (reference == null
                      ? "no owner, which its mapping requires."
                      : "the owner " + reference + ", which is not in the store."));
    } else if (child.has(field.property())) {
      changed.set(field.property(), reference);
    }
    return child.key().withParent(owner == null ? null : owner.key());
  }

  /** Children that hold the relation themselves are left for the check to refuse. */
  private void releaseChildren(Entity owner) {
    for (RelationField field : work.shared().mappings().classOf(target, owner).relations()) {
      if (field.storage() == RelationField.Storage.CHILDREN && field.holder()) {
        try (ReadView view = session.view();
            Rows children = view.scan(Scan.children(owner.key(), field.target().kind()))) {
          while (children.next()) {
            Entity child = children.entity();
            if (field.holds(child)) {
              write(
                  field.target(),
                  child,
                  child.toBuilder()
                      .remove(RelationField.RELATION_PROPERTY)
                      .remove(field.positionProperty())
                      .build()
                      .withKey(child.key().flat()));
            }
          }
        }
      }
    }
  }

  private void write(EntityMapping mapping, Entity before, Entity after) {
    boolean moves = !after.key().equals(before.key());
    if (moves && mapping.id().isKey()) {
      throw work.failures()
          .create(
              Problem.MISUSE,
              before.key()
                  + " cannot leave its owner, since its id is a Key that names that. Remove it first.");
    } else if (after.equals(before)
        && change.assignments() != null
        && change.assignments().stream()
            .allMatch(each -> each.field() instanceof Attribute.Counter)) {
      return;
    }
    Entity written = moves ? session.move(before, after) : session.update(before, after);
    ManagedObject object = work.known(mapping.id().referenceOf(before.key()));
    if (object != null) {
      object.changedInBulk(before, written);
    }
  }
}
