package dev.kindred.conformance.oracle;

import jakarta.persistence.EntityManager;
import jakarta.persistence.Parameter;
import jakarta.persistence.Query;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaDelete;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.CriteriaUpdate;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.From;
import jakarta.persistence.criteria.Nulls;
import jakarta.persistence.criteria.Order;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.criteria.Selection;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One generated statement, which any provider can run as JPQL or through the Criteria API. */
@SuppressWarnings({"rawtypes", "unchecked"})
final class RandomQuery {
  final Dice dice;

  /** Whether the order of the results is fully given. */
  boolean ordered;

  private final Map<String, Function<EntityManager, Object>> arguments = new LinkedHashMap<>();
  private final Map<String, String> shown = new LinkedHashMap<>();
  private String jpql;
  private BiFunction<EntityManager, Map<String, Expression>, Query> criteria;
  private int first;
  private int most = Integer.MAX_VALUE;
  private int names;

  private RandomQuery(long seed) {
    dice = new Dice(seed);
  }

  static RandomQuery select(long seed) {
    RandomQuery query = new RandomQuery(seed);
    if (query.dice.oneIn(12)) {
      query.compound();
    } else {
      query.simple();
    }
    return query;
  }

  static RandomQuery bulk(long seed) {
    RandomQuery query = new RandomQuery(seed);
    query.change();
    return query;
  }

  String newName() {
    return "v" + names++;
  }

  Part parameter(Class<?> type, Object value) {
    return parameter(type, String.valueOf(value), manager -> value);
  }

  /** Returns a parameter for an entity, which is null if the transaction has removed it. */
  Part entity(Class<?> type) {
    return entity(type, found -> found);
  }

  /** Like {@link #entity}, but the query is refused if the entity is gone. */
  Part storedEntity(Class<?> type) {
    return entity(type, Objects::requireNonNull);
  }

  private Part entity(Class<?> type, UnaryOperator<Object> check) {
    long id = 1 + dice.below(CompanyData.SIZES.get(Fields.root(type).getSimpleName()));
    return parameter(
        type,
        type.getSimpleName() + " " + id,
        manager -> check.apply(manager.find(Fields.root(type), id)));
  }

  private Part parameter(Class<?> type, String text, Function<EntityManager, Object> value) {
    String name = "p" + arguments.size();
    arguments.put(name, value);
    shown.put(name, text);
    return new Part(
        ":" + name,
        type,
        context ->
            context
                .parameters()
                .computeIfAbsent(name, unused -> context.builder().parameter(type, name)));
  }

  private RandomSelect source(int mostJoins, boolean selectsEntities) {
    RandomSelect select =
        new RandomSelect(
            this, null, dice.oneIn(3) ? Company.Person.class : dice.of(Company.CLASSES));
    for (int joins = dice.below(mostJoins + 1); joins > 0; joins--) {
      select.join();
    }
    if (dice.oneIn(10)) {
      select.cross();
    }
    // Beside a selected entity, Hibernate makes left joins of paths, against the specification.
    select.joinsImplicitly &= !selectsEntities || !select.clauses().contains(" join ");
    select.filter();
    select.joinsImplicitly &= !selectsEntities;
    return select;
  }

  private void simple() {
    boolean entities = dice.oneIn(2);
    RandomSelect select = source(3, entities);
    List<Part> columns = new ArrayList<>();
    List<Part> keys = new ArrayList<>();
    Part having = null;
    if (dice.oneIn(4)) {
      Stream.generate(
              () -> entities && dice.oneIn(2) ? select.ownEntity() : select.values.anyPath())
          .limit(dice.below(3))
          .forEach(keys::add);
      columns.addAll(keys);
      Stream.generate(() -> select.values.aggregate(null))
          .limit(1 + dice.below(2))
          .forEach(columns::add);
      having =
          keys.isEmpty() || dice.oneIn(2)
              ? null
              : select.conditions.compare(
                  select.values.aggregate(Long.class), RandomValues.literal(dice.below(4)));
    } else {
      Stream.generate(() -> column(select, entities))
          .limit(1 + dice.below(3))
          .forEach(columns::add);
    }
    // Hibernate also tells rows apart by hidden columns of an entity or an embedded object.
    boolean distinct =
        dice.oneIn(4)
            && (!entities
                || !select.clauses().matches(".* left join \\w+\\.(desk|person) .*")
                    && columns.stream()
                        .noneMatch(column -> column.type() == Company.Address.class));
    ordered =
        dice.oneIn(2)
            && columns.stream()
                .allMatch(
                    column ->
                        column.type() != Company.Address.class
                            && column.type() != Company.Phone.class);
    List<String> directions =
        columns.stream()
            .map(
                column ->
                    dice.of(
                        List.of(
                            "asc", "desc", "asc", "desc", "asc nulls last", "desc nulls first")))
            .toList();
    if (ordered && dice.oneIn(2)) {
      first = dice.below(3);
      most = 1 + dice.below(6);
    }
    jpql =
        "select "
            + (distinct ? "distinct " : "")
            + list(columns)
            + select.clauses()
            + (keys.isEmpty() ? "" : " group by " + list(keys))
            + (having == null ? "" : " having " + having.jpql())
            + (!ordered
                ? ""
                : IntStream.range(0, columns.size())
                    .mapToObj(
                        i ->
                            (Fields.isEntity(columns.get(i).type())
                                    ? columns.get(i).jpql() + ".id"
                                    : i + 1)
                                + " "
                                + directions.get(i))
                    .collect(Collectors.joining(", ", " order by ", "")));
    Part groupTest = having;
    criteria =
        (manager, parameters) -> {
          CriteriaBuilder builder = manager.getCriteriaBuilder();
          CriteriaQuery<Object> query = builder.createQuery().distinct(distinct);
          Part.Context context = new Part.Context(builder, query, new HashMap<>(), parameters);
          List<Expression> selected = select(select, columns, context);
          query.groupBy(keys.stream().<Expression<?>>map(key -> key.build(context)).toList());
          if (groupTest != null) {
            query.having(groupTest.build(context));
          }
          List<Order> orders = new ArrayList<>();
          for (int i = 0; ordered && i < selected.size(); i++) {
            Expression key =
                Fields.isEntity(columns.get(i).type())
                    ? ((Path) selected.get(i)).get("id")
                    : columns.get(i).jpql().matches("-?\\d+")
                        ? builder.literal(i + 1)
                        : selected.get(i);
            Nulls nulls =
                directions.get(i).endsWith("last")
                    ? Nulls.LAST
                    : directions.get(i).endsWith("first") ? Nulls.FIRST : Nulls.NONE;
            orders.add(
                directions.get(i).startsWith("asc")
                    ? builder.asc(key, nulls)
                    : builder.desc(key, nulls));
          }
          return manager.createQuery(query.orderBy(orders));
        };
  }

  private Part column(RandomSelect select, boolean entities) {
    Part column =
        dice.either(
            select::anyVariable,
            () ->
                select.values.path(
                    select.hasOuterJoin()
                        ? Company.Address.class
                        : dice.of(
                            List.of(
                                Company.Address.class, Company.Team.class, Company.Person.class))),
            select.values::anyPath,
            () -> select.values.value(select.values.anyPath().type(), 2));
    return column == null || !entities && Fields.isEntity(column.type())
        ? column(select, entities)
        : column;
  }

  private static List<Expression> select(
      RandomSelect select, List<Part> columns, Part.Context context) {
    select.build(context);
    List<Expression> selected = columns.stream().map(column -> column.build(context)).toList();
    ((CriteriaQuery) context.query())
        .select(
            selected.size() == 1
                ? selected.get(0)
                : context.builder().array(selected.toArray(Selection[]::new)));
    return selected;
  }

  private void compound() {
    Class<?> type = dice.of(List.of(String.class, Integer.class, Long.class));
    List<RandomSelect> sides = List.of(source(1, false), source(1, false));
    List<List<Part>> columns =
        sides.stream().map(side -> List.of(side.values.value(type, 1))).toList();
    String operator = dice.of(List.of("union", "union all", "intersect", "except"));
    jpql =
        IntStream.range(0, 2)
            .mapToObj(i -> "select " + list(columns.get(i)) + sides.get(i).clauses())
            .collect(Collectors.joining(" " + operator + " "));
    criteria =
        (manager, parameters) -> {
          CriteriaBuilder builder = manager.getCriteriaBuilder();
          List<CriteriaQuery<Object>> both = List.of(builder.createQuery(), builder.createQuery());
          IntStream.range(0, 2)
              .forEach(
                  i ->
                      select(
                          sides.get(i),
                          columns.get(i),
                          new Part.Context(builder, both.get(i), new HashMap<>(), parameters)));
          return manager.createQuery(
              switch (operator) {
                case "union" -> builder.union(both.get(0), both.get(1));
                case "union all" -> builder.unionAll(both.get(0), both.get(1));
                case "intersect" -> builder.intersect(both.get(0), both.get(1));
                default -> builder.except(both.get(0), both.get(1));
              });
        };
  }

  /** Only desks are deleted, since nothing refers to them. */
  private void change() {
    boolean deletes = dice.oneIn(4);
    Class type =
        deletes
            ? Company.Desk.class
            : dice.of(
                List.of(
                    Company.Person.class,
                    Company.Manager.class,
                    Company.Project.class,
                    Company.Team.class));
    RandomSelect select = new RandomSelect(this, null, type);
    select.joinsImplicitly = false;
    Part where = select.conditions.condition(1);
    Field field =
        dice.of(
            Fields.of(
                type,
                each ->
                    RandomValues.TYPES.contains(each.getType())
                        || each.getType() == Company.Team.class
                        || deletes));
    Part value =
        deletes
            ? null
            : Fields.isEntity(field.getType())
                ? entity(field.getType())
                : select.values.operand(
                    field.getType(), field.getType() == BigDecimal.class ? 0 : 1);
    String target = type.getSimpleName() + " " + select.root().jpql();
    jpql =
        (deletes
                ? "delete from " + target
                : "update "
                    + target
                    + " set "
                    + select.root().jpql()
                    + "."
                    + field.getName()
                    + " = "
                    + value.jpql())
            + " where "
            + where.jpql();
    criteria =
        (manager, parameters) -> {
          CriteriaBuilder builder = manager.getCriteriaBuilder();
          CriteriaDelete delete = builder.createCriteriaDelete(type);
          CriteriaUpdate update = builder.createCriteriaUpdate(type);
          From root = deletes ? delete.from(type) : update.from(type);
          Part.Context context =
              new Part.Context(
                  builder,
                  deletes ? delete : update,
                  Map.of(select.root().jpql(), root),
                  parameters);
          return deletes
              ? manager.createQuery(delete.where(where.build(context)))
              : manager.createQuery(
                  update
                      .set(root.get(field.getName()), value.build(context))
                      .where(where.build(context)));
        };
  }

  private static String list(List<Part> parts) {
    return parts.stream().map(Part::jpql).collect(Collectors.joining(", "));
  }

  Query create(EntityManager manager, boolean byCriteria) {
    Query query = byCriteria ? criteria.apply(manager, new HashMap<>()) : manager.createQuery(jpql);
    for (Parameter<?> parameter : query.getParameters()) {
      query.setParameter(parameter.getName(), arguments.get(parameter.getName()).apply(manager));
    }
    return most == Integer.MAX_VALUE ? query : query.setFirstResult(first).setMaxResults(most);
  }

  @Override
  public String toString() {
    Map<String, String> used = new LinkedHashMap<>(shown);
    used.keySet().removeIf(name -> !jpql.matches(".*:" + name + "\\b.*"));
    return jpql
        + " "
        + used
        + (most == Integer.MAX_VALUE ? "" : " from " + first + ", at most " + most);
  }
}
