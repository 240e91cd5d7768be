package dev.kindred.query.bind;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kindred.datastore.ValueType;
import dev.kindred.datastore.Values;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.Term.Value;
import dev.kindred.query.function.Casts;
import dev.kindred.query.function.Times;
import dev.kindred.query.model.DataType;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.model.Model;
import dev.kindred.query.result.Constructors;
import dev.kindred.query.tree.Computed;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives terms their types, and converts between the stored forms of those. */
final class Types {
  /** The type of a decimal literal, and of exact results that have one in them. */
  static final DataType EXACT_DOUBLE = new ExactDouble();

  /** The type of a parameter in arithmetic, which keeps whole numbers and fractions apart. */
  static final DataType NUMBER = new AnyNumber();

  private static final List<Class<?>> PROMOTION =
      List.of(
          Integer.class, Long.class, BigInteger.class, BigDecimal.class, Float.class, Double.class);
  private static final List<ValueType> WIDER_TIMES =
      List.of(ValueType.LOCAL_DATE, ValueType.LOCAL_DATE_TIME, ValueType.INSTANT);

  private final Model model;
  private final Arguments arguments;

  private record ExactDouble() implements DataType {
    @Override
    public Class<?> javaClass() {
      return Double.class;
    }

    @Override
    public Object toStored(Object value) {
      return Numbers.asPrinted((Number) value);
    }

    @Override
    public @Nullable Object fromStored(@Nullable Object stored) {
      return stored == null ? null : ((Number) stored).doubleValue();
    }
  }

  private record AnyNumber() implements DataType {
    @Override
    public Class<?> javaClass() {
      return Number.class;
    }

    @Override
    public @Nullable Object toStored(Object value) {
      return value instanceof Double || value instanceof Float
          ? Numbers.asPrinted((Number) value)
          : Values.normalize(value);
    }

    @Override
    public @Nullable Object fromStored(@Nullable Object stored) {
      return stored;
    }
  }

  /** Entity classes, which are stored by their entity names. */
  private record EntityClass(Model model) implements DataType {
    @Override
    public Class<?> javaClass() {
      return Class.class;
    }

    @Override
    public Object toStored(Object value) {
      EntityType type = model.entity((Class<?>) value);
      if (type == null) {
        throw new InvalidQueryException(((Class<?>) value).getName() + " is not an entity class");
      }
      return type.name();
    }

    @Override
    public @Nullable Object fromStored(@Nullable Object stored) {
      EntityType type = stored == null ? null : model.entity((String) stored);
      return type == null ? null : type.javaClass();
    }
  }

  Types(Model model, Arguments arguments) {
    this.model = model;
    this.arguments = arguments;
  }

  /** Returns the type of a class that is known to have one. */
  DataType of(Class<?> type) {
    DataType found = find(type);
    if (found == null) {
      throw new InvalidQueryException(
          "A " + type.getName() + " is no value that a query can work with");
    }
    return found;
  }

  @Nullable DataType find(Class<?> declared) {
    Class<?> type = Constructors.boxed(declared);
    if (type == Class.class) {
      return new EntityClass(model);
    } else if (type == Number.class) {
      return NUMBER;
    } else if (Enum.class.isAssignableFrom(type) && type != Enum.class && !type.isEnum()) {
      return find(type.getSuperclass());
    }
    DataType basic = model.basic(Calendar.class.isAssignableFrom(type) ? Calendar.class : type);
    EntityType entity = basic != null ? null : model.entity(type);
    return entity != null ? entity.root().references() : basic;
  }

  /** Returns the type that a term has by itself, or null if it has none. */
  @Nullable DataType natural(Term term) {
    if (term instanceof Term.Constant constant) {
      return constant.type() != null || constant.value() == null
          ? constant.type()
          : find(constant.value().getClass());
    } else if (term instanceof Term.Parameter parameter) {
      return find(parameter.declared());
    } else if (term instanceof Term.Choice choice) {
      return common(choice.results());
    }
    return term instanceof Term.Name ? null : value(term).type();
  }

  /** Returns a term as a single value of its own type. */
  Value value(Term term) {
    if (term instanceof Value value) {
      return value;
    } else if (term instanceof Term.Instance instance) {
      return new Value(instance.reference(), instance.type().root().references(), instance.guard());
    } else if (term instanceof Term.Test test) {
      return new Value(new Computed.Outcome(test.condition()), of(Boolean.class), Condition.ALWAYS);
    } else if (term instanceof Term.Embedded embedded && embedded.id() != null) {
      return embedded.id();
    } else if (term instanceof Term.Flexible) {
      DataType type = requireNonNullElse(natural(term), DataType.ANY);
      return new Value(as(term, type), type, Condition.ALWAYS);
    }
    throw new InvalidQueryException(
        term instanceof Term.Plural plural
            ? plural.name()
                + " is a collection, where one value is needed; join it, or use MEMBER OF, IS EMPTY or SIZE"
            : "One value is needed here, not an object with parts; name one of them");
  }

  /** Returns a value as an entity if its type is that of one. */
  Term entityOrValue(Value value, List<Term> origins) {
    EntityType root = model.entity(value.type().javaClass());
    if (root == null || !root.references().equals(value.type())) {
      return value;
    }
    List<EntityType> types =
        origins.stream()
            .filter(Term.Instance.class::isInstance)
            .map(term -> ((Term.Instance) term).type())
            .distinct()
            .toList();
    return new Term.Instance(
        types.size() == 1 ? types.get(0) : root, value.expression(), null, value.guard());
  }

  /** Returns a term in the stored form of a type. Numbers stay as they are. */
  Expression as(Term term, DataType type) {
    if (term instanceof Term.Choice choice) {
      return choice
          .build()
          .apply(choice.results().stream().map(result -> as(result, type)).toList());
    } else if (term instanceof Term.Flexible flexible) {
      return arguments.value(flexible, type);
    }
    Value value = value(term);
    checkComparable(value.type(), type);
    return isStoredAlike(value.type(), type)
        ? value.expression()
        : new Computed.Cast(value.expression(), value.type(), type);
  }

  /** Like {@link #as}, for one of several results, so that all of them compute alike. */
  Expression asResult(Term term, DataType type) {
    Expression expression = as(term, type);
    DataType own = term instanceof Term.Flexible ? type : value(term).type();
    boolean widens =
        Casts.isWhole(own.javaClass())
            && isNumeric(type)
            && !Casts.isWhole(type.javaClass())
            && !own.isConverted();
    return guarded(widens ? new Computed.Cast(expression, own, type) : expression, term.guard());
  }

  /** Returns a value that is null in the objects of other classes than a TREAT names. */
  static Expression guarded(Expression value, Condition guard) {
    Condition ofClass = classTests(guard);
    return ofClass.equals(Condition.ALWAYS)
        ? value
        : new Computed.Case(List.of(ofClass), List.of(value, Expression.Literal.NULL));
  }

  static Condition classTests(Condition guard) {
    return Condition.all(
        guard.conjuncts().stream()
            .filter(
                test ->
                    test instanceof Condition.Comparison comparison
                        && comparison.left() instanceof Expression.Property property
                        && property.name().equals(EntityType.CLASS_PROPERTY))
            .toList());
  }

  /** Returns the type that can hold the values of all of some terms, or null if none has a type. */
  @Nullable DataType common(List<Term> terms) {
    DataType common = null;
    for (Term term : terms) {
      DataType type = natural(term);
      boolean counts =
          !(term instanceof Term.Flexible)
              || type != null && isNumeric(type) && !isConverted(terms);
      common = type == null || !counts ? common : wider(common, type);
    }
    for (int i = 0; common == null && i < terms.size(); i++) {
      common = natural(terms.get(i));
    }
    boolean longer =
        common != null
            && common.javaClass() == Character.class
            && terms.stream()
                .anyMatch(
                    term ->
                        term instanceof Term.Constant constant
                            && constant.value() instanceof String);
    return longer ? of(String.class) : common;
  }

  private boolean isConverted(List<Term> terms) {
    return terms.stream()
        .anyMatch(
            term ->
                term instanceof Value value
                    && (value.type().isConverted() || value.type().javaClass().isEnum()));
  }

  private DataType wider(@Nullable DataType one, DataType other) {
    if (one == null || one.equals(other) || one == DataType.ANY) {
      return other;
    }
    checkComparable(one, other);
    if (isNumeric(one) && isNumeric(other)) {
      return promoted(List.of(one, other));
    }
    return other.javaClass() == String.class && one.javaClass() == Character.class
            || WIDER_TIMES.indexOf(timeForm(other)) > WIDER_TIMES.indexOf(timeForm(one))
        ? other
        : one;
  }

  /** Returns the type of arithmetic on some types, by the rules of JPQL and of Java. */
  DataType promoted(List<DataType> operands) {
    int rank = -1;
    for (DataType operand : operands) {
      if (operand != EXACT_DOUBLE && Casts.isNumeric(operand.javaClass())) {
        rank = Math.max(rank, Math.max(0, PROMOTION.indexOf(operand.javaClass())));
      }
    }
    boolean binary = rank >= PROMOTION.indexOf(Float.class);
    if (operands.contains(EXACT_DOUBLE)) {
      return binary ? of(Double.class) : EXACT_DOUBLE;
    }
    return rank < 0 ? NUMBER : of(PROMOTION.get(rank));
  }

  /** Returns two terms in stored forms that can be compared. */
  List<Expression> align(Term left, Term right) {
    DataType type;
    if (left instanceof Term.Flexible != right instanceof Term.Flexible) {
      Term typed = left instanceof Term.Flexible ? right : left;
      Term other = typed == left ? right : left;
      DataType own = value(typed).type();
      // A day is compared with a point in time as its start.
      DataType given = other instanceof Term.Constant && isTemporal(own) ? natural(other) : null;
      type =
          given != null
                  && isTemporal(given)
                  && timeForm(own) == ValueType.LOCAL_DATE
                  && Times.convert(requireNonNull(((Term.Constant) other).value()), LocalDate.class)
                      == null
              ? wider(own, given)
              : own;
    } else if (isFixedInstantBeside(left, right) || isFixedInstantBeside(right, left)) {
      type = of(LocalDateTime.class);
    } else {
      type =
          left instanceof Term.Flexible
                  && !(left instanceof Term.Constant && right instanceof Term.Constant)
              ? untypedOr(common(List.of(left, right)))
              : requireNonNullElse(common(List.of(left, right)), DataType.ANY);
    }
    return List.of(asOperand(left, type), asOperand(right, type));
  }

  /**
   * Tells whether to convert the instant, such as the present, so that the field's index applies.
   */
  private static boolean isFixedInstantBeside(Term instant, Term field) {
    return instant instanceof Value fixed
        && field instanceof Value local
        && timeForm(fixed.type()) == ValueType.INSTANT
        && timeForm(local.type()) == ValueType.LOCAL_DATE_TIME
        && fixed.expression().isConstant();
  }

  private static DataType untypedOr(@Nullable DataType type) {
    return type == null ? DataType.ANY : isNumeric(type) ? NUMBER : type;
  }

  /** A decimal is compared with a binary number as the nearest of those. */
  private Expression asOperand(Term term, DataType type) {
    Expression expression = as(term, type);
    boolean binary =
        type != EXACT_DOUBLE
            && (type.javaClass() == Double.class || type.javaClass() == Float.class);
    return binary
            && term instanceof Value value
            && (value.type() == EXACT_DOUBLE || value.type().javaClass() == BigDecimal.class)
        ? new Computed.Cast(expression, value.type(), type)
        : expression;
  }

  private static boolean isStoredAlike(DataType one, DataType other) {
    if (one.equals(other) || one == DataType.ANY || other == DataType.ANY) {
      return true;
    } else if (isTemporal(one) && !one.isConverted() && !other.isConverted()) {
      return timeForm(one) == timeForm(other);
    }
    return one.javaClass() != other.javaClass()
        || !one.javaClass().isEnum() && !one.isConverted() && !other.isConverted();
  }

  private static void checkComparable(DataType one, DataType other) {
    Class<?> left = one.javaClass();
    Class<?> right = other.javaClass();
    boolean alike =
        isTemporal(one) && isTemporal(other)
            ? WIDER_TIMES.contains(timeForm(one)) == WIDER_TIMES.contains(timeForm(other))
            : left.isAssignableFrom(right)
                || right.isAssignableFrom(left)
                || isNumeric(one) && isNumeric(other)
                || isText(left) && isText(right)
                || one.isConverted()
                || other.isConverted();
    if (!alike) {
      throw Operands.mismatch(left, right);
    }
  }

  static boolean isNumeric(DataType type) {
    return type == NUMBER || Casts.isNumeric(type.javaClass());
  }

  static boolean isText(Class<?> type) {
    return type == String.class || type == Character.class || type == char[].class;
  }

  static boolean isTemporal(DataType type) {
    return Times.isTemporal(type.javaClass());
  }

  /** Returns how a date or time is stored, which for a {@link Date} its mapping decides. */
  static ValueType timeForm(DataType type) {
    Object sample =
        isTemporal(type) && !type.isConverted()
            ? Times.cast(Instant.EPOCH, type.javaClass())
            : null;
    ValueType stored = sample == null ? ValueType.NULL : ValueType.of(type.toStored(sample));
    return stored.family() == ValueType.INSTANT.family() ? ValueType.INSTANT : stored;
  }
}
