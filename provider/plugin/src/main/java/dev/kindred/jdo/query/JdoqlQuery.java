package dev.kindred.jdo.query;

import dev.kindred.datastore.query.Cursor;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.plugin.context.KindredContext;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.nucleus.KindredStoreManager;
import dev.kindred.plugin.query.Invocation;
import dev.kindred.plugin.query.QueryOptions;
import dev.kindred.plugin.query.QueryRun;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.BoundQuery;
import dev.kindred.query.exec.Window;
import dev.kindred.query.jdoql.Jdoql;
import dev.kindred.query.jdoql.JdoqlClauses;
import dev.kindred.query.jdoql.SingleString;
import dev.kindred.query.plan.Arrangement;
import dev.kindred.query.result.Output;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import javax.jdo.JDOUserException;
import org.datanucleus.ExecutionContext;
import org.datanucleus.store.StoreManager;
import org.datanucleus.store.query.AbstractJDOQLQuery;
import org.datanucleus.store.query.NoQueryResultsException;
import org.jspecify.annotations.Nullable;

/**
 * A JDOQL query. DataNucleus holds its clauses, but its parser and its execution, with the
 * in-memory evaluator and the result cache, are replaced as a whole.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // The superclass extends a raw type.
public final class JdoqlQuery extends AbstractJDOQLQuery {
  private static final long serialVersionUID = 1L;

  /** The superclass keeps its results in a hash set, where two equal lists count as one. */
  private transient @Nullable Set<JdoqlResult> open;

  /** The threads that are executing the query. One that is taken out is to stop. */
  private final transient Set<Thread> running = ConcurrentHashMap.newKeySet(1);

  private transient @Nullable QueryRun lastRun;

  JdoqlQuery(StoreManager storeManager, ExecutionContext context) {
    super(storeManager, context);
  }

  JdoqlQuery(StoreManager storeManager, ExecutionContext context, SingleString clauses) {
    super(storeManager, context);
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

  JdoqlQuery(StoreManager storeManager, ExecutionContext context, AbstractJDOQLQuery other) {
    super(storeManager, context, other);
    // The superclass leaves these behind.
    from = other.getFrom();
    having = other.getHaving();
    unique = other.isUnique();
    type = other.getType();
    resultClassName = other.getResultClassName();
  }

  /** Returns the plan of the last run, with its counts, or else that for typical parameters. */
  public QueryPlan explain() {
    Window page =
        fromInclParam == null && toExclParam == null ? window(fromInclNo, toExclNo) : Window.ALL;
    return JdoqlQueries.translating(
        () ->
            lastRun != null
                ? lastRun.plan()
                : options().bind(compiled().query()).explain(null, page, Arrangement.BY_ID));
  }

  /** Returns the place after the results of the last run. */
  public Cursor cursor() {
    if (lastRun == null) {
      throw new JDOUserException("The query has no cursor before it is executed.");
    }
    return JdoqlQueries.translating(lastRun::cursor);
  }

  @Override
  protected void discardCompiled() {
    super.discardCompiled();
    lastRun = null;
  }

  @Override
  public void setRange(long first, long end) {
    if (first < 0 || end < 0) {
      throw new JDOUserException("The ends of a range must not be negative: " + first + ", " + end);
    }
    super.setRange(first, end);
  }

  @Override
  public void setRange(@Nullable String ends) {
    if (ends != null && ends.split(",", -1).length != 2) {
      throw new JDOUserException("A range has two ends, unlike \"" + ends + "\".");
    }
    super.setRange(ends);
  }

  /** The superclass would take a leading DISTINCT off, and forget to put it back. */
  @Override
  public void setResult(@Nullable String clause) {
    assertIsModifiable();
    discardCompiled();
    result = clause == null || clause.isBlank() ? null : clause;
  }

  @Override
  public void setImplicitParameter(String name, @Nullable Object value) {
    remember(name, value);
  }

  @Override
  public void setImplicitParameter(int position, @Nullable Object value) {
    remember(position, value);
  }

  private void remember(Object parameter, @Nullable Object value) {
    if (implicitParameters == null) {
      implicitParameters = new HashMap<>();
    }
    implicitParameters.put(parameter, value);
  }

  @Override
  protected Map<Object, Object> getParameterMapForValues(Object[] values) {
    Map<Object, Object> byPosition = new HashMap<>();
    for (int i = 0; values != null && i < values.length; i++) {
      byPosition.put(i, values[i]);
    }
    return byPosition;
  }

  @Override
  public void compileGeneric(Map values) {
    JdoqlQueries.translating(this::compiled);
  }

  @Override
  protected void compileInternal(Map values) {
    JdoqlQueries.translating(() -> output(compiled(), options().bind(compiled().query())));
  }

  private Jdoql compiled() {
    assertIsOpen();
    if (type != QueryType.SELECT) {
      throw InvalidQueryException.unsupported(
          "UPDATE and DELETE statements in JDOQL",
          "change the selected objects, or call deletePersistentAll");
    } else if (Boolean.TRUE.equals(getSerializeRead())) {
      throw InvalidQueryException.unsupported(
          "queries that lock", "rely on the conflict check at commit");
    }
    return ((KindredStoreManager) storeMgr).queries().compile(clauses(null));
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

  private QueryOptions options() {
    QueryOptions options = new QueryOptions();
    if (extensions != null) {
      ((Map<String, Object>) extensions).forEach(options::set);
    }
    return options;
  }

  private Output output(Jdoql compiled, BoundQuery bound) {
    return JdoResultClass.of(
        bound.outputs(),
        compiled.resultNames(),
        resultClass == null && resultClassName != null
            ? compiled.classNamed(resultClassName)
            : resultClass);
  }

  @Override
  protected @Nullable Object executeQuery(@Nullable Map values) {
    if (!unique && !JdoqlQueries.translating(() -> compiled().query().bound(false).isAggregate())) {
      JdoqlResult results = new JdoqlResult(run(values, Integer.MAX_VALUE));
      open = open != null ? open : Collections.newSetFromMap(new IdentityHashMap<>(2));
      open.add(results);
      return results;
    }
    List<@Nullable Object> results = only(run(values, 2));
    if (results.isEmpty()) {
      throw new NoQueryResultsException("The query has no result");
    }
    return results.get(0);
  }

  @Override
  protected Object performExecute(Map values) {
    return run(values, Integer.MAX_VALUE);
  }

  @Override
  protected long performDeletePersistentAll(Map values) {
    List<@Nullable Object> doomed = run(values, Integer.MAX_VALUE);
    ec.deleteObjects((unique ? only(doomed) : doomed).toArray());
    return doomed.size();
  }

  private static List<@Nullable Object> only(List<@Nullable Object> results) {
    if (results.size() > 1) {
      throw new JDOUserException("The query is unique, but has more than one result.");
    }
    return results;
  }

  private List<@Nullable Object> run(@Nullable Map<?, ?> values, int most) {
    Thread thread = Thread.currentThread();
    running.add(thread);
    try {
      return JdoqlQueries.translating(
          () ->
              start(values, most == Integer.MAX_VALUE, () -> !running.contains(thread))
                  .toList(work(), most, object -> {}));
    } finally {
      running.remove(thread);
    }
  }

  /** Starts a run, whose results are read as they are asked for. */
  QueryRun start(@Nullable Map<?, ?> values, boolean gathered, BooleanSupplier cancelled) {
    Jdoql compiled = compiled();
    QueryOptions options = options();
    BoundQuery bound = options.bind(compiled.query());
    JdoqlArguments arguments = arguments(compiled, values);
    Window page =
        window(
            arguments.rangeEnd(fromInclParam, fromInclNo),
            arguments.rangeEnd(toExclParam, toExclNo));
    Integer timeout =
        getDatastoreReadTimeoutMillis() != null
            ? getDatastoreReadTimeoutMillis()
            : ec.getIntProperty(org.datanucleus.PropertyNames.PROPERTY_DATASTORE_READ_TIMEOUT);
    work().flush();
    lastRun =
        new QueryRun(
            work(),
            new Invocation(
                bound,
                arguments.valuesFor(bound, candidates(compiled)),
                page,
                options,
                timeout == null || timeout <= 0 ? null : Duration.ofMillis(timeout),
                cancelled),
            output(compiled, bound),
            gathered);
    return lastRun;
  }

  UnitOfWork work() {
    return ((KindredContext) ec).unitOfWork();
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

  private JdoqlArguments arguments(Jdoql compiled, @Nullable Map<?, ?> values) {
    Map<?, ?> given = values == null ? Map.of() : values;
    if (implicitParameters != null) {
      Map<Object, Object> all = new HashMap<Object, Object>(implicitParameters);
      all.putAll(given);
      given = all;
    }
    Map<String, Class<?>> types = compiled.parameters();
    if (fromInclParam != null || toExclParam != null) {
      types = new LinkedHashMap<>(types);
      for (String name : new String[] {fromInclParam, toExclParam}) {
        if (name != null) {
          types.putIfAbsent(name, Number.class);
        }
      }
    }
    return new JdoqlArguments(types, given);
  }

  private static Window window(long first, long end) {
    return Window.of(first, end == Long.MAX_VALUE ? end : Math.max(0, end - first));
  }

  @Override
  protected boolean supportsTimeout() {
    return true;
  }

  @Override
  public void cancel() {
    running.clear();
  }

  @Override
  public void cancel(Thread thread) {
    running.remove(thread);
  }

  @Override
  public void close(@Nullable Object results) {
    if (results instanceof JdoqlResult own && open != null && open.remove(own)) {
      own.close();
    }
  }

  @Override
  public void closeAll() {
    if (open != null) {
      open.forEach(JdoqlResult::close);
      open = null;
    }
    super.closeAll();
  }
}
