package dev.kindred.benchmark.workload;

import dev.kindred.benchmark.driver.Driver;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Times one workload on one driver, in rounds of about a tenth of a second. Between rounds the
 * clock stops, and the store is brought back to its size.
 */
final class Trial implements AutoCloseable {
  private static final long ROUND_NANOS = 100_000_000;
  private static final int MOST_WARM_UP_WINDOWS = 18;

  /** A compilation is counted only when it ends, and one can outlast two windows. */
  private static final int QUIET_WINDOWS = 4;

  private final Workload workload;
  private final Dataset data;
  private final List<Client> clients;
  private final ExecutorService threads;
  private int roundLength = 1;
  private long operations;
  private long nanos;

  Trial(Workload workload, Driver driver, Dataset data) {
    this.workload = workload;
    this.data = data;
    int count = workload.threads();
    clients = Dataset.numbered(0, count, index -> new Client(driver, data, index, count));
    threads = Executors.newFixedThreadPool(count);
  }

  /** Runs the first operations, and returns a checksum of what they read and wrote. */
  long check() {
    long checksum = run(workload.checkedOperations());
    for (Client client : clients) {
      checksum += client.readBack();
      client.restore();
    }
    return checksum;
  }

  /**
   * Runs until the JIT compiler has been nearly idle for a while, and the rate rises no further.
   *
   * @return whether it came to that
   */
  boolean warmUp(long windowNanos) {
    double previous = 0;
    int quietWindows = 0;
    long deadline = System.nanoTime() + MOST_WARM_UP_WINDOWS * windowNanos;
    while (System.nanoTime() - deadline < 0) {
      long compiled = compilerNanos();
      long start = System.nanoTime();
      operations = 0;
      nanos = 0;
      do {
        round(windowNanos);
      } while (System.nanoTime() - start < windowNanos);
      boolean quiet = compilerNanos() - compiled < (System.nanoTime() - start) / 10;
      quietWindows = quiet ? quietWindows + 1 : 0;
      if (quietWindows >= QUIET_WINDOWS && rate() < 1.05 * previous) {
        return true;
      }
      previous = rate();
    }
    return false;
  }

  /** Returns the units per second over at least some time on the clock, pauses included. */
  double time(long timedNanos) {
    operations = 0;
    nanos = 0;
    do {
      round(timedNanos);
    } while (nanos < timedNanos);
    return rate();
  }

  @Override
  public void close() {
    threads.shutdown();
  }

  private void round(long mostNanos) {
    long start = System.nanoTime();
    run(roundLength);
    long elapsed = System.nanoTime() - start;
    nanos += elapsed;
    operations += (long) roundLength * clients.size();
    clients.forEach(Client::restore);
    long fitting = roundLength * Math.min(ROUND_NANOS, mostNanos) / Math.max(1, elapsed);
    roundLength = (int) Math.max(1, Math.min(fitting, workload.longestRound(data)));
  }

  private long run(int operationsEach) {
    if (clients.size() == 1) {
      return workload.run(clients.get(0), operationsEach);
    }
    List<CompletableFuture<Long>> running =
        clients.stream()
            .map(
                client ->
                    CompletableFuture.supplyAsync(
                        () -> workload.run(client, operationsEach), threads))
            .toList();
    return running.stream().mapToLong(CompletableFuture::join).sum();
  }

  private double rate() {
    return 1e9 * operations * workload.units() / nanos;
  }

  private static long compilerNanos() {
    return 1_000_000 * ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
  }
}
