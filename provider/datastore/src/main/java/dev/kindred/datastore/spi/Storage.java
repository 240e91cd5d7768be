package dev.kindred.datastore.spi;

import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.Verification;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;

/**
 * The form in which an engine keeps one state, for the maintenance that entities cannot express.
 */
public interface Storage {
  /**
   * Reports damaged files, entities that cannot be decoded, and index rows that disagree with the
   * entities.
   *
   * @return how many index rows there are
   * @throws CorruptionException if damage keeps it from going on
   */
  long verify(Consumer<Verification.Problem> problems);

  /** Writes all of the state, in the form that {@link EngineProvider#restore} reads. */
  void export(OutputStream out) throws IOException;
}
