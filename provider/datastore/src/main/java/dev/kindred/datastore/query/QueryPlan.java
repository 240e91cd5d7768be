package dev.kindred.datastore.query;

import dev.kindred.datastore.Index;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiConsumer;

/**
 * How a query is answered. It prints as a tree, in which each step takes rows from those below it.
 *
 * @param root the step that gives the results
 * @param ran whether the steps carry the counts of a run
 * @param building the indexes that the query will use once they are built
 */
public record QueryPlan(Step root, boolean ran, List<Index> building) {
  /**
   * One operation of a plan.
   *
   * @param operation such as {@code IndexScan}, {@code Filter} or {@code Sort}
   * @param detail the index, condition or order that it works with
   * @param rows the rows that it passed on
   * @param indexRowsRead the rows of indexes, or of the key order, that it read
   * @param entitiesRead the entities that it read
   * @param inputs the steps that it takes rows from
   */
  public record Step(
      String operation,
      String detail,
      long rows,
      long indexRowsRead,
      long entitiesRead,
      List<Step> inputs) {}

  /** Returns every step, each before its inputs. */
  public List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    walk(root, 0, (step, depth) -> steps.add(step));
    return steps;
  }

  /** Returns the index rows that all steps read. */
  public long indexRowsRead() {
    return steps().stream().mapToLong(Step::indexRowsRead).sum();
  }

  /** Returns the entities that all steps read. */
  public long entitiesRead() {
    return steps().stream().mapToLong(Step::entitiesRead).sum();
  }

  private static void walk(Step step, int depth, BiConsumer<Step, Integer> visitor) {
    visitor.accept(step, depth);
    step.inputs.forEach(input -> walk(input, depth + 1, visitor));
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner("\n");
    walk(root, 0, (step, depth) -> text.add("  ".repeat(depth) + line(step)));
    for (Index index : building) {
      text.add("The index " + index + " is being built; the query will use it once it is ready.");
    }
    return text.toString();
  }

  private String line(Step step) {
    String line = (step.operation + " " + step.detail).strip();
    if (!ran) {
      return line;
    } else if (!step.inputs.isEmpty() && step.indexRowsRead + step.entitiesRead == 0) {
      return line + " [rows: " + step.rows + "]";
    }
    return "%s [rows: %s, index rows read: %s, entities read: %s]"
        .formatted(line, step.rows, step.indexRowsRead, step.entitiesRead);
  }
}
