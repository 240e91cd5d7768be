package dev.kindred.jpa.criteria;

import dev.kindred.query.result.Constructors;
import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.Selection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a query can select. */
abstract class SelectionNode<X> implements Selection<X> {
  /** Never primitive. */
  Class<?> javaType;

  private @Nullable String alias;

  SelectionNode(Class<?> javaType) {
    this.javaType = Constructors.boxed(given(javaType, "A class"));
  }

  /** Returns an argument that must not be null. */
  static <T> T given(@Nullable T argument, String what) {
    if (argument == null) {
      throw new IllegalArgumentException(what + " is needed here, not null.");
    }
    return argument;
  }

  /** Returns an object of the Criteria API as the class that Kindred has for it. */
  static <T> T own(@Nullable Object part, Class<T> type) {
    Object object = given(part, "A part of a criteria query");
    if (!type.isInstance(object)) {
      throw new IllegalArgumentException(
          "A "
              + object.getClass().getName()
              + " does not come from Kindred's CriteriaBuilder; make it with that of the EntityManager.");
    }
    return type.cast(object);
  }

  /** Writes this as a result. */
  abstract Syntax selected(StatementWriter writer);

  @Override
  public Selection<X> alias(String name) {
    alias = name;
    return this;
  }

  @Override
  public @Nullable String getAlias() {
    return alias;
  }

  @Override
  @SuppressWarnings("unchecked") // The signature of whatever made this says so.
  public Class<X> getJavaType() {
    return (Class<X>) javaType;
  }

  @Override
  public boolean isCompoundSelection() {
    return false;
  }

  @Override
  public List<Selection<?>> getCompoundSelectionItems() {
    throw new IllegalStateException("Only a tuple, an array or a constructor call has items.");
  }

  @Override
  public String toString() {
    return alias != null ? alias : "an expression of type " + javaType.getSimpleName();
  }
}
