package dev.kindred.conformance.oracle;

import dev.kindred.conformance.oracle.Company.Grade;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.LocalDateField;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;

/** Generates the values of one query or subquery. */
@SuppressWarnings({"rawtypes", "unchecked"})
final class RandomValues {
  static final List<Class<?>> TYPES =
      List.of(
          String.class,
          String.class,
          Integer.class,
          Integer.class,
          Long.class,
          Double.class,
          BigDecimal.class,
          LocalDate.class,
          Boolean.class,
          Grade.class);
  static final List<Class<?>> NUMBERS =
      List.of(Integer.class, Long.class, Double.class, BigDecimal.class);

  private final RandomSelect select;
  private final Dice dice;

  RandomValues(RandomSelect select) {
    this.select = select;
    this.dice = select.dice;
  }

  /** Returns a path to a basic value of any type. */
  Part anyPath() {
    while (true) {
      Part path = path(dice.of(TYPES));
      if (path != null) {
        return path;
      }
    }
  }

  /** Returns a path to a value or an entity of a type, or null if none was found. */
  Part path(Class<?> type) {
    for (int attempt = 0; attempt < 12; attempt++) {
      Part part = select.anyVariable();
      for (int step = 0; step < 3 && part.type() != type; step++) {
        boolean joins = select.joinsImplicitly && dice.oneIn(3);
        List<Field> fields =
            Fields.of(
                part.type(),
                field ->
                    !Fields.isPlural(field)
                        && (Fields.held(field) == type && !Fields.isInverse(field)
                            || field.getType() == Company.Address.class
                            || joins && Fields.isEntity(field.getType())));
        if (fields.isEmpty()) {
          break;
        }
        Field field = dice.of(fields);
        part = part.get(field.getName(), Fields.held(field));
      }
      if (part.type() == type) {
        return part;
      }
    }
    return null;
  }

  /** Returns a collection field of some variable, with the class of its elements, or null. */
  Part collection() {
    Part holder = select.anyVariable();
    List<Field> fields =
        Fields.of(holder.type(), field -> Collection.class.isAssignableFrom(field.getType()));
    Field field = fields.isEmpty() ? null : dice.of(fields);
    return field == null ? null : holder.get(field.getName(), Fields.held(field));
  }

  Part constant(Class<?> type) {
    return dice.oneIn(3)
        ? select.query.parameter(type, dice.oneIn(8) ? null : dice.value(type))
        : literal(dice.value(type));
  }

  static Part literal(Object value) {
    String text = value.toString();
    if (value instanceof String) {
      text = "'" + text.replace("'", "''") + "'";
    } else if (value instanceof LocalDate) {
      text = "{d '" + text + "'}";
    } else if (value instanceof Grade) {
      text = Grade.class.getName() + "." + text;
    } else if (value instanceof Long || value instanceof BigDecimal) {
      text += value instanceof Long ? "L" : "BD";
    }
    return new Part(text, value.getClass(), context -> context.builder().literal(value));
  }

  /** Returns a value that does not take its type from where it stands. */
  Part value(Class<?> type, int depth) {
    Part value =
        depth == 0 || dice.oneIn(2)
            ? path(type)
            : dice.oneIn(3) ? conditional(type, depth - 1) : computed(type, depth - 1);
    return value != null ? value : literal(dice.value(type));
  }

  Part operand(Class<?> type, int depth) {
    return dice.oneIn(3) ? value(type, depth) : constant(type);
  }

  private Part conditional(Class<?> type, int depth) {
    Part first = path(type);
    Part other = dice.oneIn(2) ? value(type, depth) : literal(dice.value(type));
    return first == null
        ? null
        : dice.either(
            () ->
                Part.of(
                    "coalesce(%s, %s)",
                    type, (builder, of) -> builder.coalesce(of[0], of[1]), first, other),
            () ->
                Part.of(
                    "nullif(%s, %s)",
                    type,
                    (builder, of) ->
                        builder.nullif((Expression<String>) of[0], (Expression<?>) of[1]),
                    first,
                    other),
            () ->
                Part.of(
                    "case when %s then %s else %s end",
                    type,
                    (builder, of) -> builder.selectCase().when(of[0], of[1]).otherwise(of[2]),
                    select.conditions.condition(depth),
                    first,
                    other),
            () ->
                Part.of(
                    "case %s when %s then %s else %s end",
                    type,
                    (builder, of) -> builder.selectCase(of[0]).when(of[1], of[2]).otherwise(of[3]),
                    value(Integer.class, 0),
                    literal(dice.value(Integer.class)),
                    first,
                    other));
  }

  private Part computed(Class<?> type, int depth) {
    if (type == String.class) {
      return text(depth);
    } else if (!NUMBERS.contains(type)) {
      return null;
    } else if (type == Integer.class && dice.oneIn(2)) {
      return whole(depth);
    }
    Part left = value(type, depth);
    Part right = dice.oneIn(2) ? value(Integer.class, depth) : operand(type, depth);
    return dice.either(
        () -> Part.of("(%s + %s)", type, (builder, of) -> builder.sum(of[0], of[1]), left, right),
        () -> Part.of("(%s - %s)", type, (builder, of) -> builder.diff(of[0], of[1]), left, right),
        () -> Part.of("(%s * %s)", type, (builder, of) -> builder.prod(of[0], of[1]), left, right),
        () ->
            Part.of(
                "(%s / %s)",
                type,
                (builder, of) -> builder.quot(of[0], of[1]),
                left,
                literal(dice.of(List.of(2, -4)))),
        () -> Part.of("abs(%s)", type, (builder, of) -> builder.abs(of[0]), left),
        () -> Part.of("-(%s)", type, (builder, of) -> builder.neg(of[0]), left),
        () -> Part.of("floor(%s)", type, (builder, of) -> builder.floor(of[0]), left),
        () -> Part.of("ceiling(%s)", type, (builder, of) -> builder.ceiling(of[0]), left),
        () -> Part.of("round(%s, 1)", type, (builder, of) -> builder.round(of[0], 1), left),
        () -> select.inner().aggregated(type));
  }

  private Part whole(int depth) {
    Part collection = collection();
    return dice.either(
        () ->
            Part.of(
                "length(%s)",
                Integer.class, (builder, of) -> builder.length(of[0]), value(String.class, depth)),
        () ->
            Part.of(
                "locate('n', %s)",
                Integer.class,
                (builder, of) -> builder.locate(of[0], "n"),
                value(String.class, depth)),
        () ->
            Part.of(
                "mod(%s, 3)",
                Integer.class, (builder, of) -> builder.mod(of[0], 3), value(Integer.class, depth)),
        () ->
            Part.of(
                "sign(%s)",
                Integer.class,
                (builder, of) -> builder.sign(of[0]),
                value(dice.of(NUMBERS), depth)),
        () ->
            Part.of(
                "extract(month from %s)",
                Integer.class,
                (builder, of) -> builder.extract(LocalDateField.MONTH, of[0]),
                value(LocalDate.class, 0)),
        () ->
            collection == null
                ? null
                : Part.of(
                    "size(%s)", Integer.class, (builder, of) -> builder.size(of[0]), collection));
  }

  private Part text(int depth) {
    Part text = value(String.class, depth);
    return dice.either(
        () -> Part.of("lower(%s)", String.class, (builder, of) -> builder.lower(of[0]), text),
        () -> Part.of("upper(%s)", String.class, (builder, of) -> builder.upper(of[0]), text),
        () -> Part.of("trim(%s)", String.class, (builder, of) -> builder.trim(of[0]), text),
        () ->
            Part.of(
                "trim(leading 'a' from %s)",
                String.class,
                (builder, of) -> builder.trim(CriteriaBuilder.Trimspec.LEADING, 'a', of[0]),
                text),
        () ->
            Part.of(
                dice.oneIn(2) ? "concat(%s, %s)" : "(%s || %s)",
                String.class,
                (builder, of) -> builder.concat(of[0], of[1]),
                text,
                operand(String.class, depth)),
        () ->
            Part.of(
                "substring(%s, 2, 2)",
                String.class, (builder, of) -> builder.substring(of[0], 2, 2), text),
        () -> Part.of("left(%s, 2)", String.class, (builder, of) -> builder.left(of[0], 2), text),
        () -> Part.of("right(%s, 1)", String.class, (builder, of) -> builder.right(of[0], 1), text),
        () ->
            Part.of(
                "replace(%s, 'n', 'xy')",
                String.class, (builder, of) -> builder.replace(of[0], "n", "xy"), text),
        () ->
            Part.of(
                "cast(%s as String)",
                String.class, (builder, of) -> of[0].cast(String.class), value(Integer.class, 0)));
  }

  /** Returns an aggregate of a type, or with null of any. */
  Part aggregate(Class<?> type) {
    if (type == Long.class || type == null && dice.oneIn(2)) {
      Part counted = dice.oneIn(2) ? anyPath() : select.ownEntity();
      return dice.either(
          () -> Part.of("count(%s)", Long.class, (builder, of) -> builder.count(of[0]), counted),
          () ->
              Part.of(
                  "count(distinct %s)",
                  Long.class, (builder, of) -> builder.countDistinct(of[0]), counted),
          () ->
              new Part(
                  "count(*)",
                  Long.class,
                  context -> context.builder().count(context.builder().literal(1))));
    }
    Class<?> of =
        type != null
            ? type
            : dice.of(
                List.of(
                    Integer.class, Double.class, BigDecimal.class, String.class, LocalDate.class));
    Part value = value(of, 1);
    if (type == null && NUMBERS.contains(of) && dice.oneIn(2)) {
      return dice.oneIn(2)
          ? Part.of(
              "sum(%s)",
              of == Integer.class ? Long.class : of,
              (builder, its) ->
                  of == Integer.class ? builder.sumAsLong(its[0]) : builder.sum(its[0]),
              value)
          : Part.of("avg(%s)", Double.class, (builder, its) -> builder.avg(its[0]), value);
    }
    return dice.oneIn(2)
        ? Part.of("min(%s)", of, (builder, its) -> builder.least(its[0]), value)
        : Part.of("max(%s)", of, (builder, its) -> builder.greatest(its[0]), value);
  }
}
