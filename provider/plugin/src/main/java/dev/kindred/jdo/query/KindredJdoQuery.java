package dev.kindred.jdo.query;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.datastore.LockMode;
import dev.kindred.datastore.query.Cursor;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.datastore.store.Session;
import dev.kindred.jdo.FetchGraph;
import dev.kindred.plugin.context.KindredContext;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.nucleus.KindredStoreManager;
import dev.kindred.plugin.query.Invocation;
import dev.kindred.plugin.query.QueryOptions;
import dev.kindred.plugin.query.QueryRun;
import dev.kindred.plugin.query.RowLock;
import dev.kindred.query.bind.BoundQuery;
import dev.kindred.query.bind.MappedQuery;
import dev.kindred.query.exec.Window;
import dev.kindred.query.plan.Arrangement;
import dev.kindred.query.result.Output;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.jdo.JDOFatalUserException;
import javax.jdo.JDOUserException;
import org.datanucleus.ExecutionContext;
import org.datanucleus.FetchPlan;
import org.datanucleus.store.StoreManager;
import org.datanucleus.store.query.AbstractJDOQLQuery;
import org.datanucleus.store.query.NoQueryResultsException;
import org.jspecify.annotations.Nullable;

/**
 * A query of a {@code PersistenceManager}. DataNucleus holds its clauses, but its parser and its
 * execution, with the in-memory evaluator and the result cache, are replaced as a whole.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // The superclass extends a raw type.
public abstract class KindredJdoQuery extends AbstractJDOQLQuery {
  private static final long serialVersionUID = 1L;

  /** The superclass keeps its results in a hash set, where two equal lists count as one. */
  private transient @Nullable Set<JdoqlResult> open;

  /** The threads that are executing the query. One that is taken out is to stop. */
  private final transient Set<Thread> running = ConcurrentHashMap.newKeySet(1);

  private transient @Nullable QueryRun lastRun;

  /** The fetch plan, once the application may have made it differ from the manager's. */
  private @Nullable FetchPlan ownPlan;

  /** Whether to lock the results, or null to do as the transaction and their classes say. */
  private @Nullable Boolean locking;

  /**
   * What a run needs of a query.
   *
   * @param parameters their types by name, in the order of their positions
   * @param resultNames by which a result class takes the results
   * @param single whether it has one result in place of a list, even if it is not unique
   * @param candidates the objects that it ranges over, or null for those in the store
   */
  record Compiled(
      MappedQuery query,
      Map<String, Class<?>> parameters,
      List<@Nullable String> resultNames,
      @Nullable Class<?> resultClass,
      boolean single,
      @Nullable Candidates candidates) {}

  KindredJdoQuery(
      StoreManager storeManager, ExecutionContext context, @Nullable KindredJdoQuery other) {
    super(storeManager, context, other);
    if (other != null) {
      // The superclass leaves these behind.
      unique = other.unique;
      locking = other.locking;
      resultClassName = other.resultClassName;
      extensions = other.extensions == null ? null : new HashMap<String, Object>(other.extensions);
      setDatastoreReadTimeoutMillis(other.getDatastoreReadTimeoutMillis());
      if (other.ownPlan != null) {
        getFetchPlan()
            .setGroups(other.ownPlan.getGroups())
            .setMaxFetchDepth(other.ownPlan.getMaxFetchDepth());
      }
    }
  }

  /** Compiles the query as it now stands. */
  abstract Compiled compiled();

  JdoQueries queries() {
    assertIsOpen();
    return ((KindredStoreManager) storeMgr).queries();
  }

  /** Returns the plan of the last run, with its counts, or else that for typical parameters. */
  public QueryPlan explain() {
    assertIsOpen();
    Window page =
        fromInclParam == null && toExclParam == null ? window(fromInclNo, toExclNo) : Window.ALL;
    return JdoQueries.translating(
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
    return JdoQueries.translating(lastRun::cursor);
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
    if (ends != null && !ends.matches("[^,]+,[^,]+")) {
      throw new JDOUserException("A range has two ends, unlike \"" + ends + "\".");
    }
    super.setRange(ends);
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
    JdoQueries.translating(this::compiled);
  }

  @Override
  protected void compileInternal(Map values) {
    JdoQueries.translating(() -> output(compiled()));
  }

  private QueryOptions options() {
    QueryOptions options = new QueryOptions();
    if (extensions != null) {
      ((Map<String, Object>) extensions).forEach(options::set);
    }
    return options;
  }

  @Override
  protected @Nullable Object executeQuery(@Nullable Map values) {
    Compiled compiled = JdoQueries.translating(this::compiled);
    if (!unique && !compiled.single) {
      JdoqlResult results = new JdoqlResult(run(compiled, values, Integer.MAX_VALUE));
      open = open != null ? open : Collections.newSetFromMap(new IdentityHashMap<>(2));
      open.add(results);
      return results;
    }
    List<@Nullable Object> results = only(run(compiled, values, 2));
    if (results.isEmpty()) {
      throw new NoQueryResultsException("The query has no result");
    }
    return results.get(0);
  }

  @Override
  protected Object performExecute(Map values) {
    return run(JdoQueries.translating(this::compiled), values, Integer.MAX_VALUE);
  }

  @Override
  public long deletePersistentAll(@Nullable Map values) {
    if (Stream.of(result, resultClass, resultClassName, ordering, grouping, range)
        .anyMatch(Objects::nonNull)) {
      throw new JDOUserException(
          "A query that deletes has no result, result class, ordering, grouping or range.");
    }
    return super.deletePersistentAll(values);
  }

  // DataNucleus would log its own exceptions for these as it converts them.

  @Override
  protected void assertIsOpen() {
    if (ec == null || ec.isClosed()) {
      throw new JDOFatalUserException(
          "The query has no open PersistenceManager. Copy it with newQuery.");
    }
  }

  @Override
  protected void assertIsModifiable() {
    if (unmodifiable) {
      throw new JDOUserException("The query is unmodifiable. Copy it with newQuery.");
    }
  }

  @Override
  protected long performDeletePersistentAll(@Nullable Map values) {
    List<@Nullable Object> doomed =
        run(JdoQueries.translating(this::compiled), values, Integer.MAX_VALUE);
    ec.deleteObjects((unique ? only(doomed) : doomed).toArray());
    JdoQueries.translating(
        () -> {
          work().flush();
          return doomed;
        });
    return doomed.size();
  }

  private static List<@Nullable Object> only(List<@Nullable Object> results) {
    if (results.size() > 1) {
      throw new JDOUserException("The query is unique, but has more than one result.");
    }
    return results;
  }

  private List<@Nullable Object> run(Compiled compiled, @Nullable Map<?, ?> values, int most) {
    Thread thread = Thread.currentThread();
    running.add(thread);
    try {
      return JdoQueries.translating(
          () ->
              ((KindredContext) ec)
                  .alone(() -> results(compiled, values, most, () -> !running.contains(thread))));
    } finally {
      running.remove(thread);
    }
  }

  /** Returns the results of one execution, or at least so many of them. */
  List<@Nullable Object> results(
      Compiled compiled, @Nullable Map<?, ?> values, int most, BooleanSupplier cancelled) {
    return list(compiled, invocation(compiled, values, cancelled), most);
  }

  final List<@Nullable Object> list(Compiled compiled, Invocation call, int most) {
    if (locking != null ? locking : call.readsLock(work())) {
      Duration wait = requireNonNullElse(call.timeout(), Session.LOCK_TIMEOUT);
      return list(compiled, call, most, new RowLock(LockMode.EXCLUSIVE, wait, false));
    }
    return work().session().inOneState(() -> list(compiled, call, most, null));
  }

  private List<@Nullable Object> list(
      Compiled compiled, Invocation call, int most, @Nullable RowLock lock) {
    List<Object> made = new ArrayList<>();
    Consumer<Object> noted = ownPlan == null ? object -> {} : made::add;
    lastRun = new QueryRun(work(), call, output(compiled), most == Integer.MAX_VALUE);
    List<@Nullable Object> results =
        lock == null
            ? lastRun.toList(work(), most, noted)
            : lastRun.toLockedList(work(), most, noted, lock);
    fetch(made);
    return results;
  }

  @Override
  public void setSerializeRead(@Nullable Boolean serialize) {
    super.setSerializeRead(serialize);
    locking = serialize;
  }

  /** Loads what the query's own fetch plan asks for. */
  final void fetch(List<Object> objects) {
    if (ownPlan != null) {
      FetchGraph.fetch(work(), objects, ownPlan);
    }
  }

  @Override
  public FetchPlan getFetchPlan() {
    ownPlan = super.getFetchPlan();
    return ownPlan;
  }

  @Override
  public void setFetchPlan(FetchPlan plan) {
    super.setFetchPlan(plan);
    ownPlan = plan;
  }

  /** Starts a run, whose results are read as they are asked for. */
  QueryRun start(
      Compiled compiled, @Nullable Map<?, ?> values, boolean gathered, BooleanSupplier cancelled) {
    lastRun =
        new QueryRun(work(), invocation(compiled, values, cancelled), output(compiled), gathered);
    return lastRun;
  }

  private Output output(Compiled compiled) {
    return JdoResultClass.of(
        options().bind(compiled.query).outputs(), compiled.resultNames, compiled.resultClass);
  }

  /** Flushes, so that the call sees the manager's changes. */
  Invocation invocation(Compiled compiled, @Nullable Map<?, ?> values, BooleanSupplier cancelled) {
    if (Boolean.TRUE.equals(locking) && !ec.getTransaction().isActive()) {
      throw new JDOUserException(
          "A query with SerializeRead needs a transaction to hold its locks.");
    }
    work().flush();
    QueryOptions options = options();
    BoundQuery bound = options.bind(compiled.query());
    JdoqlArguments arguments = arguments(compiled, values);
    arguments.requireOwn(work());
    Window page =
        window(
            arguments.rangeEnd(fromInclParam, fromInclNo),
            arguments.rangeEnd(toExclParam, toExclNo));
    Integer timeout =
        getDatastoreReadTimeoutMillis() != null
            ? getDatastoreReadTimeoutMillis()
            : ec.getIntProperty(org.datanucleus.PropertyNames.PROPERTY_DATASTORE_READ_TIMEOUT);
    return new Invocation(
        bound,
        arguments.valuesFor(
            bound, compiled.candidates == null ? null : compiled.candidates.objects),
        page,
        options,
        timeout == null || timeout <= 0 ? null : Duration.ofMillis(timeout),
        cancelled);
  }

  UnitOfWork work() {
    return ((KindredContext) ec).unitOfWork();
  }

  private JdoqlArguments arguments(Compiled compiled, @Nullable Map<?, ?> values) {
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
