package dev.kindred.official.jdo;

import java.util.Locale;

/** The identity types, for each of which the kit has its own metadata. */
enum Identity {
  APPLICATION,
  DATASTORE;

  /** The start of the names of its tests. */
  final String prefix = name().toLowerCase(Locale.ROOT);

  /** What the kit calls it. */
  final String word = prefix + "identity";
}
