package dev.kindred.query.gql;

import dev.kindred.Key;
import dev.kindred.query.function.Aggregator;
import dev.kindred.query.syntax.Places;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A GQL statement as it was written. A property is a {@link Syntax.Name} on the left of its test,
 * and a key is a constant {@link KeyLiteral}.
 *
 * @param kind null for entities of every kind
 * @param columns the selected properties, or none for whole entities
 * @param aggregates what is worked out from the results, in place of returning them
 * @param page its offset and limit are each a {@link Syntax.Position}
 * @param parameters their labels, such as {@code :name} or {@code ?1}, as they first appear
 */
public record GqlStatement(
    boolean deletes,
    Syntax.@Nullable Name kind,
    List<Column> columns,
    List<Syntax.Name> distinctOn,
    List<Aggregate> aggregates,
    Syntax where,
    Statement.Page page,
    List<String> parameters,
    Places places) {
  /** A selected property, with the name of its result. */
  public record Column(Syntax.Name property, String alias) {}

  /**
   * A function of all results.
   *
   * @param property null to count entities
   * @param most where a count stops
   */
  public record Aggregate(
      Aggregator function, Syntax.@Nullable Name property, long most, String alias) {}

  /** A key, which is in the namespace of the query unless it names one. */
  public record KeyLiteral(@Nullable String namespace, Key path) {
    /** Returns the key that a query in a namespace means. */
    public Key in(String ofQuery) {
      return path.inNamespace(namespace == null ? ofQuery : namespace);
    }
  }

  /**
   * Reads a statement.
   *
   * @throws InvalidQueryException with the position, if it is not GQL
   */
  public static GqlStatement parse(String text) {
    return new GqlReader(text).statement();
  }
}
