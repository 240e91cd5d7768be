package dev.kindred.conformance.oracle;

import dev.kindred.conformance.oracle.Company.Person;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.criteria.Subquery;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Generates the conditions of one query or subquery. */
@SuppressWarnings({"rawtypes", "unchecked"})
final class RandomConditions {
  private final RandomSelect select;
  private final RandomValues values;
  private final Dice dice;

  RandomConditions(RandomSelect select, RandomValues values) {
    this.select = select;
    this.values = values;
    this.dice = select.dice;
  }

  private static Part test(
      String format, BiFunction<CriteriaBuilder, Expression[], Expression> build, Part... parts) {
    return Part.of(format, Boolean.class, build, parts);
  }

  static Part and(Part left, Part right) {
    return test("(%s and %s)", (builder, of) -> builder.and(of[0], of[1]), left, right);
  }

  Part condition(int depth) {
    if (depth > 0 && !dice.oneIn(3)) {
      Part first = condition(depth - 1);
      return dice.either(
          () -> and(first, condition(depth - 1)),
          () -> and(first, condition(0)),
          () ->
              test(
                  "(%s or %s)",
                  (builder, of) -> builder.or(of[0], of[1]), first, condition(depth - 1)),
          () -> test("not (%s)", (builder, of) -> builder.not(of[0]), first));
    }
    Part test =
        dice.either(
            () -> ofValue(depth),
            () -> ofValue(0),
            () -> ofValue(1),
            this::ofEntity,
            this::ofCollection,
            () -> depth > 0 || dice.oneIn(3) ? ofSubquery() : null);
    return test != null ? test : ofValue(0);
  }

  Part compare(Part left, Part right) {
    boolean ordered =
        left.type() != Boolean.class && !left.type().isEnum() && !Fields.isEntity(left.type());
    return switch (dice.below(ordered ? 8 : 4)) {
      case 3 ->
          test(
              dice.oneIn(2) ? "%s <> %s" : "%s != %s",
              (builder, of) -> builder.notEqual(of[0], of[1]),
              left,
              right);
      case 4 -> test("%s < %s", (builder, of) -> builder.lessThan(of[0], of[1]), left, right);
      case 5 ->
          test("%s <= %s", (builder, of) -> builder.lessThanOrEqualTo(of[0], of[1]), left, right);
      case 6 -> test("%s > %s", (builder, of) -> builder.greaterThan(of[0], of[1]), left, right);
      case 7 ->
          test(
              "%s >= %s", (builder, of) -> builder.greaterThanOrEqualTo(of[0], of[1]), left, right);
      default -> equal(left, right);
    };
  }

  static Part equal(Part left, Part right) {
    return test("%s = %s", (builder, of) -> builder.equal(of[0], of[1]), left, right);
  }

  private Part ofValue(int depth) {
    Part path = values.anyPath();
    Class<?> type = path.type();
    Part value = depth == 0 ? path : values.value(type, depth);
    return switch (dice.below(10)) {
      case 0 -> nullTest(value);
      case 1 ->
          test(
              "%s in (%s, %s, %s)",
              (builder, of) -> of[0].in(of[1], of[2], of[3]),
              value,
              values.constant(type),
              values.constant(type),
              values.operand(type, 0));
      case 2 -> among(value);
      case 3 ->
          type == Boolean.class || type.isEnum()
              ? nullTest(value)
              : test(
                  "%s between %s and %s",
                  (builder, of) -> builder.between(of[0], of[1], of[2]),
                  value,
                  values.constant(type),
                  values.operand(type, 0));
      case 4 -> like(values.value(String.class, depth));
      case 5 ->
          RandomValues.NUMBERS.contains(type)
              ? compare(value, values.value(dice.of(RandomValues.NUMBERS), 0))
              : optional(value);
      default -> compare(value, values.operand(type, depth));
    };
  }

  private Part nullTest(Part value) {
    return dice.oneIn(2)
        ? test("%s is null", (builder, of) -> builder.isNull(of[0]), value)
        : test("%s is not null", (builder, of) -> builder.isNotNull(of[0]), value);
  }

  private Part optional(Part value) {
    Part parameter =
        select.query.parameter(value.type(), dice.oneIn(2) ? null : dice.value(value.type()));
    return test(
        "(%s is null or %s = %s)",
        (builder, of) -> builder.or(builder.isNull(of[0]), builder.equal(of[1], of[2])),
        parameter,
        value,
        parameter);
  }

  private Part among(Part value) {
    List<?> list = Stream.generate(() -> dice.value(value.type())).limit(dice.below(4)).toList();
    Part parameter = select.query.parameter(List.class, list);
    return dice.oneIn(3)
        ? test("%s not in %s", (builder, of) -> builder.not(of[0].in(of[1])), value, parameter)
        : test("%s in %s", (builder, of) -> of[0].in(of[1]), value, parameter);
  }

  private Part like(Part text) {
    String written =
        dice.of(List.of("a%", "A%", "an_", "%n", "%o%", "a!_%", "%!%", "_", "%", "bob", "it'%"));
    Part pattern =
        dice.oneIn(2)
            ? RandomValues.literal(written)
            : select.query.parameter(String.class, written);
    return dice.either(
        () ->
            test(
                "%s like %s escape '!'",
                (builder, of) -> builder.like(of[0], of[1], '!'), text, pattern),
        () -> test("%s not like %s", (builder, of) -> builder.notLike(of[0], of[1]), text, pattern),
        () ->
            test(
                "%s ilike %s",
                (builder, of) -> builder.like(builder.lower(of[0]), builder.lower(of[1])),
                text,
                pattern));
  }

  private Part ofEntity() {
    Part entity =
        values.path(
            dice.of(List.of(Person.class, Person.class, Company.Team.class, Company.Badge.class)));
    if (entity == null) {
      return null;
    }
    Part other = values.path(entity.type());
    Class<?> subclass =
        dice.of(List.of(Person.class, Company.Engineer.class, Company.Manager.class));
    boolean declared = !entity.jpql().contains(".");
    return dice.either(
        () -> nullTest(entity),
        () ->
            entity.type() == Person.class && declared && select.joinsImplicitly
                ? nullTest(entity.get("desk", Company.Desk.class))
                : null,
        () -> compare(entity, other == null ? select.query.entity(entity.type()) : other),
        () -> compare(entity, select.query.entity(entity.type())),
        () ->
            entity.type() != Person.class || !declared
                ? null
                : test(
                    "type(%s) = " + subclass.getSimpleName(),
                    (builder, of) -> builder.equal(((Path) of[0]).type(), subclass),
                    entity));
  }

  private Part ofCollection() {
    Part collection = values.collection();
    if (collection == null || dice.oneIn(3) || collection.type() == Company.Phone.class) {
      return collection == null
          ? null
          : dice.oneIn(2)
              ? test("%s is empty", (builder, of) -> builder.isEmpty(of[0]), collection)
              : test("%s is not empty", (builder, of) -> builder.isNotEmpty(of[0]), collection);
    }
    // The element is never null, where Hibernate says false and the specification unknown.
    Part own =
        dice.oneIn(2) && select.root().type() == collection.type() && !select.hasRightJoin()
            ? select.root()
            : null;
    Part element =
        own != null
            ? own
            : Fields.isEntity(collection.type())
                ? select.query.storedEntity(collection.type())
                : RandomValues.literal(dice.value(collection.type()));
    return dice.oneIn(3)
        ? test(
            "%s not member of %s",
            (builder, of) ->
                builder.isNotMember((Expression<String>) of[0], (Expression<List<String>>) of[1]),
            element,
            collection)
        : test(
            "%s member of %s",
            (builder, of) ->
                builder.isMember((Expression<String>) of[0], (Expression<List<String>>) of[1]),
            element,
            collection);
  }

  private Part ofSubquery() {
    RandomSelect inner = select.inner();
    Part column = inner.values.anyPath();
    Part outer = values.path(column.type());
    Part subquery = inner.subquery(column);
    if (outer == null || dice.oneIn(3)) {
      return test("exists %s", (builder, of) -> builder.exists((Subquery) of[0]), subquery);
    }
    boolean ordered = column.type() != Boolean.class && !column.type().isEnum();
    return dice.either(
        () -> test("%s in %s", (builder, of) -> builder.in(of[0]).value(of[1]), outer, subquery),
        () ->
            test(
                "%s not in %s",
                (builder, of) -> builder.in(of[0]).value(of[1]).not(), outer, subquery),
        () ->
            test(
                "not exists %s", (builder, of) -> builder.exists((Subquery) of[0]).not(), subquery),
        () ->
            ordered
                ? test(
                    "%s >= all %s",
                    (builder, of) ->
                        builder.greaterThanOrEqualTo(of[0], builder.all((Subquery) of[1])),
                    outer,
                    subquery)
                : null,
        () ->
            ordered
                ? test(
                    "%s < any %s",
                    (builder, of) -> builder.lessThan(of[0], builder.any((Subquery) of[1])),
                    outer,
                    subquery)
                : null);
  }

  /** Returns a test of a subclass's field, which is only given a place in a conjunction. */
  Part treated(Part person) {
    Part manager =
        Part.of(
            "treat(%s as Manager)",
            Company.Manager.class,
            (builder, of) -> builder.treat((Path) of[0], Company.Manager.class),
            person);
    return compare(manager.get("bonus", Integer.class), values.constant(Integer.class));
  }
}
