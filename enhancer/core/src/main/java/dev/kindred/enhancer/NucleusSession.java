package dev.kindred.enhancer;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/**
 * Borrows the global state that DataNucleus works through: its log and the context class loader.
 */
final class NucleusSession {
  private static final Logger LOG = Logger.getLogger("DataNucleus");

  private NucleusSession() {}

  /** Runs a step quietly. An error that DataNucleus only logs fails it, blaming the subject. */
  static <T> T run(String subject, ClassLoader loader, Supplier<T> step) {
    // DataNucleus's static caches are not thread-safe, and the logger is one per JVM.
    synchronized (LOG) {
      Thread thread = Thread.currentThread();
      ClassLoader outerLoader = thread.getContextClassLoader();
      boolean outerHandlers = LOG.getUseParentHandlers();
      LoggedErrors errors = new LoggedErrors();
      LOG.addHandler(errors);
      LOG.setUseParentHandlers(false);
      thread.setContextClassLoader(loader);
      try {
        T result = EnhancementException.blaming(subject, step);
        errors.raise(subject);
        return result;
      } finally {
        thread.setContextClassLoader(outerLoader);
        LOG.setUseParentHandlers(outerHandlers);
        LOG.removeHandler(errors);
      }
    }
  }

  private static final class LoggedErrors extends Handler {
    private final Thread owner = Thread.currentThread();
    private final List<String> messages = new ArrayList<>();

    @Override
    public void publish(LogRecord entry) {
      if (Thread.currentThread() == owner && entry.getLevel().equals(Level.SEVERE)) {
        Throwable thrown = entry.getThrown();
        messages.add(entry.getMessage() + (thrown == null ? "" : ": " + thrown));
      }
    }

    void raise(String subject) {
      if (!messages.isEmpty()) {
        throw new EnhancementException(subject, String.join("; ", messages));
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
