package dev.kindred.plugin.context;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The iterations that began on one state of a collection. A flush or a merge may replace its
 * members inside the application's loop, which then goes on over the former ones.
 */
final class Iterations {
  private @Nullable List<?> former;

  /** Hears that the members of a collection, or the entries of a map, are about to be replaced. */
  void outlive(Object contents) {
    former =
        new ArrayList<>(
            contents instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) contents);
  }

  /**
   * Returns an iterator that follows another one until the members are replaced.
   *
   * @param removal takes out a member after that
   */
  <T extends @Nullable Object> Iterator<T> of(Iterator<T> live, Consumer<T> removal) {
    return new Iterator<>() {
      private int position;
      private boolean removable;

      @Override
      public boolean hasNext() {
        return former == null ? live.hasNext() : position < former.size();
      }

      @Override
      public T next() {
        T next = former == null ? live.next() : formerAt(position);
        position++;
        removable = true;
        return next;
      }

      @Override
      public void remove() {
        if (!removable) {
          throw new IllegalStateException("Call next before remove.");
        }
        removable = false;
        if (former == null) {
          position--;
          live.remove();
        } else {
          removal.accept(formerAt(position - 1));
        }
      }

      @SuppressWarnings("unchecked") // The live iterator gave the same members.
      private T formerAt(int index) {
        if (former == null || index >= former.size()) {
          throw new NoSuchElementException();
        }
        return (T) former.get(index);
      }
    };
  }
}
