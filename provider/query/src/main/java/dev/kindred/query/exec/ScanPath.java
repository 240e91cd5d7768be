package dev.kindred.query.exec;

import dev.kindred.datastore.Index;
import dev.kindred.query.tree.Bound;
import dev.kindred.query.tree.Identity;
import dev.kindred.query.tree.Variable;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which rows a scan reads, with its values still unbound. At most one of its {@link Points} has
 * many values.
 *
 * @param variable the entities scanned
 * @param ancestor if not null, only entities at or below these keys
 * @param childrenOnly whether only the ancestor's direct children can match
 * @param keyRange bounds on the key, for a path in key order
 * @param ids if not null, the operands of {@code keyRange} are ids, which this turns into keys
 * @param indexes none to scan in key order, one to scan an index, or several to intersect
 * @param reverse whether the scan runs backwards
 */
public record ScanPath(
    Variable variable,
    @Nullable Points ancestor,
    boolean childrenOnly,
    List<Bound> keyRange,
    @Nullable Identity ids,
    List<IndexRange> indexes,
    boolean reverse) {

  /** The rows of an index whose first columns have some values and whose next is in a range. */
  public record IndexRange(Index index, List<Points> equal, List<Bound> range) {
    /** Returns the columns beyond the equalities, which order the rows. */
    public List<Index.Column> freeColumns() {
      return index.columns().subList(equal.size(), index.columns().size());
    }
  }

  /** Returns the columns that order the rows before their keys do. */
  public List<Index.Column> freeColumns() {
    return indexes.size() == 1 ? indexes.get(0).freeColumns() : List.of();
  }

  /** Returns the properties that can be read without the entity, in the order of their columns. */
  public List<String> coveredProperties() {
    return indexes.size() == 1
        ? indexes.get(0).index().columns().stream().map(Index.Column::property).toList()
        : List.of();
  }

  /** Returns the values that each need a scan of their own, or null if one scan is enough. */
  public @Nullable Points many() {
    return Stream.concat(
            Stream.ofNullable(ancestor), indexes.stream().flatMap(part -> part.equal.stream()))
        .filter(Points::isMany)
        .findAny()
        .orElse(null);
  }

  String operation() {
    if (indexes.isEmpty()) {
      return ancestor == null ? "KindScan" : "AncestorScan";
    }
    return indexes.size() == 1 ? "IndexScan" : "MergeJoin";
  }

  @Override
  public String toString() {
    StringJoiner source =
        new StringJoiner(" & ")
            .setEmptyValue(Objects.requireNonNullElse(variable.kind(), "any kind"));
    StringJoiner conditions = new StringJoiner(" and ", ": ", "").setEmptyValue("");
    if (ancestor != null) {
      conditions.add(ancestor.describe(childrenOnly ? "parent" : "key"));
    }
    for (IndexRange part : indexes) {
      source.add(part.index.toString());
      for (int i = 0; i < part.equal.size(); i++) {
        conditions.add(part.equal.get(i).describe(part.index.columns().get(i).property()));
      }
      if (!part.range.isEmpty()) {
        conditions.add(Bound.describe(part.freeColumns().get(0).property(), part.range));
      }
    }
    if (!keyRange.isEmpty()) {
      conditions.add(Bound.describe(ids == null ? "key" : "id", keyRange));
    }
    return variable.label(source) + (reverse ? " backwards" : "") + conditions;
  }
}
