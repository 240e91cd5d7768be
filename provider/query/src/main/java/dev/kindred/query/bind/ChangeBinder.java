package dev.kindred.query.bind;

import static java.util.Objects.requireNonNull;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.function.ScalarFunction;
import dev.kindred.query.model.Attribute;
import dev.kindred.query.model.DataType;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Computed;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Binds a bulk statement as the query for the entities that it changes, and their new values. */
final class ChangeBinder {
  private final Scope scope;
  private final Term.Instance target;
  private final List<Expression> columns = new ArrayList<>();
  private final List<Change.Assignment> assignments = new ArrayList<>();

  ChangeBinder(Scope scope, Statement.Source source, @Nullable Syntax where) {
    this.scope = scope;
    this.target = Aspects.entity(new FromBinder(scope).bind(source));
    columns.add(new Expression.Whole(requireNonNull(target.variable())));
    if (where != null) {
      Condition condition = new Terms(scope).condition(where);
      scope.conditions.add(condition);
    }
  }

  Change delete() {
    return new Change(target.type(), null, false);
  }

  Change update(Statement.Update update) {
    for (Statement.Assignment assignment : update.assignments()) {
      Change.Assignment field =
          scope.binding.part(assignment.field(), () -> field(assignment.field()));
      Term value = scope.keepingRows(() -> new Terms(scope).bind(assignment.value()));
      scope.binding.part(
          assignment,
          () -> {
            if (field.form() == Change.Form.ID) {
              add(
                  field.field(),
                  scope.binding.types.as(value, targetOf(field.field()).id()),
                  Change.Form.ID);
            } else {
              assign(field.field(), value);
            }
          });
    }
    if (update.versioned() && target.type().version() == null) {
      throw new InvalidQueryException(
          target.type().name() + " has no version to raise; remove VERSIONED");
    }
    return new Change(target.type(), List.copyOf(assignments), update.versioned());
  }

  Select select() {
    return new Select(scope.from(), List.copyOf(columns));
  }

  private Change.Assignment field(Syntax path) {
    List<String> names =
        new ArrayList<>(List.of(String.valueOf(path.qualifiedName()).split("\\.")));
    if (names.size() > 1 && scope.variable(names.get(0)) == target) {
      names.remove(0);
    }
    Attribute field = null;
    Map<String, Attribute> fields = target.type().attributes();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      // The id of a relation stands for the relation.
      if (field instanceof Attribute.Reference || field instanceof Attribute.Owner) {
        if (i < names.size() - 1
            || !(targetOf(field)
                    .attributes()
                    .getOrDefault(name, name.equals("id") ? new Attribute.Id() : field)
                instanceof Attribute.Id)) {
          throw new InvalidQueryException(
              "An UPDATE cannot set the field of another entity; update that class");
        }
        return new Change.Assignment(field, Change.Form.ID);
      }
      field = fields.get(name);
      if (field == null) {
        throw InvalidQueryException.unknown(
            "field of " + target.type().name(), name, fields.keySet());
      } else if (Ids.isId(field)) {
        throw new InvalidQueryException(
            "An id cannot change; persist a new object, and remove this one");
      } else if (field instanceof Attribute.Listed
          || field instanceof Attribute.Linked
          || field instanceof Attribute.Optional) {
        throw new InvalidQueryException(
            name + " is a collection, or is stored with its member; change it through the objects");
      }
      fields =
          field instanceof Attribute.Embedded embedded ? embedded.type().attributes() : Map.of();
    }
    return new Change.Assignment(requireNonNull(field), Change.Form.VALUE);
  }

  private static EntityType targetOf(Attribute relation) {
    return (relation instanceof Attribute.Reference reference
            ? reference.target()
            : ((Attribute.Owner) relation).target())
        .get();
  }

  private void assign(Attribute field, Term value) {
    Types types = scope.binding.types;
    if (field instanceof Attribute.Basic basic) {
      add(field, exactly(value, basic.type()), Change.Form.VALUE);
    } else if (field instanceof Attribute.Counter counter) {
      assignCounter(counter, types.as(value, counter.type()));
    } else if (field instanceof Attribute.Embedded embedded) {
      Condition present = Predicates.not(new Predicates(scope).isNull(value));
      add(
          new Attribute.Basic(embedded.type().marker(), DataType.ANY, false),
          new Computed.Case(
              List.of(present), List.of(new Expression.Literal(true), Expression.Literal.NULL)),
          Change.Form.VALUE);
      embedded
          .type()
          .attributes()
          .forEach(
              (name, part) -> {
                if (!(part instanceof Attribute.Listed || part instanceof Attribute.Linked)) {
                  assign(part, new Paths(scope).field(value, name));
                }
              });
    } else {
      add(field, types.as(value, targetOf(field).references()), Change.Form.VALUE);
    }
  }

  /** A number must get the stored form that the field's own values have. */
  private Expression exactly(Term value, DataType type) {
    Types types = scope.binding.types;
    if (!Types.isNumeric(type) || type.isConverted()) {
      return types.as(value, type);
    }
    return new Computed.Cast(types.as(value, Types.NUMBER), Types.NUMBER, type);
  }

  /** Adding to the counter's own total reads nothing, and so conflicts with no other addition. */
  private void assignCounter(Attribute.Counter counter, Expression value) {
    Expression.Total total =
        new Expression.Total(
            target.reference(),
            new Expression.Property(requireNonNull(target.variable()), counter.property()));
    Expression delta = beyond(total, value);
    if (delta != null && !Expression.Total.in(List.of(delta)).contains(total)) {
      add(counter, whole(delta), Change.Form.DELTA);
    } else {
      add(counter, new Computed.ListOf(List.of(total, whole(value))), Change.Form.REPLACEMENT);
    }
  }

  /** Returns what a value adds to a total, if it is a sum with that among its terms; else null. */
  private static @Nullable Expression beyond(Expression.Total total, Expression value) {
    if (value.equals(total)
        || value instanceof Computed.Coalesce first && first.children().get(0).equals(total)) {
      return new Expression.Literal(0L);
    }
    if (!(value instanceof Computed.Call call)
        || call.function() != ScalarFunction.ADD && call.function() != ScalarFunction.SUBTRACT) {
      return null;
    }
    Expression left = call.children().get(0);
    Expression right = call.children().get(1);
    Expression rest = beyond(total, left);
    if (rest != null) {
      return new Computed.Call(call.function(), List.of(rest, right));
    }
    rest = call.function() == ScalarFunction.ADD ? beyond(total, right) : null;
    return rest == null ? null : new Computed.Call(ScalarFunction.ADD, List.of(left, rest));
  }

  private Expression whole(Expression number) {
    return new Computed.Cast(number, Types.NUMBER, scope.binding.types.of(Long.class));
  }

  private void add(Attribute field, Expression value, Change.Form form) {
    if (assignments.stream().anyMatch(earlier -> earlier.field().equals(field))) {
      throw new InvalidQueryException("This field is set twice");
    }
    assignments.add(new Change.Assignment(field, form));
    columns.add(value);
  }
}
