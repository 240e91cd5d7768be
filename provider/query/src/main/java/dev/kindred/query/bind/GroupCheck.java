package dev.kindred.query.bind;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Identity;
import dev.kindred.query.tree.Node;
import dev.kindred.query.tree.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that what a grouped query uses has one value in each group. */
final class GroupCheck {
  private final Scope scope;
  private final Set<Node> keys = new HashSet<>();
  private final Set<Variable> ungrouped;

  GroupCheck(Scope scope, List<Expression> groupBy) {
    this.scope = scope;
    this.ungrouped = new HashSet<>(scope.from().declared());
    groupBy.forEach(key -> keys.add(Identity.source(key)));
    // An entity that is grouped by decides its fields, and the single entities that it leads to.
    for (boolean grew = true; grew; ) {
      grew = ungrouped.removeAll(ungrouped.stream().filter(this::isDecided).toList());
      scope.joinedBy.forEach(
          (variable, key) -> {
            if (!ungrouped.contains(variable) && !(key instanceof Expression.KeyOf)) {
              keys.add(key);
            }
          });
    }
  }

  private boolean isDecided(Variable variable) {
    Expression joinedBy = scope.joinedBy.get(variable);
    return keys.contains(new Expression.KeyOf(variable))
        || joinedBy != null && firstUngrouped(joinedBy) == null;
  }

  void require(Node node) {
    Node ungroupedPart = firstUngrouped(node);
    if (ungroupedPart != null) {
      throw new InvalidQueryException(
          "'"
              + ungroupedPart
              + "' has many values in a group; add it to GROUP BY, or put it in an aggregate");
    }
  }

  private @Nullable Node firstUngrouped(Node node) {
    if (keys.contains(node)) {
      return null;
    } else if (node instanceof Expression.OfRow read && ungrouped.contains(read.variable())) {
      return node;
    }
    for (Node child : node.children()) {
      Node found = firstUngrouped(child);
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
