package dev.kindred.query.function;

import dev.kindred.datastore.Values;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A function of a group's values, which leaves out the nulls. */
public enum Aggregator {
  COUNT,
  SUM,
  AVG,
  MIN,
  MAX;

  /** The state of an aggregate for one group. */
  public interface Accumulator {
    /** Takes in a stored value. */
    void add(Object value);

    /** Returns the result for the values so far. */
    @Nullable Object result();
  }

  /** Returns the state for a group without values. */
  public Accumulator start() {
    return switch (this) {
      case COUNT -> new Count();
      case SUM, AVG -> new Sum(this == AVG);
      case MIN, MAX -> new Extreme(this == MAX);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static final class Count implements Accumulator {
    private long count;

    @Override
    public void add(Object value) {
      count++;
    }

    @Override
    public Object result() {
      return count;
    }
  }

  private static final class Extreme implements Accumulator {
    private final boolean greatest;
    private @Nullable Object extreme;

    Extreme(boolean greatest) {
      this.greatest = greatest;
    }

    @Override
    public void add(Object value) {
      if (extreme == null || Values.compare(value, extreme) > 0 == greatest) {
        extreme = value;
      }
    }

    @Override
    public @Nullable Object result() {
      return extreme;
    }
  }
}
