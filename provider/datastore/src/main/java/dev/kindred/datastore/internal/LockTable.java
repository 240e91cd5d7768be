package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.LockException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The pessimistic locks on one store. A request gets all its keys at once, or waits. While nobody
 * has a lock, commits pass by the table at the cost of a counter.
 */
final class LockTable {
  /** A commit's locks do not exclude each other, since commits find their conflicts by value. */
  enum Mode {
    SHARED,
    COMMIT,
    EXCLUSIVE;

    boolean excludes(Mode other) {
      return this != other || this == EXCLUSIVE;
    }
  }

  /** The locks of one session. Only the table uses its fields. */
  static final class Holder {
    private final List<Key> keys = new ArrayList<>();
    private @Nullable Request waiting;
    private boolean counted;
    private boolean released;
  }

  private record Grant(Holder holder, Mode mode) {
    boolean blocks(Request request) {
      return holder != request.holder && mode.excludes(request.mode);
    }
  }

  private record Request(Holder holder, Set<Key> keys, Mode mode, Condition answered) {
    void wake() {
      holder.waiting = null;
      answered.signal();
    }
  }

  private final ReentrantLock monitor = new ReentrantLock();
  private final Condition drained = monitor.newCondition();
  private final Deque<Request> queue = new ArrayDeque<>();
  private final AtomicInteger passingCommits = new AtomicInteger();
  private Map<Key, List<Grant>> grants = new HashMap<>();

  /** How many sessions have asked for a lock that a commit must honour. */
  private volatile int lockers;

  /** Runs a commit if no lock can be in its way, and tells whether it did. */
  boolean passBy(Runnable commit) {
    // Counted before the test, and a locker does the reverse, so one of them sees the other.
    passingCommits.incrementAndGet();
    try {
      boolean free = lockers == 0;
      if (free) {
        commit.run();
      }
      return free;
    } finally {
      if (passingCommits.decrementAndGet() == 0 && lockers > 0) {
        guarded(drained::signalAll);
      }
    }
  }

  void acquire(Holder holder, Set<Key> keys, Mode mode, Duration timeout) {
    guarded(
        () -> {
          if (mode != Mode.COMMIT && !holder.counted && !holder.released) {
            holder.counted = true;
            countLockers(1);
            while (passingCommits.get() > 0 && !holder.released) {
              drained.awaitUninterruptibly();
            }
          }
          Request request = new Request(holder, keys, mode, monitor.newCondition());
          Key contested = holder.released ? null : contested(request);
          if (contested != null) {
            await(request, contested, timeout);
          } else if (!holder.released) {
            grant(request);
          }
          if (holder.released) {
            throw new IllegalStateException("The transaction has ended");
          }
        });
  }

  /** Frees all of a holder's locks, and ends its wait. Any thread may call it. */
  void release(Holder holder) {
    guarded(
        () -> {
          holder.released = true;
          for (Key key : holder.keys) {
            grants.computeIfPresent(
                key,
                (same, held) ->
                    held.removeIf(grant -> grant.holder == holder) && held.isEmpty() ? null : held);
          }
          holder.keys.clear();
          if (grants.isEmpty()) {
            // A map that a bulk statement has grown never shrinks.
            grants = new HashMap<>();
          }
          if (holder.counted) {
            holder.counted = false;
            countLockers(-1);
            drained.signalAll();
          }
          if (holder.waiting != null) {
            answer(holder.waiting);
          }
          serveQueue();
        });
  }

  private void countLockers(int change) {
    lockers = lockers + change;
  }

  private void await(Request request, Key contested, Duration timeout) {
    Holder holder = request.holder;
    if (!timeout.isZero() && waitsFor(request, holder, new HashSet<>())) {
      throw new LockException(
          "Deadlock: "
              + contested
              + " is locked by a transaction that waits for this one; retry this one",
          contested,
          false);
    }
    holder.waiting = request;
    queue.add(request);
    try {
      for (long left = TimeUnit.NANOSECONDS.convert(timeout);
          holder.waiting != null;
          left = request.answered.awaitNanos(left)) {
        if (left <= 0) {
          throw new LockException(
              contested
                  + " is still locked by another transaction after "
                  + timeout.toMillis()
                  + " ms",
              contested,
              true);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new LockException(
          "The wait for the lock on " + contested + " was interrupted", contested, false);
    } finally {
      if (holder.waiting != null) {
        answer(request);
        serveQueue();
      }
    }
  }

  private void serveQueue() {
    for (Iterator<Request> waiting = queue.iterator(); waiting.hasNext(); ) {
      Request request = waiting.next();
      if (contested(request) == null) {
        waiting.remove();
        grant(request);
        request.wake();
      }
    }
  }

  private void answer(Request request) {
    queue.removeIf(waiting -> waiting == request);
    request.wake();
  }

  /** Returns a key that a request has to wait for, or null. Each release asks for every waiter. */
  private @Nullable Key contested(Request request) {
    for (Key key : request.keys) {
      for (Grant grant : grants.getOrDefault(key, List.of())) {
        if (grant.blocks(request)) {
          return key;
        }
      }
    }
    // One who has locks may jump the queue, since those in it may be waiting for those locks.
    for (Request earlier : request.holder.keys.isEmpty() ? queue : List.<Request>of()) {
      if (earlier == request) {
        break;
      }
      for (Key key : earlier.mode.excludes(request.mode) ? request.keys : Set.<Key>of()) {
        if (earlier.keys.contains(key)) {
          return key;
        }
      }
    }
    return null;
  }

  private boolean waitsFor(Request request, Holder target, Set<Holder> seen) {
    for (Key key : request.keys) {
      for (Grant grant : grants.getOrDefault(key, List.of())) {
        Holder blocker = grant.holder;
        if (grant.blocks(request)
            && (blocker == target
                || seen.add(blocker)
                    && blocker.waiting != null
                    && waitsFor(blocker.waiting, target, seen))) {
          return true;
        }
      }
    }
    return false;
  }

  private void grant(Request request) {
    Grant grant = new Grant(request.holder, request.mode);
    for (Key key : request.keys) {
      List<Grant> held = grants.computeIfAbsent(key, unused -> new ArrayList<>(1));
      if (!held.contains(grant)) {
        held.add(grant);
        request.holder.keys.add(key);
      }
    }
  }

  private void guarded(Runnable action) {
    monitor.lock();
    try {
      action.run();
    } finally {
      monitor.unlock();
    }
  }
}
