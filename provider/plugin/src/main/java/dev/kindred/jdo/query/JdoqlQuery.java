package dev.kindred.jdo.query;

import dev.kindred.plugin.query.Invocation;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.exec.Window;
import dev.kindred.query.jdoql.Jdoql;
import dev.kindred.query.jdoql.JdoqlClauses;
import dev.kindred.query.jdoql.SingleString;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.jdo.JDOUserException;
import org.datanucleus.ExecutionContext;
import org.datanucleus.store.StoreManager;
import org.datanucleus.store.query.Query;
import org.datanucleus.store.query.compiler.QueryCompilation;
import org.jspecify.annotations.Nullable;

/** A JDOQL query, whether it was given as one string, clause by clause, or as a typed query. */
@SuppressWarnings({"rawtypes", "unchecked"}) // The superclass extends a raw type.
final class JdoqlQuery extends KindredJdoQuery {
  private static final long serialVersionUID = 1L;
  private static final AtomicLong TYPED = new AtomicLong();

  /** Greater for later executions of typed queries, and 0 for other queries. */
  long typedNumber;

  /**
   * The superclass neither serializes its FROM and its subqueries, nor keeps them as they were
   * given.
   */
  private @Nullable String source;

  private final TreeMap<String, Subquery> added = new TreeMap<>();

  private String singleStringGiven = "";

  private record Subquery(
      JdoqlQuery query, @Nullable String candidates, Map<Object, String> arguments)
      implements Serializable {}

  JdoqlQuery(StoreManager storeManager, ExecutionContext context, @Nullable JdoqlQuery other) {
    super(storeManager, context, other);
    if (other != null) {
      source = other.source;
      from = source;

      added.putAll(other.added);
    }
  }

  JdoqlQuery(
      StoreManager storeManager,
      ExecutionContext context,
      String text,
      Function<String, SingleString> parser) {
    super(storeManager, context, null);
    singleStringGiven = text;
    try {
      SingleString clauses = parser.apply(text);
      take(clauses);
      unique = clauses.unique();
      resultClassName = clauses.into();
    } catch (InvalidQueryException | JDOUserException e) {
      // The text of a typed query need not be JDOQL, and its tree comes next.
      if (!TypedQueries.isCalling()) {
        throw new JDOUserException(e.getMessage(), e);
      }
    }
  }

  static JdoqlQuery ofExtent(ExecutionContext context, Class<?> type, boolean subclasses) {
    JdoqlQuery query = new JdoqlQuery(context.getStoreManager(), context, null);
    query.setCandidateClass(type);
    query.setSubclasses(subclasses);
    return query;
  }

  private void take(SingleString clauses) {
    result = clauses.result();
    source = clauses.from();
    from = source;
    filter = clauses.filter();
    explicitVariables = clauses.variables();
    explicitParameters = clauses.parameters();
    imports = clauses.imports();
    grouping = clauses.grouping();
    ordering = clauses.ordering();
    setRange(clauses.range());
  }

  /** Takes the tree of a typed query, in place of all that its text said. */
  @Override
  public void setCompilation(QueryCompilation tree) {
    TypedText text = new TypedText(tree);
    take(text.clauses(singleStringGiven));
    text.lifted.forEach((value, name) -> setImplicitParameter(name, value));
    setCandidateClass(tree.getCandidateClass());
    resultDistinct = false;

    typedNumber = TYPED.incrementAndGet();
  }

  // The superclass would take DISTINCT off, change the line breaks in strings, and split at any
  // "having".

  @Override
  public void setResult(@Nullable String clause) {
    result = changed(clause);
  }

  @Override
  public void setFilter(@Nullable String clause) {
    filter = changed(clause);
  }

  @Override
  public void setGrouping(@Nullable String clause) {
    grouping = changed(clause);
  }

  private @Nullable String changed(@Nullable String clause) {
    assertIsModifiable();
    discardCompiled();
    return clause == null || clause.isBlank() ? null : clause;
  }

  @Override
  public void addSubquery(
      @Nullable Query subquery,
      @Nullable String variable,
      @Nullable String candidates,
      @Nullable Map arguments) {
    String declaration = changed(variable);
    if (declaration == null || declaration.contains(",") || subquery instanceof GqlQuery) {
      throw new JDOUserException("A subquery is JDOQL, and needs the declaration of one variable.");
    }
    String name = declaration.strip().replaceFirst("(?s).*\\s", "");
    if (subquery instanceof JdoqlQuery inner) {
      added.put(
          name,
          new Subquery(
              inner,
              changed(candidates),
              arguments == null ? Map.of() : Map.copyOf((Map<Object, String>) arguments)));
    } else {
      added.remove(name);
      explicitVariables =
          explicitVariables == null ? declaration : explicitVariables + ";" + declaration;
    }
  }

  @Override
  Compiled compiled() {
    if (type != QueryType.SELECT) {
      throw InvalidQueryException.unsupported(
          "UPDATE and DELETE statements in JDOQL",
          "change the selected objects, or call deletePersistentAll");
    }
    Jdoql compiled = queries().compile(clauses(List.of()));
    return new Compiled(
        compiled.query(),
        compiled.parameters(),
        compiled.resultNames(),
        resultClass == null && resultClassName != null
            ? compiled.classNamed(resultClassName)
            : resultClass,
        compiled.query().bound(false).isAggregate(),
        candidateCollection == null
            ? null
            : new Candidates(candidateCollection, compiled.candidateClass(), work()));
  }

  private JdoqlClauses clauses(List<JdoqlQuery> around) {
    if (around.stream().anyMatch(outer -> outer == this)) {
      throw new InvalidQueryException("A query cannot be its own subquery");
    } else if (!around.isEmpty() && (fromInclParam != null || toExclParam != null)) {
      throw new InvalidQueryException("The ends of a subquery's range must be numbers");
    }
    Map<String, JdoqlClauses.Added> inner = added.isEmpty() ? Map.of() : new HashMap<>();
    added.forEach(
        (name, each) ->
            inner.put(
                name,
                new JdoqlClauses.Added(
                    each.query.clauses(Stream.concat(around.stream(), Stream.of(this)).toList()),
                    each.candidates,
                    each.arguments,
                    each.query.fromInclNo,
                    each.query.toExclNo)));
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
        grouping,
        ordering,
        inner);
  }

  /**
   * Results that are the candidates themselves keep their repeats, and their order unless they are
   * sorted.
   */
  @Override
  List<@Nullable Object> results(
      Compiled compiled, @Nullable Map<?, ?> values, int most, BooleanSupplier cancelled) {
    Candidates candidates = compiled.candidates();
    String selected =
        candidates == null || result == null
            ? ""
            : result.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
    if (candidates == null
        || grouping != null
        || compiled.resultClass() != null
        || !selected.matches("(distinct)?(this)?")) {
      return super.results(compiled, values, most, cancelled);
    }
    Invocation call = invocation(compiled, values, cancelled);
    Invocation whole =
        new Invocation(
            call.query(), call.values(), Window.ALL, call.options(), call.timeout(), cancelled);
    List<@Nullable Object> all =
        candidates.among(
            list(compiled, whole, Integer.MAX_VALUE),
            ordering != null,
            selected.startsWith("distinct"));
    return all.subList(
        (int) Math.min(call.page().offset(), all.size()),
        (int) Math.min(call.page().end(), all.size()));
  }

  // saveAsNamedQuery asks for these. A named query must say UNIQUE and INTO in its text alone.

  @Override
  public String getCandidateClassName() {
    return JdoQueries.translating(
        () -> queries().compile(clauses(List.of())).candidateClass().getName());
  }

  @Override
  public boolean isUnique() {
    return false;
  }

  @Override
  public @Nullable String getResultClassName() {
    return null;
  }

  @Override
  public String getSingleStringQuery() {
    StringBuilder text = new StringBuilder(super.getSingleStringQuery());
    int afterResult =
        "SELECT".length()
            + (unique ? " UNIQUE".length() : 0)
            + (result == null ? 0 : result.length() + 1);
    return (resultClassName == null ? text : text.insert(afterResult, " INTO " + resultClassName))
        .toString();
  }

  /** A typed query keeps its executions in a set, and must close each of them. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JdoqlQuery that
        && typedNumber == that.typedNumber
        && Objects.equals(source, that.source)
        && super.equals(other);
  }

  @Override
  public int hashCode() {
    return 31 * super.hashCode() + Long.hashCode(typedNumber);
  }
}
