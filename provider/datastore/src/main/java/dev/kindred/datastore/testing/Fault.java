package dev.kindred.datastore.testing;

import dev.kindred.Key;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.DatastoreTimeoutException;
import dev.kindred.datastore.OutcomeUnknownException;
import dev.kindred.datastore.ReadOnlyException;
import dev.kindred.datastore.UnavailableException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A way to fail, and when to. Unless it is limited, it strikes every read or every commit. An
 * instance is immutable.
 */
public final class Fault {
  /** Where in a call to the engine a fault strikes. */
  enum Moment {
    READ,
    BEFORE_COMMIT,
    AFTER_COMMIT
  }

  record Effect(Moment moment, Function<@Nullable Key, DatastoreException> failure) {}

  final Effect effect;
  final @Nullable String kind;
  final long spared;
  final long times;
  final double probability;
  final long lastingNanos;

  private Fault(
      Effect effect,
      @Nullable String kind,
      long spared,
      long times,
      double probability,
      long lastingNanos) {
    this.effect = effect;
    this.kind = kind;
    this.spared = spared;
    this.times = times;
    this.probability = probability;
    this.lastingNanos = lastingNanos;
  }

  private static Fault of(Moment moment, Function<@Nullable Key, DatastoreException> failure) {
    return new Fault(new Effect(moment, failure), null, 0, Long.MAX_VALUE, 1, Long.MAX_VALUE);
  }

  /** A commit loses to a concurrent one: {@link ConflictException}. */
  public static Fault conflict() {
    return of(
        Moment.BEFORE_COMMIT,
        key -> new ConflictException("Injected fault: another commit changed " + key, key));
  }

  /** A commit times out before it is sent: {@link DatastoreTimeoutException}. */
  public static Fault commitTimeout() {
    return of(
        Moment.BEFORE_COMMIT,
        key -> new DatastoreTimeoutException("Injected fault: the commit timed out"));
  }

  /** A commit cannot reach the store: {@link UnavailableException}. */
  public static Fault commitOutage() {
    return of(Moment.BEFORE_COMMIT, Fault::outage);
  }

  /** A commit finds the store in maintenance: {@link ReadOnlyException}. */
  public static Fault readOnly() {
    return of(
        Moment.BEFORE_COMMIT,
        key -> new ReadOnlyException("Injected fault: the store is read-only"));
  }

  /** A commit is applied, and its reply is lost: {@link OutcomeUnknownException}. */
  public static Fault lostReply() {
    return of(Moment.AFTER_COMMIT, Fault::silence);
  }

  /** A commit is lost on its way. To the caller that is the same as {@link #lostReply}. */
  public static Fault lostCommit() {
    return of(Moment.BEFORE_COMMIT, Fault::silence);
  }

  /** A read times out: {@link DatastoreTimeoutException}. */
  public static Fault readTimeout() {
    return of(
        Moment.READ, key -> new DatastoreTimeoutException("Injected fault: the read timed out"));
  }

  /** A read cannot reach the store: {@link UnavailableException}. */
  public static Fault readOutage() {
    return of(Moment.READ, Fault::outage);
  }

  /** Returns a fault that strikes only calls which read or write this kind. */
  public Fault ofKind(String name) {
    return new Fault(effect, name, spared, times, probability, lastingNanos);
  }

  /** Returns a fault that lets so many calls through first. */
  public Fault after(long calls) {
    require(calls >= 0, "The number of calls must not be negative", calls);
    return new Fault(effect, kind, calls, times, probability, lastingNanos);
  }

  /** Returns a fault that ends when it has struck so often. */
  public Fault times(long count) {
    require(count >= 0, "The number of times must not be negative", count);
    return new Fault(effect, kind, spared, count, probability, lastingNanos);
  }

  /** Returns a fault that strikes each call by chance, from 0 for never to 1 for always. */
  public Fault withProbability(double chance) {
    require(chance >= 0 && chance <= 1, "The probability must be from 0 to 1", chance);
    return new Fault(effect, kind, spared, times, chance, lastingNanos);
  }

  /** Returns a fault that ends so long after it is injected. */
  public Fault lasting(Duration period) {
    require(!period.isNegative(), "The period must not be negative", period);
    return new Fault(
        effect, kind, spared, times, probability, TimeUnit.NANOSECONDS.convert(period));
  }

  private static DatastoreException outage(@Nullable Key key) {
    return new UnavailableException("Injected fault: the store cannot be reached", null);
  }

  private static DatastoreException silence(@Nullable Key key) {
    return new OutcomeUnknownException(
        "Injected fault: the commit got no reply, so it may or may not have been applied", null);
  }

  private static void require(boolean holds, String rule, Object given) {
    if (!holds) {
      throw new IllegalArgumentException(rule + ", but is " + given);
    }
  }
}
