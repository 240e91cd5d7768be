package dev.kindred.query.exec;

import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Node;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Subquery;
import dev.kindred.query.tree.ValueSet;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The values that a correlated subquery has had in one run, by the outer values that decided them.
 */
final class KnownAnswers {
  /** Enough for thousands of groups. Past it, the answers are forgotten and gathered anew. */
  private static final long MOST_BYTES = 1 << 20;

  private final Map<List<@Nullable Object>, @Nullable Object> answers = new HashMap<>();
  private long bytes;

  /** Returns the outer values that a subquery reads, or null if rows would seldom share them. */
  static @Nullable List<Expression> inputsOf(Subquery subquery) {
    BitSet outer = subquery.variables();
    Set<Expression> inputs = new LinkedHashSet<>();
    for (Deque<Node> pending = new ArrayDeque<>(subquery.children()); !pending.isEmpty(); ) {
      Node node = pending.remove();
      if (!(node instanceof Expression.OfRow read) || !outer.get(read.variable().slot())) {
        pending.addAll(node.children());
      } else if (read instanceof Expression.KeyOf || read instanceof Expression.Whole) {
        return null;
      } else {
        inputs.add(read);
      }
    }
    return List.copyOf(inputs);
  }

  @Nullable Object get(List<Expression> inputs, Row outer, Supplier<@Nullable Object> compute) {
    List<@Nullable Object> key = Arrays.asList(Expression.evaluateAll(inputs, outer));
    Object answer = answers.get(key);
    if (answer != null || answers.containsKey(key)) {
      return answer;
    }
    answer = compute.get();
    long size =
        HashKeys.ENTRY_SIZE
            + MemoryBudget.sizeOf(key)
            + MemoryBudget.sizeOf(answer instanceof ValueSet set ? set.values() : answer);
    if (bytes + size > MOST_BYTES) {
      answers.clear();
      bytes = 0;
    }
    if (size <= MOST_BYTES) {
      answers.put(key, answer);
      bytes += size;
    }
    return answer;
  }
}
