package dev.kindred.query.exec;

import dev.kindred.Key;
import dev.kindred.query.tree.Bound;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.ValueSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that a property, key or parent must be one of.
 *
 * @param bound an equality or an IN, with a constant operand
 * @param matchesNull whether a null among the values matches, or is left out
 * @param ids if not null, the values are ids, which this turns into keys
 */
public record Points(Bound bound, boolean matchesNull, Expression.@Nullable IdOf ids) {
  /** Tells whether there may be more than one value. */
  public boolean isMany() {
    return bound.operator() == Operator.IN;
  }

  /** Tells whether the values are flat keys that stand for keys with parents. */
  boolean isLocated() {
    return ids != null && ids.located();
  }

  List<@Nullable Object> values(Execution run) {
    Object operand = run.constant(bound.operand());
    List<@Nullable Object> given =
        operand instanceof ValueSet set ? set.values() : Collections.singletonList(operand);
    List<@Nullable Object> values = new ArrayList<>(given.size());
    for (Object value : given) {
      Object point = ids == null ? value : ids.keyFor(value, run.namespace);
      if (point != null || value == null && matchesNull) {
        values.add(point);
      }
    }
    return values;
  }

  /** Returns the values that are keys in the run's namespace, since no other can match. */
  List<Key> keys(Execution run) {
    List<Key> keys = new ArrayList<>();
    for (Object value : values(run)) {
      if (value instanceof Key key && key.namespace().equals(run.namespace)) {
        keys.add(key);
      }
    }
    return keys;
  }

  String describe(String subject) {
    return (ids == null ? subject : ids) + " " + bound;
  }
}
