package dev.kindred.conformance.oracle;

import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.criteria.AbstractQuery;
import jakarta.persistence.criteria.From;
import jakarta.persistence.criteria.Join;
import jakarta.persistence.criteria.JoinType;
import jakarta.persistence.criteria.ListJoin;
import jakarta.persistence.criteria.MapJoin;
import jakarta.persistence.criteria.Subquery;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Generates the FROM and WHERE clauses of one query or subquery. */
@SuppressWarnings({"rawtypes", "unchecked"})
final class RandomSelect {
  final RandomQuery query;
  final Dice dice;
  final RandomValues values;
  final RandomConditions conditions;

  /** Whether paths may lead through relations. */
  boolean joinsImplicitly = true;

  private final RandomSelect outer;
  private final List<Part> variables = new ArrayList<>();
  private final StringBuilder from = new StringBuilder();
  private final List<Consumer<Part.Context>> sources = new ArrayList<>();
  private final List<String> leftJoinedToTeam = new ArrayList<>();
  private Part where;
  private boolean joinedToItself;

  RandomSelect(RandomQuery query, RandomSelect outer, Class<?> root) {
    this.query = query;
    this.dice = query.dice;
    this.outer = outer;
    this.values = new RandomValues(this);
    this.conditions = new RandomConditions(this, values);
    addRoot(root);
  }

  RandomSelect inner() {
    RandomSelect inner = new RandomSelect(query, this, dice.of(Company.CLASSES));
    if (dice.oneIn(4)) {
      inner.join();
    }
    return inner;
  }

  Part anyVariable() {
    return dice.of(variables);
  }

  Part root() {
    return variables.get(0);
  }

  Part ownEntity() {
    return dice.of(
        variables.stream().filter(variable -> Fields.isEntity(variable.type())).toList());
  }

  private Part declare(Class<?> type) {
    String name = query.newName();
    Part variable = new Part(name, type, context -> context.variables().get(name));
    variables.add(variable);
    return variable;
  }

  private void addRoot(Class<?> type) {
    String name = declare(type).jpql();
    from.append(from.isEmpty() ? " from " : ", ")
        .append(type.getSimpleName())
        .append(' ')
        .append(name);
    sources.add(
        context -> context.variables().put(name, ((AbstractQuery) context.query()).from(type)));
  }

  void join() {
    // After a join of a class to itself, Hibernate mistakes one side's relations for the other's.
    if (joinedToItself) {
      return;
    }
    Part holder = ownEntity();
    List<Field> fields =
        Fields.of(
            holder.type(), field -> Fields.isPlural(field) || Fields.isEntity(field.getType()));
    Field field = fields.isEmpty() || dice.oneIn(8) ? null : dice.of(fields);
    Class<?> type = field == null ? dice.of(Company.CLASSES) : Fields.held(field);
    // Hibernate tests the class of a root in WHERE, and takes the id of a joined entity from the
    // foreign key. Either would undo a right join, and the second the ON of a left join.
    boolean preservable =
        outer == null
            && Fields.root(root().type()) == root().type()
            && (field == null
                || field.isAnnotationPresent(OneToMany.class)
                    && holder.type() == Company.Team.class);
    // It also moves an inner join before a right one.
    JoinType kind =
        dice.oneIn(2) && !hasRightJoin()
            ? JoinType.INNER
            : preservable && dice.oneIn(3) ? JoinType.RIGHT : JoinType.LEFT;
    joinedToItself = field == null && Fields.root(type) == Fields.root(root().type());
    // It writes a join right after its holder, ahead of later variables that ON might name.
    boolean inPlace = holder == root() || holder == variables.get(variables.size() - 1);
    Part joined = declare(type);
    if (kind == JoinType.LEFT && field != null && holder.type() == Company.Team.class) {
      leftJoinedToTeam.add(joined.jpql());
    }
    if (field != null && field.getType() == Map.class) {
      variables.add(
          Part.of("key(%s)", String.class, (builder, of) -> ((MapJoin) of[0]).key(), joined));
    } else if (field != null && field.isAnnotationPresent(OrderColumn.class)) {
      variables.add(
          Part.of("index(%s)", Integer.class, (builder, of) -> ((ListJoin) of[0]).index(), joined));
    }
    // Hibernate puts the joins of a path in ON in places that depend on its version.
    boolean before = joinsImplicitly;
    joinsImplicitly = false;
    Part drawn =
        field == null
            ? link(joined, holder)
            : inPlace && dice.oneIn(3) && (kind == JoinType.INNER || Fields.isPlural(field))
                ? conditions.condition(0)
                : null;
    // Hibernate joins a list a second time for its index in ON.
    Part on = drawn == null || drawn.jpql().contains("index(") ? null : drawn;
    joinsImplicitly =
        before
            && kind != JoinType.RIGHT
            && (on == null || !on.jpql().matches(".*\\.(boss|team|person|assignee|badge)\\b.*"));
    from.append(kind == JoinType.INNER ? "" : " " + kind.name().toLowerCase(Locale.ROOT))
        .append(" join ")
        .append(field == null ? type.getSimpleName() : holder.jpql() + "." + field.getName())
        .append(' ')
        .append(joined.jpql())
        .append(on == null ? "" : " on " + on.jpql());
    sources.add(
        context -> {
          From parent = (From) holder.build(context);
          Join join = field == null ? parent.join(type, kind) : parent.join(field.getName(), kind);
          context.variables().put(joined.jpql(), join);
          if (on != null) {
            join.on(on.build(context));
          }
        });
  }

  /** Returns a comparison between two entities: by a relation if there is one, or by values. */
  private Part link(Part one, Part other) {
    List<Part> links = new ArrayList<>();
    for (Field field :
        Fields.of(
            one.type(),
            each ->
                !Fields.isPlural(each)
                    && !Fields.isInverse(each)
                    && each.getType() != Company.Address.class)) {
      Part own = one.get(field.getName(), Fields.held(field));
      if (field.getType().isAssignableFrom(other.type())) {
        Collections.addAll(
            links, RandomConditions.equal(own, other), RandomConditions.equal(own, other));
      }
      for (Field match :
          Fields.of(
              other.type(),
              each ->
                  !Fields.isPlural(each)
                      && !Fields.isInverse(each)
                      && Fields.held(each) == own.type())) {
        links.add(conditions.compare(own, other.get(match.getName(), own.type())));
      }
    }
    // In a subquery, Hibernate takes the team of a left-joined member for its holder, even if null.
    if (outer != null && outer.leftJoinedToTeam.contains(other.jpql())) {
      links.removeIf(link -> link.jpql().contains(other.jpql() + ".team"));
    }
    return dice.of(links);
  }

  /** Adds another root, which a condition ties to the first. */
  void cross() {
    Part first = ownEntity();
    addRoot(dice.of(Company.CLASSES));
    and(link(variables.get(variables.size() - 1), first));
  }

  void filter() {
    if (outer != null && !dice.oneIn(4)) {
      and(link(root(), outer.ownEntity()));
    }
    if (!dice.oneIn(outer == null ? 8 : 3)) {
      and(
          conditions.condition(
              outer == null ? dice.below(3) : outer.outer == null ? dice.below(2) : 0));
    }
    if (root().type() == Company.Person.class && !hasRightJoin() && dice.oneIn(8)) {
      and(conditions.treated(root()));
    }
  }

  private void and(Part condition) {
    where = where == null ? condition : RandomConditions.and(where, condition);
  }

  String clauses() {
    return from + (where == null ? "" : " where " + where.jpql());
  }

  boolean hasOuterJoin() {
    return from.indexOf(" left join ") >= 0 || hasRightJoin();
  }

  boolean hasRightJoin() {
    return from.indexOf(" right join ") >= 0;
  }

  void build(Part.Context context) {
    sources.forEach(source -> source.accept(context));
    if (where != null) {
      ((AbstractQuery) context.query()).where(where.build(context));
    }
  }

  Part aggregated(Class<?> type) {
    return subquery(values.aggregate(type));
  }

  Part subquery(Part column) {
    filter();
    return new Part(
        "(select " + column.jpql() + clauses() + ")",
        column.type(),
        context -> {
          Subquery subquery = context.query().subquery(column.type());
          Part.Context inner = context.within(subquery);
          build(inner);
          return subquery.select(column.build(inner));
        });
  }
}
