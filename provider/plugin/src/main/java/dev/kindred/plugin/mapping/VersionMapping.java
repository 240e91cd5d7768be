package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.Entity;
import dev.kindred.plugin.description.MemberDescription;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import dev.kindred.plugin.mapping.value.ValueConverter;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Date;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The version of a class: a field, or for JDO a property that no field shows.
 *
 * @param first the number of a new object: 0 under JPA, as with Hibernate, and 1 under JDO
 */
public record VersionMapping(
    String property, @Nullable ValueField field, ValueConverter converter, long first) {
  private static final Set<Class<?>> TYPES =
      Set.of(
          Long.class,
          Integer.class,
          Short.class,
          Timestamp.class,
          Date.class,
          Instant.class,
          LocalDateTime.class);

  /** Returns the version of a class, or null if it has none. */
  static @Nullable VersionMapping of(EntityMapping mapping) {
    long first = mapping.isJpa() ? 0 : 1;
    Class<?> hidden = mapping.description().hiddenVersion();
    FieldMapping version =
        mapping.fields().stream()
            .filter(field -> field.description.role() == MemberDescription.Role.VERSION)
            .findFirst()
            .orElse(null);
    if (version == null) {
      return hidden == null
          ? null
          : new VersionMapping("__version__", null, requireNonNull(ScalarTypes.of(hidden)), first);
    } else if (version instanceof ValueField field
        && TYPES.contains(field.converter().javaType())) {
      return new VersionMapping(field.property(), field, field.converter(), first);
    }
    throw new MappingException(
        version.toString(),
        "cannot be a version",
        "Use a long, an int, a short, a Timestamp, an Instant or a LocalDateTime");
  }

  /** Returns the Java value of an entity's version. */
  public @Nullable Object read(Entity entity) {
    return converter.fromStored(entity.get(property));
  }

  /** Returns the stored version of a new object, which under JPA may bring a number of its own. */
  public Object initial(Object instance) {
    return first == 0
            && field != null
            && field.get(instance) instanceof Number given
            && given.longValue() > 0
        ? next(given.longValue() - 1)
        : next(null);
  }

  /** Returns the stored version that follows another, or the first one after null. */
  public Object next(@Nullable Object stored) {
    Class<?> type = converter.javaType();
    if (Number.class.isAssignableFrom(type)) {
      long next = stored instanceof Number number ? number.longValue() + 1 : first;
      // A narrow version wraps around, rather than making its object unwritable.
      return type == Short.class ? (short) next : type == Integer.class ? (int) next : next;
    }
    // Milliseconds survive every client; a version still rises when the clock has not.
    Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
    if (type == LocalDateTime.class) {
      LocalDateTime local = LocalDateTime.ofInstant(now, ZoneId.systemDefault());
      return stored instanceof LocalDateTime last && !local.isAfter(last)
          ? last.plusNanos(1_000_000)
          : local;
    }
    return stored instanceof Instant last && !now.isAfter(last) ? last.plusMillis(1) : now;
  }
}
