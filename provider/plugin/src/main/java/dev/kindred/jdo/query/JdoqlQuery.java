package dev.kindred.jdo.query;

import dev.kindred.query.jdoql.Jdoql;
import dev.kindred.query.jdoql.JdoqlClauses;
import dev.kindred.query.jdoql.SingleString;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.jdo.JDOUserException;
import org.datanucleus.ExecutionContext;
import org.datanucleus.store.StoreManager;
import org.jspecify.annotations.Nullable;

/** A JDOQL query. */
@SuppressWarnings({"rawtypes", "unchecked"}) // The superclass extends a raw type.
final class JdoqlQuery extends KindredJdoQuery {
  private static final long serialVersionUID = 1L;

  JdoqlQuery(StoreManager storeManager, ExecutionContext context, @Nullable JdoqlQuery other) {
    super(storeManager, context, other);
  }

  JdoqlQuery(StoreManager storeManager, ExecutionContext context, SingleString clauses) {
    super(storeManager, context, null);
    unique = clauses.unique();
    result = clauses.result();
    resultClassName = clauses.into();
    from = clauses.from();
    filter = clauses.filter();
    explicitVariables = clauses.variables();
    explicitParameters = clauses.parameters();
    imports = clauses.imports();
    grouping = clauses.grouping();
    ordering = clauses.ordering();
    setRange(clauses.range());
  }

  /** The superclass would take a leading DISTINCT off, and forget to put it back. */
  @Override
  public void setResult(@Nullable String clause) {
    assertIsModifiable();
    discardCompiled();
    result = clause == null || clause.isBlank() ? null : clause;
  }

  @Override
  Compiled compiled() {
    Jdoql compiled = queries().compile(clauses(null));
    return new Compiled(
        compiled.query(),
        compiled.parameters(),
        compiled.resultNames(),
        resultClass == null && resultClassName != null
            ? compiled.classNamed(resultClassName)
            : resultClass,
        compiled.query().bound(false).isAggregate(),
        candidates(compiled));
  }

  /** Adding a subquery puts its candidates in its FROM, where they do not belong. */
  private JdoqlClauses clauses(@Nullable String candidatesOfOuter) {
    Map<String, JdoqlClauses.Added> added = subqueries == null ? Map.of() : new HashMap<>();
    for (SubqueryDefinition each :
        subqueries == null
            ? List.<SubqueryDefinition>of()
            : ((Map<String, SubqueryDefinition>) subqueries).values()) {
      JdoqlQuery inner = (JdoqlQuery) each.getQuery();
      String candidates =
          each.getCandidateExpression() == null || each.getCandidateExpression().isBlank()
              ? null
              : each.getCandidateExpression();
      added.put(
          each.getVariableDeclaration().strip().replaceFirst("(?s).*\\s", ""),
          new JdoqlClauses.Added(
              inner.clauses(candidates),
              candidates,
              each.getParameterMap() == null
                  ? Map.of()
                  : Map.copyOf((Map<Object, String>) each.getParameterMap()),
              inner.fromInclNo,
              inner.toExclNo));
    }
    String source =
        candidatesOfOuter != null && candidatesOfOuter.equals(from) || from == null
            ? candidateClass == null ? candidateClassName : null
            : from;
    return new JdoqlClauses(
        candidateClass,
        source,
        subclasses,
        candidateCollection != null,
        result,
        filter,
        explicitVariables,
        explicitParameters,
        imports,
        having == null ? grouping : grouping + " HAVING " + having,
        ordering,
        added);
  }

  private @Nullable List<Object> candidates(Jdoql compiled) {
    if (candidateCollection == null) {
      return null;
    }
    List<Object> candidates =
        ((Collection<Object>) candidateCollection)
            .stream().filter(compiled.candidateClass()::isInstance).toList();
    if (candidates.stream()
        .anyMatch(
            candidate ->
                work().managed(candidate) == null && !ec.getApiAdapter().isDetached(candidate))) {
      throw new JDOUserException(
          "A candidate is not persistent in this PersistenceManager. Make it persistent first.");
    }
    return candidates;
  }
}
