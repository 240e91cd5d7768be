package dev.kindred.jpa.query;

import dev.kindred.plugin.description.jpa.ResultMapping;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.BoundQuery;
import dev.kindred.query.result.Constructors;
import dev.kindred.query.result.Output;
import jakarta.persistence.ColumnResult;
import jakarta.persistence.ConstructorResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the results of a GQL query the form of a result set mapping. */
record MappedResults(ResultMapping mapping) {
  /** Returns the class that the statement is compiled for. */
  Class<?> selected() {
    if (mapping.entities().isEmpty()) {
      return Object.class;
    } else if (mapping.entities().size() + mapping.classes().size() + mapping.columns().size()
        > 1) {
      throw InvalidQueryException.unsupported(
          "a result set mapping with an entity beside other results", "write the query in JPQL");
    }
    return mapping.entities().get(0).entityClass();
  }

  Output form(BoundQuery query) {
    if (!mapping.entities().isEmpty()) {
      return ResultForm.of(query, selected());
    }
    List<Output> items = new ArrayList<>();
    for (ConstructorResult result : mapping.classes()) {
      items.add(
          ResultForm.constructed(
              Stream.of(result.columns()).map(column -> column(query, column)).toList(),
              Stream.of(result.columns()).<@Nullable String>map(ColumnResult::name).toList(),
              result.targetClass()));
    }
    mapping.columns().forEach(column -> items.add(column(query, column)));
    return items.size() == 1
        ? items.get(0)
        : new Output.Composite(Object[].class, items, Output.Maker.ARRAY);
  }

  private static Output column(BoundQuery query, ColumnResult column) {
    for (int i = 0; i < query.outputs().size(); i++) {
      if (column.name().equalsIgnoreCase(query.aliases().get(i))) {
        Output item = query.outputs().get(i);
        Class<?> type = Constructors.boxed(column.type());
        return column.type() == void.class || type == item.javaClass()
            ? item
            : new Output.Composite(
                type, List.of(item), (parts, instances) -> Constructors.adapt(parts[0], type));
      }
    }
    throw InvalidQueryException.unknown(
        "selected column",
        column.name(),
        query.aliases().stream().filter(Objects::nonNull).toList());
  }
}
