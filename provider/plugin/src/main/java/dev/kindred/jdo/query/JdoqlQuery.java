package dev.kindred.jdo.query;

import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.jdo.JdoFailures;
import dev.kindred.plugin.context.KindredContext;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.nucleus.KindredStoreManager;
import dev.kindred.plugin.query.QueryRun;
import dev.kindred.plugin.query.ResultForm;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.exec.Window;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.jdo.JDOUserException;
import org.datanucleus.ExecutionContext;
import org.datanucleus.store.StoreManager;
import org.datanucleus.store.query.AbstractJDOQLQuery;
import org.datanucleus.store.query.NoQueryResultsException;
import org.datanucleus.store.query.QueryNotUniqueException;
import org.jspecify.annotations.Nullable;

/**
 * A JDOQL query. DataNucleus holds its clauses, but its execution, with the in-memory evaluator and
 * the result cache, is replaced as a whole.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // The superclass extends a raw type.
public final class JdoqlQuery extends AbstractJDOQLQuery {
  private static final long serialVersionUID = 1L;

  private transient @Nullable QueryRun lastRun;

  /** The superclass keeps its results in a hash set, where two equal lists count as one. */
  private final transient Set<JdoqlResult> open =
      Collections.newSetFromMap(new IdentityHashMap<>());

  /** Public, because DataNucleus makes a subquery by reflection. */
  public JdoqlQuery(StoreManager storeManager, ExecutionContext context) {
    super(storeManager, context);
  }

  /** Reads a single string. */
  public JdoqlQuery(StoreManager storeManager, ExecutionContext context, String text) {
    super(storeManager, context, text);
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
    boolean fixedRange = fromInclParam == null && toExclParam == null;
    return translating(
        () ->
            lastRun != null
                ? lastRun.plan()
                : compiled()
                    .query
                    .explain(null, fixedRange ? window(fromInclNo, toExclNo) : Window.ALL));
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
  public void compileGeneric(Map values) {
    translating(this::compiled);
  }

  @Override
  protected void compileInternal(Map values) {
    translating(() -> form(compiled()));
  }

  private CompiledJdoql compiled() {
    assertIsOpen();
    refuseUnsupported();
    Class<?> candidates =
        candidateClass == null && candidateClassName != null
            ? resolveClassDeclaration(candidateClassName)
            : candidateClass;
    JdoqlClauses clauses =
        new JdoqlClauses(
            candidates,
            from,
            clause(result),
            resultDistinct,
            clause(filter),
            clause(ordering),
            clause(explicitParameters),
            imports);
    return ((KindredStoreManager) storeMgr)
        .queries()
        .compiled
        .get(clauses, key -> new CompiledJdoql(key, getParsedImports(), (KindredContext) ec));
  }

  private static @Nullable String clause(@Nullable String text) {
    return text == null || text.isBlank() ? null : text.strip();
  }

  private void refuseUnsupported() {
    refuseIf(
        type != QueryType.SELECT,
        "UPDATE and DELETE statements",
        "change the selected objects, or call deletePersistentAll");
    refuseIf(
        candidateCollection != null,
        "candidate collections",
        "query the class, with :candidates.contains(this) in the filter");
    refuseIf(
        subqueries != null, "subqueries", "run each first, and pass its results as a parameter");
    refuseIf(
        clause(explicitVariables) != null,
        "variables",
        "query the related class first, and pass the results as a parameter");
    refuseIf(
        grouping != null || having != null,
        "grouping",
        "select the fields, and group them in Java");
    refuseIf(
        Boolean.TRUE.equals(getSerializeRead()),
        "queries that lock",
        "rely on the conflict check at commit");
    if (range != null && range.indexOf(',') != range.lastIndexOf(',')) {
      throw new InvalidQueryException("A range has two ends, unlike \"" + range + "\"");
    }
  }

  private static void refuseIf(boolean used, String feature, String remedy) {
    if (used) {
      throw InvalidQueryException.unsupported(feature, remedy);
    }
  }

  private ResultForm form(CompiledJdoql compiled) {
    Class<?> wanted =
        resultClassName != null ? resolveClassDeclaration(resultClassName) : resultClass;
    return ResultForm.of(compiled.query, wanted == null ? Object.class : wanted);
  }

  @Override
  protected @Nullable Object executeQuery(@Nullable Map values) {
    if (!shouldReturnSingleRow()) {
      JdoqlResult results = new JdoqlResult(run(values, Long.MAX_VALUE));
      open.add(results);
      return results;
    }
    List<@Nullable Object> results = run(values, 2);
    if (results.size() > 1) {
      throw new QueryNotUniqueException();
    } else if (results.isEmpty()) {
      throw new NoQueryResultsException("The query has no result");
    }
    return results.get(0);
  }

  @Override
  protected Object performExecute(Map values) {
    return run(values, Long.MAX_VALUE);
  }

  @Override
  protected long performDeletePersistentAll(Map values) {
    List<@Nullable Object> doomed = run(values, Long.MAX_VALUE);
    if (unique && doomed.size() > 1) {
      throw new QueryNotUniqueException();
    }
    ec.deleteObjects(doomed.toArray());
    return doomed.size();
  }

  private List<@Nullable Object> run(@Nullable Map<?, ?> values, long most) {
    return translating(
        () -> {
          CompiledJdoql compiled = compiled();
          JdoqlArguments arguments = arguments(compiled, values);
          Window page =
              window(
                  arguments.rangeEnd(fromInclParam, fromInclNo),
                  arguments.rangeEnd(toExclParam, toExclNo));
          UnitOfWork work = ((KindredContext) ec).unitOfWork();
          work.flush();
          try (QueryRun run =
              new QueryRun(
                  work,
                  form(compiled),
                  arguments.valuesFor(compiled.query),
                  page.narrow(0, most),
                  null,
                  false)) {
            lastRun = run;
            return run.toList(work);
          }
        });
  }

  private JdoqlArguments arguments(CompiledJdoql compiled, @Nullable Map<?, ?> values) {
    Map<?, ?> given = values == null ? Map.of() : values;
    if (implicitParameters != null) {
      Map<Object, Object> all = new HashMap<Object, Object>(implicitParameters);
      all.putAll(given);
      given = all;
    }
    Map<String, Class<?>> types = compiled.parameters;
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

  private <R> R translating(Supplier<R> work) {
    try {
      return work.get();
    } catch (IllegalArgumentException e) {
      throw new JDOUserException(e.getMessage(), e);
    } catch (RuntimeException e) {
      throw JdoFailures.INSTANCE.translate(e);
    }
  }

  @Override
  public void close(@Nullable Object results) {
    if (results instanceof JdoqlResult own && open.remove(own)) {
      own.close();
    }
  }

  @Override
  public void closeAll() {
    open.forEach(JdoqlResult::close);
    open.clear();
    super.closeAll();
  }
}
