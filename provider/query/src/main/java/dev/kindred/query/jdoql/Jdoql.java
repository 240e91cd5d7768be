package dev.kindred.query.jdoql;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.store.Catalog;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.MappedQuery;
import dev.kindred.query.model.Model;
import dev.kindred.query.syntax.Places;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Logic;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A compiled JDOQL query. Every part of it is either kept or refused. Safe for many threads. */
public final class Jdoql {
  /** The parameter that holds a query's candidate collection. No query can write its name. */
  public static final String CANDIDATES = "the candidates";

  /** Each choice of collections for a variable multiplies the conditions beside it. */
  private static final int MOST_EXPANSIONS = 1_000;

  final Model model;
  final Places places = new Places();
  final TypeNames types;
  private final Map<String, Class<?>> parameters = new LinkedHashMap<>();
  private final Statement.Select select;
  private final MappedQuery query;
  private final Class<?> candidateClass;
  private boolean declaresParameters;
  private int frames;
  private int expansions;

  /**
   * Compiles a query.
   *
   * @throws InvalidQueryException with the position in its clause, if it is wrong
   */
  public Jdoql(JdoqlClauses clauses, Supplier<? extends Model> models, Catalog catalog) {
    this.model = models.get();
    this.types = new TypeNames(model);
    Frame frame = frame(null);
    this.select = new JdoqlSelect(frame).outermost(clauses);
    this.candidateClass = requireNonNull(frame.candidate).javaClass();
    this.query = new MappedQuery(select, places, Logic.JAVA, models, catalog);
  }

  /** Returns the query. Its parameters are named with a colon. */
  public MappedQuery query() {
    return query;
  }

  /** Returns the candidate class. */
  public Class<?> candidateClass() {
    return candidateClass;
  }

  /** Returns the parameters' types by name: in declared order, or else as they first appear. */
  public Map<String, Class<?>> parameters() {
    return Collections.unmodifiableMap(parameters);
  }

  /** Returns the name of each result, by which a result class takes it, or null for it. */
  public List<@Nullable String> resultNames() {
    List<@Nullable String> names = new ArrayList<>();
    select
        .items()
        .forEach(
            item ->
                names.add(
                    item.alias() != null
                        ? item.alias()
                        : item.value() instanceof Syntax.Field field
                            ? field.name()
                            : item.value() instanceof Syntax.Name name
                                    && !name.name().equals("this")
                                ? name.name()
                                : candidateClass.getSimpleName()));
    return names.isEmpty() ? List.of(candidateClass.getSimpleName()) : names;
  }

  /** Returns a class by a name that the query could use for it. */
  public Class<?> classNamed(String name) {
    return types.require(name);
  }

  Frame frame(@Nullable Frame outer) {
    return new Frame(this, outer, frames++ == 0 ? "this" : "this#" + frames);
  }

  void countExpansion() {
    if (++expansions > MOST_EXPANSIONS) {
      throw new InvalidQueryException(
          "Too many variables range over a choice of collections; declare their classes");
    }
  }

  void declareParameter(String name, Class<?> type) {
    declaresParameters = true;
    parameters.put(name, type);
  }

  Syntax implicitParameter(String name) {
    if (declaresParameters && !parameters.containsKey(name)) {
      throw new InvalidQueryException(
          "The query declares its parameters, so it must declare " + name + " too");
    }
    return new Syntax.Parameter(
        ":" + name, parameters.computeIfAbsent(name, unused -> Object.class));
  }
}
