package dev.kindred.plugin.description;

import org.jspecify.annotations.Nullable;

/** The source of class descriptions. */
public interface Descriptions {
  /** Describes a class, or returns null if it is not persistent. */
  @Nullable ClassDescription of(Class<?> type);
}
