package dev.kindred.query.bind;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Which relations the fetch joins of a statement load. */
final class Fetches {
  private record Step(Term holder, List<String> fields) {}

  private final Map<Term, Step> joins = new IdentityHashMap<>();
  private final List<Term> fetched = new ArrayList<>();
  private boolean collections;

  /** Records that a joined term is reached from another, through some fields. */
  void joined(Term term, Term holder, List<String> fields, boolean fetch, boolean many) {
    joins.put(term, new Step(holder, fields));
    if (fetch) {
      fetched.add(term);
      collections |= many;
    }
  }

  /** Tells whether a collection is fetched, which repeats no result. */
  boolean hasCollection() {
    return collections;
  }

  /** Returns the paths from a result to what is fetched with it. */
  List<List<String>> pathsFrom(Term result) {
    List<List<String>> paths = new ArrayList<>();
    for (Term target : fetched) {
      List<String> path = new ArrayList<>();
      Term at = target;
      for (Step step; at != result && (step = joins.get(at)) != null; at = step.holder) {
        path.addAll(0, step.fields);
      }
      if (at == result && !path.isEmpty()) {
        paths.add(List.copyOf(path));
      }
    }
    return paths;
  }
}
