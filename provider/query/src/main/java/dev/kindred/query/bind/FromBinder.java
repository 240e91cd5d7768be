package dev.kindred.query.bind;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.model.Attribute;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Statement.Join;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.From;
import dev.kindred.query.tree.Source;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the roots and joins of a FROM clause into a scope. */
final class FromBinder {
  private final Scope scope;
  private final Binding binding;
  private final Terms terms;

  /** Where the sources and the conditions of the last root start. */
  private int firstSource;

  private int firstCondition;

  /**
   * What a part of the clause adds.
   *
   * @param from its sources and their conditions
   * @param term what its alias stands for
   * @param identity what tells its rows apart, or null if there is at most one
   */
  private record Part(From from, Term term, @Nullable Expression identity) {}

  FromBinder(Scope scope) {
    this.scope = scope;
    this.binding = scope.binding;
    this.terms = new Terms(scope);
  }

  /** Binds one part, and returns what its alias stands for. */
  Term bind(Statement.Source source) {
    return binding.part(source, () -> add(source));
  }

  private Term add(Statement.Source source) {
    boolean root = source.join() == Join.ROOT;
    boolean optional = !root && source.join() != Join.INNER;
    String alias =
        source.alias() == null && root && scope.variable("this") == null ? "this" : source.alias();
    if (root) {
      firstSource = scope.sources.size();
      firstCondition = scope.conditions.size();
    }
    Syntax origin =
        source.source() instanceof Syntax.Treat treat ? treat.entity() : source.source();
    Part part =
        isEntityName(origin) ? extent(origin, alias, optional) : path(source, origin, optional);
    if (source.source() instanceof Syntax.Treat treat) {
      part = treated(part, terms.entityType(treat.type()));
    }
    scope.declare(alias, part.term);
    recordFetch(source, origin, part);
    From from = source.on() == null ? part.from : part.from.and(on(source.on()));
    if (source.join() == Join.RIGHT || source.join() == Join.FULL) {
      preserve(from, part.term, source.join() == Join.FULL);
    } else if (!optional || !from.sources().isEmpty()) {
      scope.add(from, optional, part.identity == null);
    } else if (source.on() != null) {
      throw InvalidQueryException.unsupported(
          "ON in a left join of an embedded object", "put the condition in WHERE");
    }
    if (part.identity != null) {
      scope.identity.add(part.identity);
    }
    return part.term;
  }

  /** A single name is first that of an entity, and a longer one first a path. */
  private boolean isEntityName(Syntax source) {
    String name = source.qualifiedName();
    if (name == null) {
      return source instanceof Syntax.Extent;
    }
    String first = name.split("\\.", 2)[0];
    return first.equals(name) && binding.model.entity(name) != null
        || scope.variable(first) == null
            && scope.holderOf(first) == null
            && (first.equals(name)
                || binding.model.entity(name) != null
                || scope.names().isEmpty());
  }

  private Part extent(Syntax name, @Nullable String alias, boolean optional) {
    EntityType type = terms.entityType(name);
    Variable variable =
        binding.variable(type.kind(), requireNonNullElse(alias, type.name()), optional);
    Term.Instance instance = Term.Instance.of(type, variable);
    return new Part(
        Paths.extent(
            type, !(name instanceof Syntax.Extent extent) || extent.subclasses(), variable),
        instance,
        instance.reference());
  }

  private Part path(Statement.Source source, Syntax path, boolean optional) {
    Term target = optional ? scope.keepingRows(() -> joinTarget(path)) : joinTarget(path);
    String name =
        source.alias() != null
            ? source.alias()
            : path instanceof Syntax.Field field ? field.name() : "member";
    if (target instanceof Term.Name unknown) {
      throw unknown.unknown();
    } else if (target instanceof Term.Plural plural) {
      Members members = Members.of(plural, name, optional, scope);
      boolean single = plural.attribute() instanceof Attribute.Linked linked && !linked.many();
      if (single) {
        Variable member = members.keyHolder().entity();
        scope.joinedBy.put(member, new Expression.KeyOf(plural.holder().entity()));
        if (isPlain(source, plural)) {
          share(List.of(plural.holder().entity(), plural.attribute()), member);
          share(new Expression.KeyOf(member), member);
        }
      } else {
        binding.members.put(members.element(), members);
      }
      return new Part(
          members.from().and(plural.guard()),
          members.element(),
          single ? null : members.identity());
    } else if (!(target instanceof Term.Instance reference) || reference.variable() != null) {
      return new Part(
          new From(List.of(), optional ? Condition.ALWAYS : target.guard()), target, null);
    } else {
      Variable variable = binding.variable(reference.type().kind(), name, optional);
      scope.joinedBy.put(variable, reference.key());
      // The holder's own property then answers for the entity's key, which may save the join.
      boolean plain = isPlain(source, reference);
      if (plain) {
        share(reference.key(), variable);
      }
      Term joined =
          plain
              ? new Term.Instance(reference.type(), reference.key(), variable, Condition.ALWAYS)
              : Term.Instance.of(reference.type(), variable);
      return new Part(
          new From(List.of(new Source.Entities(variable)), Paths.link(variable, reference))
              .and(reference.guard()),
          joined,
          null);
    }
  }

  /** Tells whether a join finds just what its path leads to. */
  private static boolean isPlain(Statement.Source source, Term target) {
    return source.on() == null
        && !(source.source() instanceof Syntax.Treat)
        && target.guard().equals(Condition.ALWAYS)
        && source.join() != Join.RIGHT
        && source.join() != Join.FULL;
  }

  private void share(Object path, Variable variable) {
    scope.rememberJoin(path, variable);
    binding.declared.add(variable);
  }

  /** The last step of the path is left for this join to make. */
  private Term joinTarget(Syntax path) {
    if (path instanceof Syntax.Field field
        && terms.bind(field.holder()) instanceof Term.Instance holder
        && holder.type().attributes().get(field.name()) instanceof Attribute.Linked linked) {
      return new Term.Plural(
          new Term.Holder(holder.type(), new Paths(scope).variableOf(holder), null),
          linked,
          field.name(),
          holder.guard());
    }
    return terms.bind(path);
  }

  private Part treated(Part part, EntityType type) {
    Term.Instance instance = new Paths(scope).treat(Aspects.entity(part.term), type);
    Term.Instance member =
        new Term.Instance(type, instance.key(), instance.variable(), Condition.ALWAYS);
    Members members = binding.members.get(part.term);
    if (members != null) {
      binding.members.put(member, members);
    }
    return new Part(part.from.and(instance.guard()), member, part.identity);
  }

  private void recordFetch(Statement.Source source, Syntax path, Part part) {
    List<String> fields = new ArrayList<>();
    Syntax start = path;
    while (start instanceof Syntax.Field || start instanceof Syntax.Treat) {
      if (start instanceof Syntax.Field field) {
        fields.add(0, field.name());
      }
      start =
          start instanceof Syntax.Field field ? field.holder() : ((Syntax.Treat) start).entity();
    }
    Term holder = start instanceof Syntax.Name name ? scope.variable(name.name()) : null;
    if (holder == null && source.join() != Join.ROOT && start instanceof Syntax.Name name) {
      holder = scope.holderOf(name.name());
      fields.add(0, name.name());
    }
    if (holder != null && holder != part.term && !fields.isEmpty()) {
      binding.fetches.joined(part.term, holder, fields, source.fetch(), part.identity != null);
    } else if (source.fetch()) {
      throw new InvalidQueryException("Only a relation can be fetched");
    }
  }

  /** The joins that a path in ON needs belong inside the join, so they go into an EXISTS. */
  private Condition on(Syntax syntax) {
    List<Condition> parts = new ArrayList<>();
    for (Syntax part : syntax instanceof Syntax.And and ? and.parts() : List.of(syntax)) {
      Scope inner = scope.inner();
      Condition condition = new Terms(inner).condition(part);
      From from = inner.from().and(condition);
      parts.add(from.sources().isEmpty() ? from.where() : new Predicates(scope).exists(from));
    }
    return Condition.all(parts);
  }

  private void preserve(From matches, Term term, boolean full) {
    if (!(term instanceof Term.Instance instance)
        || instance.variable() == null
        || matches.sources().isEmpty()) {
      throw new InvalidQueryException("The right side of a RIGHT or FULL join must be an entity");
    }
    List<Source> sources = scope.sources.subList(firstSource, scope.sources.size());
    List<Condition> conditions = scope.conditions.subList(firstCondition, scope.conditions.size());
    From left = new From(List.copyOf(sources), Condition.all(conditions));
    sources.clear();
    conditions.clear();
    scope.sources.add(
        new Source.Preserving(
            left, matches, Paths.extent(instance.type(), true, instance.variable()), full));
    scope.identity.add(Term.Instance.of(instance.type(), instance.variable()).reference());
    scope.forgetJoins();
  }
}
