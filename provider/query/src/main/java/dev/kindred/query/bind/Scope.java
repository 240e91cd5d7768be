package dev.kindred.query.bind;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.From;
import dev.kindred.query.tree.Grouping;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Source;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The variables, sources and aggregates of one query or subquery. */
final class Scope {
  /** Planning takes time that grows with the cube of this. */
  private static final int MOST_SOURCES = 100;

  final Binding binding;
  final List<Source> sources = new ArrayList<>();
  final List<Condition> conditions = new ArrayList<>();

  /** The values that tell the rows apart. */
  final List<Expression> identity = new ArrayList<>();

  final List<Grouping.Aggregate> aggregates = new ArrayList<>();

  /** For each variable that is joined to a single entity, what decides which entity that is. */
  final Map<Variable, Expression> joinedBy = new HashMap<>();

  /** The joins of the collections that are named as a whole, and the subqueries for their sizes. */
  final Map<Term.Plural, Members> wholeCollections = new HashMap<>();

  final Map<Term.Plural, Expression> sizes = new HashMap<>();

  /** The members that are named by an index or a key. */
  final Map<Syntax.ElementAt, Term> elements = new HashMap<>();

  /** Whether a path through a null keeps its row. */
  boolean joinsLeft;

  boolean allowsAggregates;

  private final @Nullable Scope parent;
  private final Map<String, Term> variables = new LinkedHashMap<>();
  private final Map<String, Term> results = new LinkedHashMap<>();
  private final List<Term.Instance> entities = new ArrayList<>();
  private final Map<Object, Variable> joins = new HashMap<>();

  Scope(Binding binding, @Nullable Scope parent) {
    this.binding = binding;
    this.parent = parent;
    this.joinsLeft = binding.logic == Logic.JAVA;
  }

  Scope inner() {
    return new Scope(binding, this);
  }

  boolean isOutermost() {
    return parent == null;
  }

  From from() {
    return new From(List.copyOf(sources), Condition.all(conditions));
  }

  /** Joins some sources. */
  void add(From from, boolean left, boolean single) {
    if (left) {
      sources.add(new Source.Optional(from, single));
    } else {
      sources.addAll(from.sources());
      conditions.add(from.where());
    }
    if (sources.size() > MOST_SOURCES) {
      throw new InvalidQueryException(
          "A query may join at most " + MOST_SOURCES + " sources; split it");
    }
  }

  /** Binds something during which paths through nulls keep their rows. */
  <T> T keepingRows(Supplier<T> bind) {
    boolean before = joinsLeft;
    joinsLeft = true;
    try {
      return bind.get();
    } finally {
      joinsLeft = before;
    }
  }

  /** Declares a source's variable, so that it and its fields can be named. */
  void declare(@Nullable String name, Term term) {
    if (name != null && variables.put(key(name), term) != null) {
      throw new InvalidQueryException("The name " + name + " is declared twice");
    }
    if (term instanceof Term.Instance entity) {
      entities.add(entity);
    }
  }

  void declareResult(String alias, Term term) {
    if (results.put(key(alias), term) != null) {
      throw new InvalidQueryException("The alias " + alias + " is used twice");
    }
  }

  @Nullable Term variable(String name) {
    Term term = variables.get(key(name));
    return term != null || parent == null ? term : parent.variable(name);
  }

  @Nullable Term result(String alias) {
    return results.get(key(alias));
  }

  /** Returns the entity that a field without a qualifier belongs to, or null. */
  Term.@Nullable Instance holderOf(String field) {
    List<Term.Instance> holders =
        entities.stream().filter(entity -> entity.type().attributes().containsKey(field)).toList();
    if (holders.size() > 1 && holders.get(0) != variables.get("this")) {
      throw new InvalidQueryException(
          "More than one variable has the field " + field + "; write the variable before it");
    }
    return !holders.isEmpty() ? holders.get(0) : parent == null ? null : parent.holderOf(field);
  }

  /** Returns every name that could start a path. */
  List<String> names() {
    List<String> names = new ArrayList<>(variables.keySet());
    names.addAll(results.keySet());
    entities.forEach(entity -> names.addAll(entity.type().attributes().keySet()));
    if (parent != null) {
      names.addAll(parent.names());
    }
    return names;
  }

  /** Returns the variable that is joined for a path to a single entity, or null. */
  @Nullable Variable joined(Object path) {
    Variable variable = joins.get(path);
    return variable != null || parent == null ? variable : parent.joined(path);
  }

  void rememberJoin(Object path, Variable variable) {
    joins.putIfAbsent(path, variable);
  }

  /** After a right join, an inner join before it no longer has a value in every row. */
  void forgetJoins() {
    joins.clear();
  }

  /** JPQL's variables have no letter case, and JDOQL's do. */
  private String key(String name) {
    return binding.logic == Logic.JAVA ? name : name.toLowerCase(Locale.ROOT);
  }
}
