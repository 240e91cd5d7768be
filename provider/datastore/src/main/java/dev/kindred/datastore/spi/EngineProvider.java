package dev.kindred.datastore.spi;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.store.Settings;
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

  /** Opens the store at a canonical address. It is called once while the store stays open. */
  Engine open(String scheme, String address, Settings settings);
}
