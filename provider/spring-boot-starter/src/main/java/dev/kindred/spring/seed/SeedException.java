package dev.kindred.spring.seed;

import org.jspecify.annotations.Nullable;

/** A seed file cannot be loaded. The message names the file and the line. */
public final class SeedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  SeedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
