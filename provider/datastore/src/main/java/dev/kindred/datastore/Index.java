package dev.kindred.datastore;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * An index over the entities of one kind, sorted by its columns and then by ascending key.
 *
 * <p>Every entity of the kind has at least one row. A missing property and an empty list are
 * indexed as null; any other list gives one row per distinct value. Values are never truncated.
 *
 * @param kind the kind whose entities are indexed
 * @param ancestor whether rows are grouped under each ancestor of the entity, and the entity itself
 * @param columns one or more distinct properties
 */
public record Index(String kind, boolean ancestor, List<Column> columns) {
  /** Checks that the columns are distinct and not empty. */
  public Index {
    columns = List.copyOf(columns);
    Set<String> properties = new HashSet<>();
    for (Column column : columns) {
      properties.add(column.property());
    }
    if (columns.isEmpty() || properties.size() < columns.size()) {
      throw new IllegalArgumentException(
          "An index of " + kind + " needs one or more distinct properties, not " + columns);
    }
  }

  /** Returns the index on the given properties, all ascending. */
  public static Index of(String kind, String... properties) {
    List<Column> columns = new ArrayList<>(properties.length);
    for (String property : properties) {
      columns.add(new Column(property, false));
    }
    return new Index(kind, false, columns);
  }

  /** Returns this index with one more, descending column. */
  public Index thenDescending(String property) {
    List<Column> longer = new ArrayList<>(columns);
    longer.add(new Column(property, true));
    return new Index(kind, ancestor, longer);
  }

  /** Returns this index grouped by ancestor. */
  public Index withAncestor() {
    return new Index(kind, true, columns);
  }

  /** Prints the index as {@code Contract(ancestor, status, amount desc)}. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", kind + (ancestor ? "(ancestor, " : "("), ")");
    columns.forEach(column -> text.add(column.toString()));
    return text.toString();
  }

  /** A property and its direction in an index. */
  public record Column(String property, boolean descending) {
    @Override
    public String toString() {
      return descending ? property + " desc" : property;
    }
  }
}
