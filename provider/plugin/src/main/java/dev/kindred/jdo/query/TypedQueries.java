package dev.kindred.jdo.query;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import javax.jdo.JDOQLTypedQuery;
import org.datanucleus.api.jdo.query.JDOQLTypedQueryImpl;

/** Finds Kindred's query behind a typed one, which DataNucleus makes anew for each execution. */
public final class TypedQueries {
  private TypedQueries() {}

  /** Returns the query of the last execution that is not closed, or else that of the next. */
  public static KindredJdoQuery behind(JDOQLTypedQuery<?> typed) {
    try {
      Field executions = JDOQLTypedQueryImpl.class.getDeclaredField("internalQueries");
      Method next = JDOQLTypedQueryImpl.class.getDeclaredMethod("getInternalQuery");
      AccessibleObject.setAccessible(new AccessibleObject[] {executions, next}, true);
      Collection<?> queries =
          executions.get(typed) instanceof Set<?> some && !some.isEmpty()
              ? some
              : List.of(next.invoke(typed));
      return queries.stream()
          .map(JdoqlQuery.class::cast)
          .max(Comparator.comparingLong(query -> query.typedNumber))
          .orElseThrow();
    } catch (ReflectiveOperationException | ClassCastException e) {
      throw new IllegalArgumentException("The query is not Kindred's, or cannot be compiled.", e);
    }
  }

  /** Tells whether a typed query is making its next execution, which DataNucleus does not say. */
  static boolean isCalling() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .limit(8)
                    .anyMatch(
                        frame -> frame.getClassName().equals(JDOQLTypedQueryImpl.class.getName())));
  }
}
