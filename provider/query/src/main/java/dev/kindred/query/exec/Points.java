package dev.kindred.query.exec;

import dev.kindred.Key;
import dev.kindred.query.tree.Bound;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Identity;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.ValueSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that a property, key or parent must be one of.
 *
 * @param bound an equality or an IN, whose operand does not use the scanned variable
 * @param matchesNull whether a null among the values matches, or is left out
 * @param ids if not null, the values are of this identity, which turns them into keys
 */
public record Points(Bound bound, boolean matchesNull, @Nullable Identity ids) {
  /** Tells whether there may be more than one value. */
  public boolean isMany() {
    return bound.operator() == Operator.IN;
  }

  /** Tells whether the values are flat keys that stand for keys with parents. */
  boolean isLocated() {
    return ids != null && ids.located();
  }

  List<@Nullable Object> values(Execution run, Row outer) {
    List<@Nullable Object> given = given(outer);
    List<@Nullable Object> values = new ArrayList<>(given.size());
    for (Object value : given) {
      Object point = ids == null ? value : ids.keyFor(value, run.namespace);
      if (point != null || value == null && matchesNull) {
        values.add(point);
      }
    }
    return values;
  }

  private List<@Nullable Object> given(Row outer) {
    if (isMany() && bound.operand() instanceof Expression.Property list) {
      return new ValueSet(list.elements(outer)).values();
    }
    Object operand = bound.operand().evaluate(outer);
    return operand instanceof ValueSet set ? set.values() : Collections.singletonList(operand);
  }

  /** Returns the values that are keys in the run's namespace, since no other can match. */
  List<Key> keys(Execution run, Row outer) {
    List<Key> keys = new ArrayList<>(1);
    for (Object value : values(run, outer)) {
      if (value instanceof Key key && key.namespace().equals(run.namespace)) {
        keys.add(key);
      }
    }
    return keys;
  }

  String describe(String subject) {
    return (ids instanceof Identity.IdOf ? subject.equals("key") ? "id" : subject + ".id" : subject)
        + " "
        + bound;
  }
}
