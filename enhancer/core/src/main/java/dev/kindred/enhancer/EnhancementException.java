package dev.kindred.enhancer;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.datanucleus.exceptions.NucleusException;

/** A class could not be enhanced. The message names it, and the field if one is at fault. */
public final class EnhancementException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  EnhancementException(String subject, String reason) {
    super("Cannot enhance " + subject + ": " + reason);
  }

  EnhancementException(String subject, Throwable cause) {
    this(subject, String.join(": ", reasons(cause, new LinkedHashSet<>())));
    initCause(cause);
  }

  /** Runs a step, blaming the subject for any failure that names no culprit of its own. */
  static <T> T blaming(String subject, Supplier<T> step) {
    try {
      return step.get();
    } catch (EnhancementException e) {
      throw e;
    } catch (RuntimeException | LinkageError e) {
      throw new EnhancementException(subject, e);
    }
  }

  /** DataNucleus often names the field only in a nested exception. */
  private static Set<String> reasons(Throwable failure, Set<String> found) {
    boolean selfExplanatory = failure instanceof NucleusException && failure.getMessage() != null;
    found.add(selfExplanatory ? failure.getMessage() : failure.toString());
    return failure.getCause() == null ? found : reasons(failure.getCause(), found);
  }
}
