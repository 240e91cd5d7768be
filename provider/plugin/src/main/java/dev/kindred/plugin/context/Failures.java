package dev.kindred.plugin.context;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the exceptions of one API. */
public interface Failures {
  /** Returns the exception for a problem, with the object concerned if there is one. */
  RuntimeException create(
      Problem problem, String message, @Nullable Throwable cause, @Nullable Object instance);

  /** Returns the exception for a commit that conflicts over several objects. */
  default RuntimeException withFurtherConflicts(
      RuntimeException first, List<RuntimeException> further) {
    return first;
  }

  /** Returns the exception for a problem that has no cause. */
  default RuntimeException create(Problem problem, String message) {
    return create(problem, message, null, null);
  }

  /**
   * Returns the API's exception for a failure of Kindred's lower layers, and any other as it is.
   */
  default RuntimeException translate(RuntimeException failure) {
    return translate(failure, null);
  }

  /** Like {@link #translate(RuntimeException)}, naming the object concerned. */
  default RuntimeException translate(RuntimeException failure, @Nullable Object instance) {
    Problem problem = Problem.of(failure);
    return problem == null
        ? failure
        : create(problem, String.valueOf(failure.getMessage()), failure, instance);
  }
}
