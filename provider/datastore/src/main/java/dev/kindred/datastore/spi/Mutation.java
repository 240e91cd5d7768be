package dev.kindred.datastore.spi;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Replaces what a key holds, provided that it holds {@code before}. Null stands for no entity. When
 * both sides are equal, this is only a condition, and the batch may name the key again.
 */
public record Mutation(Key key, @Nullable Entity before, @Nullable Entity after) {
  /** Tells whether this changes anything. */
  public boolean writes() {
    return !Objects.equals(before, after);
  }
}
