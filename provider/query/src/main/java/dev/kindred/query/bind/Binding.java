package dev.kindred.query.bind;

import dev.kindred.query.model.Model;
import dev.kindred.query.syntax.Places;
import dev.kindred.query.syntax.SizeLimit;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Select;
import dev.kindred.query.tree.Subquery;
import dev.kindred.query.tree.Variable;
import java.time.DateTimeException;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all parts of one statement share while it is bound. */
final class Binding {
  /** Above what the fronts' limit on parentheses allows, and within half of a usual stack. */
  private static final int MOST_DEPTH = 256;

  final Model model;
  final Logic logic;
  final Places places;
  final Arguments arguments;
  final Types types;
  final Fetches fetches = new Fetches();

  /** The joins of collections, by the term that their alias stands for. */
  final Map<Term, Members> members = new IdentityHashMap<>();

  /** The entities whose object ids some terms are. */
  final Map<Term, Term.Instance> objectIds = new IdentityHashMap<>();

  /** The entities whose ids some terms are, where fields hold the id beside the key. */
  final Map<Term, Term.Instance> idsInFields = new IdentityHashMap<>();

  private final SizeLimit size = new SizeLimit(MOST_DEPTH);

  /**
   * The members of mapped-by relations. In SQL only a join has their ids, so a path to one drops
   * rows.
   */
  final Set<Variable> inverseSides = new HashSet<>();

  /**
   * The single entities that FROM joins. As in Hibernate, paths follow such a join even if it is
   * left.
   */
  final Set<Variable> declared = new HashSet<>();

  final Set<String> kinds = new HashSet<>();
  private int variables;
  private int subqueries;

  Binding(Model model, Logic logic, Places places) {
    this.model = model;
    this.logic = logic;
    this.places = places;
    this.arguments = new Arguments();
    this.types = new Types(model, arguments);
  }

  Variable variable(@Nullable String kind, String name, boolean optional) {
    if (kind != null) {
      kinds.add(kind);
    }
    return new Variable(variables++, kind, name, optional);
  }

  int variables() {
    return variables;
  }

  Subquery subquery(Subquery.Form form, Select select) {
    return new Subquery(form, select, ++subqueries);
  }

  /** Binds a part within the limits of size, and gives its position to any error that has none. */
  <T> T part(Object syntax, Supplier<T> bind) {
    try {
      size.enter();
      return bind.get();
    } catch (IllegalArgumentException | DateTimeException e) {
      throw places.locate(syntax, e);
    } finally {
      size.leave();
    }
  }

  void part(Object syntax, Runnable bind) {
    part(
        syntax,
        () -> {
          bind.run();
          return syntax;
        });
  }
}
