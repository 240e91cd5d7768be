package dev.kindred.conformance.oracle;

import jakarta.persistence.criteria.CommonAbstractCriteria;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.From;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** An expression of a generated query, in JPQL and as the calls that build it with Criteria. */
@SuppressWarnings({"rawtypes", "unchecked"})
record Part(String jpql, Class<?> type, Function<Part.Context, Expression> criteria) {
  /** What the Criteria form of a part is built with. */
  record Context(
      CriteriaBuilder builder,
      CommonAbstractCriteria query,
      Map<String, From> variables,
      Map<String, Expression> parameters) {
    Context within(CommonAbstractCriteria inner) {
      return new Context(builder, inner, new HashMap<>(variables), parameters);
    }
  }

  /** Makes a part from others, which stand where a format has {@code %s}. */
  static Part of(
      String format,
      Class<?> type,
      BiFunction<CriteriaBuilder, Expression[], Expression> build,
      Part... parts) {
    return new Part(
        format.formatted(Stream.of(parts).map(Part::jpql).toArray()),
        type,
        context ->
            build.apply(
                context.builder,
                Stream.of(parts).map(part -> part.build(context)).toArray(Expression[]::new)));
  }

  Expression build(Context context) {
    return criteria.apply(context);
  }

  Part get(String field, Class<?> fieldType) {
    return of(
        "%s." + field,
        fieldType,
        (builder, holder) -> ((jakarta.persistence.criteria.Path) holder[0]).get(field),
        this);
  }
}
