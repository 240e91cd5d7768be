package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.rows.IndexRows;
import dev.kindred.datastore.rows.OrderedWriter;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Objects;

/** The rows that keep a combination of property values to one entity. */
final class UniqueValues implements Claim {
  /** Longer values are named by their digest, which keeps keys within every engine's limit. */
  private static final int LONGEST_PLAIN_VALUE = 96;

  private final List<String> properties;
  private final Index index;
  private final String rowKind;

  UniqueValues(String kind, List<String> properties) {
    this.properties = properties;
    this.index = Index.of(kind, properties.toArray(new String[0]));
    this.rowKind = SystemKinds.claims(kind, properties);
  }

  @Override
  public String rowKind() {
    return rowKind;
  }

  @Override
  public List<Key> rowsOf(Entity entity) {
    if (IndexRows.explodes(index, entity)) {
      throw IndexRows.explosion(index, entity.key());
    }
    List<Key> rows = new ArrayList<>(1);
    IndexRows.forEachTuple(
        index,
        entity,
        tuple -> {
          if (!Arrays.asList(tuple).contains(null)) {
            byte[] values = IndexRows.columns(index, tuple, new OrderedWriter()).toBytes();
            rows.add(Key.of(rowKind, name(values)).inNamespace(entity.key().namespace()));
          }
        });
    return rows;
  }

  private static String name(byte[] values) {
    if (values.length <= LONGEST_PLAIN_VALUE) {
      return Base64.getEncoder().encodeToString(values);
    }
    try {
      return "#"
          + Base64.getEncoder().encodeToString(MessageDigest.getInstance("SHA-256").digest(values));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }

  @Override
  public boolean isKept(Entity before, Entity after) {
    for (String property : properties) {
      if (!Objects.equals(before.get(property), after.get(property))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public DatastoreException taken(Entity entity) {
    return new ConstraintViolationException(
        entity.key()
            + " has the same "
            + String.join(" and ", properties)
            + " as another entity, but "
            + index
            + " is unique",
        entity.key());
  }
}
