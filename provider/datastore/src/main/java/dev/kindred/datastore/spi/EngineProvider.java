package dev.kindred.datastore.spi;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.store.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;

/** Opens the engines of some URL schemes. Providers are found through {@code ServiceLoader}. */
public interface EngineProvider {
  /** Returns the words after {@code kindred:} that this provider serves, such as {@code file}. */
  Set<String> schemes();

  /**
   * Returns one form for all the addresses that name the same store, and changes nothing.
   *
   * @param address the part of the URL after the scheme and its colon
   * @throws ConfigurationException if the address is wrong
   */
  String canonicalAddress(String scheme, String address);

  /**
   * Does what the first {@link #open} of a JVM would spend long on, and touches no store. It is
   * called at most once, on a thread of its own, and what it throws is ignored.
   */
  default void prepare() throws IOException {}

  /** Opens the store at a canonical address. It is called once while the store stays open. */
  Engine open(String scheme, String address, Settings settings);

  /**
   * Like {@link #open}, but first fills the store from what {@link Storage#export} wrote. The store
   * must not open as a whole one if this is interrupted.
   *
   * @throws ConfigurationException if the store holds data
   */
  default Engine restore(String scheme, String address, Settings settings, InputStream export)
      throws IOException {
    throw new ConfigurationException(
        "A backup cannot be restored to a kindred:" + scheme + ": URL; use kindred:file:PATH");
  }
}
