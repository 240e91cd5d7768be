package dev.kindred.plugin.mapping;

import dev.kindred.Counter;
import dev.kindred.ShardedCounter;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.Counters;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import java.time.Duration;

/** A {@link ShardedCounter} field, whose value lives in shard entities and not in its owner. */
public final class CounterField extends FieldMapping {
  private final int shards;
  private final Duration maxAge;

  CounterField(Site site, ShardedCounter annotation) {
    super(site);
    this.shards = annotation.shards();
    this.maxAge = Duration.ofSeconds(annotation.cacheSeconds());
    Class<?> boxed = ScalarTypes.boxed(type());
    if (boxed != Long.class && boxed != Integer.class && boxed != Counter.class) {
      throw new MappingException(
          toString(),
          "is a @ShardedCounter of type " + type().getName(),
          "Make it a long, an int, a Long, an Integer or a " + Counter.class.getName());
    } else if (shards < 1 || shards > Counters.MAX_SHARDS) {
      throw new MappingException(
          toString(), "asks for " + shards + " shards", "Choose from 1 to " + Counters.MAX_SHARDS);
    } else if (isId()) {
      throw new MappingException(
          toString(), "is both the id and a @ShardedCounter", "Count in another field");
    } else if (maxAge.isNegative()) {
      throw new MappingException(
          toString(), "has negative cacheSeconds", "Give it 0 for exact totals, or more");
    } else if (description.columns().unique()) {
      throw notUnique();
    }
  }

  MappingException notUnique() {
    return new MappingException(
        toString(),
        "is a @ShardedCounter in a unique constraint, which no addition could check",
        "Remove one of the two");
  }

  /** Returns how old a cached total may be, or zero if totals are exact. */
  public Duration maxAge() {
    return maxAge;
  }

  /** Tells whether the field is an int or an Integer. */
  public boolean isInt() {
    return type() == int.class || type() == Integer.class;
  }

  /** Tells whether a number is within the range of the field's type. */
  public boolean holds(long number) {
    return !isInt() || number == (int) number;
  }

  /** Returns the least number of shards. */
  public int shards() {
    return shards;
  }

  /** Tells whether the field holds a number, rather than a {@link Counter}. */
  public boolean numeric() {
    return type() != Counter.class;
  }

  /** Returns the value of a numeric field, with null as zero. */
  public long getNumber(Object holder) {
    return get(holder) instanceof Number number ? number.longValue() : 0;
  }

  /** Returns a total as the value of a numeric field. */
  public Object box(long total) {
    if (!isInt()) {
      return total;
    } else if (!holds(total)) {
      throw new MappingException(toString(), "cannot hold its total of " + total, "Make it a long");
    }
    return (int) total;
  }

  @Override
  public Object read(Entity entity, int row, References references) {
    throw new IllegalStateException("The total of " + this + " is not in its owner's entity");
  }

  @Override
  public boolean mutable() {
    return !numeric();
  }
}
