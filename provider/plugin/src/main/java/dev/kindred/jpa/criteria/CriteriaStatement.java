package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Statement;
import jakarta.persistence.Parameter;
import jakarta.persistence.TupleElement;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A criteria object as it was at one moment. Objects that differ only in their values give equal
 * statements.
 *
 * @param subject what messages call it
 * @param parts how large the statement is
 * @param values what was lifted out of the statement, by the label of the parameter that stands for
 *     it
 * @param labels the label of each of the application's parameters
 * @param elements the selected items
 */
public record CriteriaStatement(
    String subject,
    Statement statement,
    int parts,
    Map<String, Object> values,
    Map<Parameter<?>, String> labels,
    Class<?> resultClass,
    List<TupleElement<?>> elements) {

  /**
   * Writes a query, a set operation, an update or a delete.
   *
   * @throws IllegalArgumentException if it is incomplete, too large or not Kindred's
   */
  public static CriteriaStatement of(@Nullable Object criteria) {
    StatementNode node = SelectionNode.own(criteria, StatementNode.class);
    StatementWriter writer = new StatementWriter();
    Statement statement = node.statement(writer);
    writer.requireComplete();
    return new CriteriaStatement(
        writer.subject(),
        statement,
        writer.size.parts(),
        writer.values,
        writer.labels,
        node.resultClass(),
        List.copyOf(node.items()));
  }
}
