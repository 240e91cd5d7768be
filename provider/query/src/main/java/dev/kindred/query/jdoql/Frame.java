package dev.kindred.query.jdoql;

import dev.kindred.query.model.EntityType;
import dev.kindred.query.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The names of one query or subquery. */
final class Frame {
  final Jdoql whole;

  /** What the binder calls the candidate, which no other frame's is called. */
  final String alias;

  /** The variables with their declared types, or Object for an implicit one. */
  final Map<String, Class<?>> variables = new LinkedHashMap<>();

  /**
   * What the parameters of an added subquery, and the variables that stand for subqueries, mean.
   */
  final Map<String, Supplier<Syntax>> substitutes = new HashMap<>();

  final Set<String> resultAliases = new HashSet<>();

  /** This frame's variables that have been named since it was last emptied. */
  Set<String> used = new LinkedHashSet<>();

  @Nullable EntityType candidate;

  /** The name that the query gives its candidate, or null for {@code this}. */
  @Nullable String writtenAlias;

  private final @Nullable Frame outer;

  Frame(Jdoql whole, @Nullable Frame outer, String alias) {
    this.whole = whole;
    this.outer = outer;
    this.alias = alias;
  }

  /** In a subquery that names its candidate, {@code this} is still that of the query around it. */
  Syntax self() {
    return writtenAlias != null && outer != null ? outer.self() : new Syntax.Name(alias);
  }

  /** Returns what a parameter that is written with a colon stands for. */
  Syntax parameter(String name) {
    Supplier<Syntax> substitute = substitutes.get(":" + name);
    return substitute != null
        ? substitute.get()
        : outer != null ? outer.parameter(name) : whole.implicitParameter(name);
  }

  /** Returns what a name stands for, or null. Parameters and variables hide fields. */
  @Nullable Syntax resolve(String name) {
    Supplier<Syntax> substitute = substitutes.get(name);
    if (substitute != null) {
      return substitute.get();
    } else if (variables.containsKey(name)) {
      used.add(name);
      return new Syntax.Name(name);
    } else if (name.equals(writtenAlias)) {
      return new Syntax.Name(alias);
    } else if (outer != null && outer.declares(name)) {
      return outer.resolve(name);
    } else if (candidate != null && candidate.attributes().containsKey(name)) {
      return new Syntax.Field(new Syntax.Name(alias), name);
    }
    return resultAliases.contains(name)
        ? new Syntax.Name(name)
        : outer == null ? null : outer.resolve(name);
  }

  boolean declares(String name) {
    return substitutes.containsKey(name)
        || variables.containsKey(name)
        || name.equals(writtenAlias)
        || outer != null && outer.declares(name);
  }

  /** Returns every name that could start a path. */
  List<String> names() {
    List<String> names = new ArrayList<>(variables.keySet());
    names.addAll(substitutes.keySet());
    names.addAll(candidate == null ? List.of() : candidate.attributes().keySet());
    names.addAll(outer == null ? List.of() : outer.names());
    return names;
  }

  /** Reads something, and adds the variables that it names to a set. */
  <T> T tracking(Set<String> named, Supplier<T> reading) {
    Set<String> before = used;
    used = named;
    try {
      return reading.get();
    } finally {
      before.addAll(named);
      used = before;
    }
  }
}
