package dev.kindred.kv;

import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.PropertyNames;
import dev.kindred.datastore.rows.OrderedReader;
import dev.kindred.datastore.rows.OrderedWriter;
import dev.kindred.kv.spi.Batch;
import dev.kindred.kv.spi.ByteStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The numbers that stand for property names in stored entities. */
final class PropertyCatalog {
  /** A field number has 29 bits, of which a value's type takes 5. */
  private static final int MAX_NAMES = (1 << 24) - 1;

  private final ByteStore store;
  private final Map<String, Integer> ids = new ConcurrentHashMap<>();
  private final Map<Integer, String> names = new ConcurrentHashMap<>();

  /**
   * Lists of names seen lately, by hash, so that decoded entities share them. Races only cost a
   * miss.
   */
  private final @Nullable Shape[] shapes = new Shape[1024];

  /** The same for entities that are encoded, by the identity of their names. */
  private final @Nullable Shape[] written = new Shape[256];

  private record Shape(int[] ids, PropertyNames names) {}

  PropertyCatalog(ByteStore store) {
    this.store = store;
    Tables.forEachNumbered(
        store,
        Tables.PROPERTY_NAMES,
        (id, name) -> remember(id.intValue(), new OrderedReader(name, 0).string()));
  }

  /** Returns the numbers of some names, in an array that must not be changed. */
  int[] idsOf(PropertyNames list) {
    int slot = System.identityHashCode(list) & written.length - 1;
    Shape shape = written[slot];
    if (shape == null || shape.names != list) {
      int[] numbers = new int[list.size()];
      Arrays.setAll(numbers, i -> idOf(list.get(i)));
      shape = new Shape(numbers, list);
      written[slot] = shape;
    }
    return shape.ids;
  }

  private int idOf(String name) {
    Integer id = ids.get(name);
    return id != null ? id : assign(name);
  }

  private synchronized int assign(String name) {
    Integer known = ids.get(name);
    if (known != null) {
      return known;
    }
    int id = ids.size() + 1;
    if (id > MAX_NAMES) {
      throw new ConstraintViolationException(
          "A store holds at most " + MAX_NAMES + " property names; keep data in values", null);
    }
    byte[] key = Tables.numbered(Tables.PROPERTY_NAMES, id);
    Tables.writeCatalog(
        store, new Batch().expect(key, null).put(key, new OrderedWriter().string(name).toBytes()));
    remember(id, name);
    return id;
  }

  private void remember(int id, String name) {
    names.put(id, name);
    ids.put(name, id);
  }

  PropertyNames namesOf(int[] propertyIds) {
    int slot = Arrays.hashCode(propertyIds) & shapes.length - 1;
    Shape shape = shapes[slot];
    if (shape == null || !Arrays.equals(shape.ids, propertyIds)) {
      List<String> list = new ArrayList<>();
      for (int id : propertyIds) {
        list.add(Objects.requireNonNull(names.get(id), "unknown property number"));
      }
      shape = new Shape(propertyIds, PropertyNames.of(list));
      shapes[slot] = shape;
    }
    return shape.names;
  }
}
