package dev.kindred.query.syntax;

import dev.kindred.query.InvalidQueryException;
import java.time.DateTimeException;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Where the parts of a statement stand in its text, so that errors can point at them. */
public final class Places {
  private record Place(String text, int offset) {}

  private final Map<Object, Place> byPart = new IdentityHashMap<>();

  /** Starts with no places, which is all that a statement without text has. */
  public Places() {}

  /** Records where a part starts, unless it has a place, and returns the part. */
  public <T> T mark(T part, String text, int offset) {
    byPart.putIfAbsent(part, new Place(text, offset));
    return part;
  }

  /** Gives a part the place of another, from which it was made. */
  public <T> T markLike(T part, Object original) {
    Place place = byPart.get(original);
    return place == null ? part : mark(part, place.text, place.offset);
  }

  /** Returns a failure as an error at a part, unless it has a position already. */
  public InvalidQueryException locate(Object part, RuntimeException failure) {
    InvalidQueryException error = InvalidQueryException.from(failure);
    Place place = byPart.get(part);
    return place == null ? error : error.at(place.text, place.offset);
  }

  /** Runs work on a part, and gives its position to any error that has none. */
  public <T> T at(Object part, Supplier<T> work) {
    try {
      return work.get();
    } catch (IllegalArgumentException | DateTimeException e) {
      throw locate(part, e);
    }
  }
}
