package dev.kindred.datastore;

import dev.kindred.datastore.internal.OpenStores;
import dev.kindred.datastore.store.Settings;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** Operations on a whole store, across its namespaces and for all who have it open in this JVM. */
public interface Maintenance {
  /**
   * Switches the read-only mode, in which commits throw {@link ReadOnlyException} and reads go on.
   * Switching it on waits for the commits under way, and returns when they are on disk. The mode
   * ends when the store closes.
   */
  void setReadOnly(boolean readOnly);

  /** Tells whether the store is in read-only mode. */
  boolean isReadOnly();

  /**
   * Checks the files, and every entity against its index rows, locator, unique values, references,
   * owner and counters. It reads one state while commits go on, and changes nothing.
   */
  default Verification verify() {
    return verify(problem -> {});
  }

  /** Like {@link #verify()}, and passes on every problem as it is found. */
  Verification verify(Consumer<Verification.Problem> listener);

  /**
   * Writes one state of the store to a new file while commits go on. The file gets its name only
   * once it is whole and on disk.
   *
   * @throws ConfigurationException if the file exists, or its directory does not
   * @throws UnavailableException if the file could not be written
   * @throws CorruptionException if the store's files are damaged
   */
  void backup(Path file);

  /** Like {@link #restore(Path, String, Map)}, with no properties. */
  static Datastore restore(Path backup, String url) {
    return restore(backup, url, Map.of());
  }

  /**
   * Makes a store from a backup, and returns it open. The URL must name a store that is new, empty
   * or left by a restore that did not finish.
   *
   * @param properties as for {@link Datastore#open(String, Map)}
   * @throws ConfigurationException if the store holds data or is open, or the file is no backup
   * @throws CorruptionException if the backup is damaged or cut short
   */
  static Datastore restore(Path backup, String url, Map<?, ?> properties) {
    return OpenStores.restore(backup, url, Settings.fromOnly(properties));
  }
}
