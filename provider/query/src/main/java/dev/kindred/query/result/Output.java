package dev.kindred.query.result;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.QueryFailedException;
import dev.kindred.query.model.DataType;
import dev.kindred.query.model.EntityType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One result of a query, or a part of one. */
public sealed interface Output {
  /** Returns the class of the values. */
  Class<?> javaClass();

  /** Returns the value for each of some rows, which are arrays of stored values. */
  List<@Nullable Object> read(List<@Nullable Object[]> rows, Instances instances);

  /** Returns the outputs within this one that are entities. */
  default Stream<Instance> instances() {
    return Stream.empty();
  }

  /** A basic value. */
  record Value(int column, DataType type) implements Output {
    @Override
    public Class<?> javaClass() {
      return type.javaClass();
    }

    @Override
    public List<@Nullable Object> read(List<@Nullable Object[]> rows, Instances instances) {
      List<@Nullable Object> values = new ArrayList<>(rows.size());
      for (@Nullable Object[] row : rows) {
        try {
          values.add(type.fromStored(row[column]));
        } catch (ArithmeticException | ClassCastException e) {
          throw new QueryFailedException(
              "Column %d has a value that is no %s. Cast it to a type that holds it"
                  .formatted(column + 1, javaClass().getSimpleName()),
              e);
        }
      }
      return values;
    }
  }

  /** A managed object. Those of all rows are made together, so that relations load in batches. */
  record Instance(int column, EntityType type, List<List<String>> fetches) implements Output {
    @Override
    public Class<?> javaClass() {
      return type.javaClass();
    }

    @Override
    public List<@Nullable Object> read(List<@Nullable Object[]> rows, Instances instances) {
      List<Entity> entities = new ArrayList<>(rows.size());
      for (@Nullable Object[] row : rows) {
        if (row[column] instanceof Entity entity) {
          entities.add(entity);
        }
      }
      Iterator<Object> objects = instances.entities(type, entities, fetches).iterator();
      List<@Nullable Object> values = new ArrayList<>(rows.size());
      rows.forEach(row -> values.add(row[column] == null ? null : objects.next()));
      return values;
    }

    @Override
    public Stream<Instance> instances() {
      return Stream.of(this);
    }
  }

  /** An object that is made from other outputs. */
  record Composite(Class<?> javaClass, List<Output> parts, Maker maker) implements Output {
    @Override
    public List<@Nullable Object> read(List<@Nullable Object[]> rows, Instances instances) {
      @Nullable Object[][] arguments = new Object[rows.size()][parts.size()];
      for (int part = 0; part < parts.size(); part++) {
        List<@Nullable Object> values = parts.get(part).read(rows, instances);
        for (int row = 0; row < arguments.length; row++) {
          arguments[row][part] = values.get(row);
        }
      }
      List<@Nullable Object> objects = new ArrayList<>(rows.size());
      for (@Nullable Object[] values : arguments) {
        objects.add(maker.make(values, instances));
      }
      return objects;
    }

    @Override
    public Stream<Instance> instances() {
      return parts.stream().flatMap(Output::instances);
    }
  }

  /** Makes the object of a {@link Composite}. */
  interface Maker {
    /** Gives the parts as an array. */
    Maker ARRAY = (parts, instances) -> parts;

    /** Returns the object for the values of the parts, and may keep their array. */
    @Nullable Object make(@Nullable Object[] parts, Instances instances);
  }
}
