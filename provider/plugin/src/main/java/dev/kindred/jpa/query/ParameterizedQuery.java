package dev.kindred.jpa.query;

import static java.util.Objects.requireNonNull;

import dev.kindred.plugin.mapping.value.ScalarTypes;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.BoundQuery;
import dev.kindred.query.bind.QueryParameter;
import jakarta.persistence.Parameter;
import jakarta.persistence.TemporalType;
import jakarta.persistence.TypedQuery;
import java.util.Calendar;
import java.util.Date;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parameters of a query and their values. */
@SuppressWarnings("deprecation") // JPA 3.2 still has the methods with a TemporalType.
abstract class ParameterizedQuery<X> implements TypedQuery<X> {
  final CompiledQuery compiled;

  /** The statement as it was first bound. Its parameters keep their order under every model. */
  private final BoundQuery first;

  private final @Nullable Object[] values;
  private final boolean[] bound;

  private record Handle<T>(
      @Nullable String getName, @Nullable Integer getPosition, Class<T> getParameterType)
      implements Parameter<T> {}

  ParameterizedQuery(CompiledQuery compiled, BoundQuery first) {
    this.compiled = compiled;
    this.first = first;
    this.values = new Object[first.parameters().size()];
    this.bound = new boolean[values.length];
    compiled
        .lifted()
        .forEach((label, value) -> store(requireNonNull(first.parameter(label)), value));
  }

  /** Checks that the manager is open, and hears that the next run may differ from the last. */
  abstract TypedQuery<X> changed();

  /** Checks that the manager is open. JPA says which getters then doom its transaction. */
  abstract void requireOpen(boolean dooming);

  /** Returns the values, or null if a parameter has none. */
  final @Nullable Object @Nullable [] valuesIfBound() {
    for (boolean hasValue : bound) {
      if (!hasValue) {
        return null;
      }
    }
    return values;
  }

  final @Nullable Object[] values() {
    first.parameters().forEach(this::valueOf);
    return values;
  }

  private @Nullable Object valueOf(QueryParameter parameter) {
    if (!bound[parameter.index()]) {
      throw new IllegalStateException(
          "Parameter " + parameter + " has no value. Call setParameter.");
    }
    return values[parameter.index()];
  }

  private void store(QueryParameter parameter, @Nullable Object value) {
    parameter.check(value);
    values[parameter.index()] = value;
    bound[parameter.index()] = true;
  }

  private TypedQuery<X> bind(QueryParameter parameter, @Nullable Object value) {
    store(parameter, value);
    return changed();
  }

  /** Returns the parameters that the application sets. */
  private Stream<QueryParameter> declared() {
    return first.parameters().stream()
        .filter(parameter -> !compiled.lifted().containsKey(parameter.toString()));
  }

  private QueryParameter require(String label) {
    QueryParameter parameter = first.parameter(label);
    if (parameter == null) {
      throw InvalidQueryException.unknown(
          "parameter", label, declared().map(Object::toString).toList());
    }
    return parameter;
  }

  private String label(@Nullable Parameter<?> parameter) {
    if (parameter == null) {
      throw new IllegalArgumentException("The parameter is null.");
    }
    return parameter.getName() != null
        ? ":" + parameter.getName()
        : compiled.labels().getOrDefault(parameter, "?" + parameter.getPosition());
  }

  @SuppressWarnings("unchecked") // The type is checked first.
  private <T> Parameter<T> handle(QueryParameter parameter, Class<T> type) {
    Class<?> boxed = ScalarTypes.boxed(type);
    if (!boxed.isAssignableFrom(parameter.type()) && parameter.type() != Object.class) {
      throw new IllegalArgumentException(
          "Parameter %s is a %s, not a %s"
              .formatted(parameter, parameter.type().getName(), type.getName()));
    }
    String name = parameter.toString().substring(1);
    for (Parameter<?> expression : compiled.labels().keySet()) {
      if (name.equals(expression.getName())) {
        return (Parameter<T>) expression;
      }
    }
    return parameter.toString().startsWith(":")
        ? new Handle<>(name, null, type)
        : new Handle<>(null, Integer.valueOf(name), type);
  }

  private Parameter<?> handle(QueryParameter parameter) {
    return handle(parameter, parameter.type());
  }

  private static @Nullable Object temporal(@Nullable Object value, TemporalType type) {
    Date date = value instanceof Calendar calendar ? calendar.getTime() : (Date) value;
    if (date == null) {
      return null;
    }
    return switch (type) {
      case DATE -> java.sql.Date.valueOf(new java.sql.Date(date.getTime()).toLocalDate());
      case TIME -> new java.sql.Time(date.getTime());
      case TIMESTAMP ->
          date instanceof java.sql.Timestamp ? date : new java.sql.Timestamp(date.getTime());
    };
  }

  @Override
  public TypedQuery<X> setParameter(String name, @Nullable Object value) {
    return bind(require(":" + name), value);
  }

  @Override
  public TypedQuery<X> setParameter(int position, @Nullable Object value) {
    return bind(require("?" + position), value);
  }

  @Override
  public <T> TypedQuery<X> setParameter(Parameter<T> parameter, @Nullable T value) {
    return bind(require(label(parameter)), value);
  }

  @Override
  public TypedQuery<X> setParameter(String name, Date value, TemporalType type) {
    return setParameter(name, temporal(value, type));
  }

  @Override
  public TypedQuery<X> setParameter(String name, Calendar value, TemporalType type) {
    return setParameter(name, temporal(value, type));
  }

  @Override
  public TypedQuery<X> setParameter(int position, Date value, TemporalType type) {
    return setParameter(position, temporal(value, type));
  }

  @Override
  public TypedQuery<X> setParameter(int position, Calendar value, TemporalType type) {
    return setParameter(position, temporal(value, type));
  }

  @Override
  public TypedQuery<X> setParameter(Parameter<Date> parameter, Date value, TemporalType type) {
    return bind(require(label(parameter)), temporal(value, type));
  }

  @Override
  public TypedQuery<X> setParameter(
      Parameter<Calendar> parameter, Calendar value, TemporalType type) {
    return bind(require(label(parameter)), temporal(value, type));
  }

  @Override
  public Set<Parameter<?>> getParameters() {
    requireOpen(false);
    Set<Parameter<?>> handles = new LinkedHashSet<>(compiled.labels().keySet());
    if (handles.isEmpty()) {
      declared().forEach(parameter -> handles.add(handle(parameter)));
    }
    return handles;
  }

  @Override
  public Parameter<?> getParameter(String name) {
    requireOpen(false);
    return handle(require(":" + name));
  }

  @Override
  public <T> Parameter<T> getParameter(String name, Class<T> type) {
    requireOpen(false);
    return handle(require(":" + name), type);
  }

  @Override
  public Parameter<?> getParameter(int position) {
    requireOpen(false);
    return handle(require("?" + position));
  }

  @Override
  public <T> Parameter<T> getParameter(int position, Class<T> type) {
    requireOpen(false);
    return handle(require("?" + position), type);
  }

  @Override
  public boolean isBound(Parameter<?> parameter) {
    requireOpen(true);
    QueryParameter own = first.parameter(label(parameter));
    return own != null && bound[own.index()];
  }

  @Override
  @SuppressWarnings("unchecked") // The value is whatever the application set.
  public <T> @Nullable T getParameterValue(Parameter<T> parameter) {
    requireOpen(false);
    return (T) valueOf(require(label(parameter)));
  }

  @Override
  public @Nullable Object getParameterValue(String name) {
    requireOpen(false);
    return valueOf(require(":" + name));
  }

  @Override
  public @Nullable Object getParameterValue(int position) {
    requireOpen(false);
    return valueOf(require("?" + position));
  }
}
