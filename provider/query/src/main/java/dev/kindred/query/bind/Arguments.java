package dev.kindred.query.bind;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.model.DataType;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.LikePattern;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.ValueSet;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns a query's literals and parameters into operands, and gathers what each run must compute.
 */
final class Arguments {
  private static final DataType TEXT = new DataType.Unmapped(String.class);

  final Map<String, QueryParameter> parameters = new LinkedHashMap<>();
  final List<Input> inputs = new ArrayList<>();

  /** Typical arguments, to plan with before the parameters have values. */
  final List<Object> samples = new ArrayList<>();

  QueryParameter parameter(String label) {
    return parameters.computeIfAbsent(label, name -> new QueryParameter(parameters.size(), name));
  }

  /** Returns the operand that a field of some type is compared with. */
  Expression value(Term term, DataType type) {
    return operand(List.of(term), input(term, type), "");
  }

  Expression text(Term term) {
    return value(term, TEXT);
  }

  /** Returns an operand that is null when a term is, whatever its type. */
  Expression nullness(Term term) {
    return operand(
        List.of(term), input(term, Object.class, value -> value == null ? null : true), "");
  }

  /** Returns the set of some values, of which a parameter may stand for many. */
  Expression set(List<Term> items, DataType type, Logic logic) {
    List<Input> parts = new ArrayList<>(items.size());
    for (Term item : items) {
      parts.add(
          input(
              resolved(item, type.javaClass()),
              type.javaClass(),
              value -> logic == Logic.JAVA ? javaElements(value, type) : elements(value, type)));
    }
    Input union =
        values -> {
          List<@Nullable Object> all = new ArrayList<>();
          parts.forEach(part -> all.addAll((List<?>) Objects.requireNonNull(part.compute(values))));
          return new ValueSet(all);
        };
    return operand(items, union, new ValueSet(List.of("")));
  }

  /** JDOQL's contains takes a collection, and a null one is empty. */
  private static List<@Nullable Object> javaElements(@Nullable Object value, DataType type) {
    if (value != null && !(value instanceof Collection)) {
      throw new InvalidQueryException(
          "contains needs a collection, not a " + value.getClass().getTypeName());
    }
    return value == null ? List.of() : elements(value, type);
  }

  private static List<@Nullable Object> elements(@Nullable Object value, DataType type) {
    List<@Nullable Object> stored = new ArrayList<>();
    if (value instanceof Collection<?> many) {
      many.forEach(element -> stored.add(Operands.stored(element, type)));
    } else if (value != null
        && value.getClass().isArray()
        && value.getClass() != type.javaClass()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        stored.add(Operands.stored(Array.get(value, i), type));
      }
    } else {
      stored.add(Operands.stored(value, type));
    }
    return stored;
  }

  Expression pattern(Term pattern, @Nullable Term escape) {
    Input text = input(pattern, TEXT);
    Input escapeCharacter =
        escape == null
            ? values -> LikePattern.NO_ESCAPE
            : input(escape, Character.class, Arguments::escapeCharacter);
    Input compiled =
        values ->
            text.compute(values) instanceof String source
                    && escapeCharacter.compute(values) instanceof Integer character
                ? new LikePattern(source, character)
                : null;
    List<Term> terms = escape == null ? List.of(pattern) : List.of(pattern, escape);
    return operand(terms, compiled, new LikePattern("a%", LikePattern.NO_ESCAPE));
  }

  private static @Nullable Object escapeCharacter(@Nullable Object value) {
    if (!(Operands.stored(value, TEXT) instanceof String text)) {
      return null;
    } else if (text.codePointCount(0, text.length()) > 1) {
      throw new InvalidQueryException("The escape of a LIKE must be one character");
    }
    return text.isEmpty() ? LikePattern.NO_ESCAPE : text.codePointAt(0);
  }

  /** Returns how a run gets an offset or a limit, as a Long. */
  Input rowCount(Term term) {
    return input(
        term,
        Long.class,
        value -> {
          if (Operands.stored(value, DataType.LONG) instanceof Long count && count >= 0) {
            return count;
          }
          throw new InvalidQueryException("A number of rows must be a whole number from 0");
        });
  }

  private Input input(Term term, DataType type) {
    return input(
        resolved(term, type.javaClass()), type.javaClass(), value -> Operands.stored(value, type));
  }

  private Input input(Term term, Class<?> expected, UnaryOperator<@Nullable Object> conversion) {
    if (term instanceof Term.Parameter use) {
      return use.parameter().use(expected, conversion);
    } else if (term instanceof Term.Constant constant) {
      Object converted = conversion.apply(constant.value());
      return values -> converted;
    } else if (term instanceof Term.Name name) {
      throw name.unknown();
    }
    throw InvalidQueryException.unsupported(
        "a field or a condition in this place", "use a literal or a parameter");
  }

  /** An enum constant is written by its name, with or without its class, or as a string. */
  private static Term resolved(Term term, Class<?> type) {
    Object written = term instanceof Term.Constant constant ? constant.value() : null;
    if (!type.isEnum() || !(term instanceof Term.Name || written instanceof String)) {
      return term;
    }
    String text = term instanceof Term.Name name ? name.text() : String.valueOf(written);
    List<String> names = new ArrayList<>();
    for (Object constant : type.getEnumConstants()) {
      names.add(((Enum<?>) constant).name());
      String qualified = "." + type.getName() + "." + ((Enum<?>) constant).name();
      if (qualified.replace('$', '.').endsWith("." + text.replace('$', '.'))) {
        return new Term.Constant(constant);
      }
    }
    throw InvalidQueryException.unknown("constant of " + type.getName(), text, names);
  }

  private Expression operand(List<Term> terms, Input input, Object sample) {
    List<String> labels = new ArrayList<>();
    for (Term term : terms) {
      if (term instanceof Term.Parameter use) {
        labels.add(use.parameter().toString());
      }
    }
    if (labels.isEmpty()) {
      return new Expression.Literal(input.compute(new Object[0]));
    }
    inputs.add(input);
    samples.add(sample);
    String label = terms.size() == 1 ? labels.get(0) : "(" + labels.get(0) + ", ...)";
    return new Expression.Argument(inputs.size() - 1, label);
  }
}
