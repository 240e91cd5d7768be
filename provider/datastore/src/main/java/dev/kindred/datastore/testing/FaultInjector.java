package dev.kindred.datastore.testing;

import dev.kindred.Key;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.internal.OpenStores;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Wraps the engine of an open store until it is closed. Its faults reach all who use that store in
 * this JVM, through any API. It is safe for many threads.
 */
public final class FaultInjector implements AutoCloseable {
  private final List<Armed> armed = new ArrayList<>();
  private final SplittableRandom random;
  private final Runnable unwrap;
  private long strikes;
  private boolean closed;

  private static final class Armed {
    final Fault fault;
    final long since = System.nanoTime();
    long calls;
    long strikes;

    Armed(Fault fault) {
      this.fault = fault;
    }
  }

  private FaultInjector(Datastore datastore, long seed) {
    this.random = new SplittableRandom(seed);
    this.unwrap = OpenStores.wrapEngine(datastore, engine -> new FaultyEngine(engine, this));
  }

  /**
   * Wraps a store's engine, with no faults yet.
   *
   * @throws IllegalStateException if the store already has an injector
   */
  public static FaultInjector on(Datastore datastore) {
    return on(datastore, 0);
  }

  /** Like {@link #on(Datastore)}, with the seed for faults that strike by chance. */
  public static FaultInjector on(Datastore datastore, long seed) {
    return new FaultInjector(datastore, seed);
  }

  /** Adds a fault. Where several could strike a call, the one that was added first does. */
  public synchronized FaultInjector inject(Fault fault) {
    if (closed) {
      throw new IllegalStateException("The FaultInjector is closed");
    }
    armed.add(new Armed(fault));
    return this;
  }

  /** Ends all faults. */
  public synchronized void clear() {
    armed.clear();
  }

  /** Returns how many calls it has made fail. */
  public synchronized long strikes() {
    return strikes;
  }

  /** Ends all faults, and unwraps the engine. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      clear();
      unwrap.run();
    }
  }

  /**
   * Throws the failure of a fault that is due in a call.
   *
   * @param kinds those that the call concerns, with a null for any
   * @param keys those that the call names
   */
  synchronized void strike(Fault.Moment moment, List<@Nullable String> kinds, List<Key> keys) {
    for (Armed each : armed) {
      Fault fault = each.fault;
      if (fault.effect.moment() == moment
          && kinds.stream().anyMatch(kind -> concerns(fault, kind))
          && each.calls++ >= fault.spared
          && each.strikes < fault.times
          && System.nanoTime() - each.since < fault.lastingNanos
          && random.nextDouble() < fault.probability) {
        each.strikes++;
        strikes++;
        throw fault
            .effect
            .failure()
            .apply(
                keys.stream().filter(key -> concerns(fault, key.kind())).findFirst().orElse(null));
      }
    }
  }

  private static boolean concerns(Fault fault, @Nullable String kind) {
    return kind == null || fault.kind == null || fault.kind.equals(kind);
  }
}
