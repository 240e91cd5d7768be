package dev.kindred.jpa.query;

import dev.kindred.jpa.criteria.CriteriaStatement;
import dev.kindred.query.bind.BoundQuery;
import dev.kindred.query.bind.MappedQuery;
import dev.kindred.query.result.Output;
import jakarta.persistence.Parameter;
import jakarta.persistence.Tuple;
import jakarta.persistence.TupleElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a query is made from, whatever its language. It belongs to no manager.
 *
 * @param description what messages call it
 * @param form gives the form of its results
 * @param lifted the values that a criteria query holds, by the labels of the parameters that stand
 *     for them
 * @param labels the label of each of a criteria query's own parameters
 */
record CompiledQuery(
    String description,
    MappedQuery query,
    Function<BoundQuery, Output> form,
    Map<String, Object> lifted,
    Map<Parameter<?>, String> labels,
    boolean gql) {
  static CompiledQuery of(String jpql, MappedQuery query, Class<?> resultClass) {
    return new CompiledQuery(
        jpql, query, bound -> ResultForm.of(bound, resultClass), Map.of(), Map.of(), false);
  }

  CompiledQuery asNative() {
    return new CompiledQuery(description, query, form, lifted, labels, true);
  }

  static CompiledQuery of(CriteriaStatement criteria, MappedQuery query) {
    Class<?> resultClass = criteria.resultClass();
    List<TupleElement<?>> elements = criteria.elements();
    List<@Nullable String> aliases = new ArrayList<>();
    elements.forEach(element -> aliases.add(element.getAlias()));
    return new CompiledQuery(
        criteria.subject(),
        query,
        bound ->
            resultClass == Tuple.class
                ? ResultForm.tuples(bound, elements, aliases)
                : ResultForm.of(bound, resultClass),
        criteria.values(),
        criteria.labels(),
        false);
  }

  /** Returns the class of the results. */
  Class<?> resultClass() {
    return form.apply(query.bound(false)).javaClass();
  }

  /** Returns this query with results of a class, which keep their form if that is one. */
  CompiledQuery returning(Class<?> wanted) {
    return wanted.isAssignableFrom(resultClass())
        ? this
        : new CompiledQuery(
            description, query, bound -> ResultForm.of(bound, wanted), lifted, labels, gql);
  }
}
