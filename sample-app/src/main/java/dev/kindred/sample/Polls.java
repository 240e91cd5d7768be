package dev.kindred.sample;

import dev.kindred.Kindred;
import java.io.PrintStream;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.Query;

/** The JDO half of the demo: a JDOQL query, and many threads on one counter. */
record Polls(PersistenceManagerFactory factory, PrintStream out) {
  private static final int THREADS = 8;
  private static final int VOTES_PER_THREAD = 100;

  /** Returns the question of the open poll, which the first run makes. */
  String printOpenPoll() {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      if (!manager.getExtent(Poll.class).iterator().hasNext()) {
        manager.makePersistent(new Poll("Tabs or spaces?"));
      }
      Query<Poll> query = manager.newQuery(Poll.class, "open == true");
      out.printf("%nJDOQL: %s%n", query);
      Poll poll = query.executeList().get(0);
      out.printf("  %s has %d votes%n", Kindred.keyOf(manager, poll), poll.votes());
      out.print(Kindred.explain(query).toString().indent(2));
      return poll.question();
    }
  }

  /** Votes with no retry, so a single conflict would end the demo. */
  void voteFromManyThreads(String question) throws InterruptedException, ExecutionException {
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      Callable<Object> vote = Executors.callable(() -> vote(question));
      for (Future<Object> cast :
          threads.invokeAll(Collections.nCopies(THREADS * VOTES_PER_THREAD, vote))) {
        cast.get();
      }
    } finally {
      threads.shutdown();
    }
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      long total = manager.getObjectById(Poll.class, question).votes();
      out.printf(
          "%n%d threads cast %d votes with no conflict. The total is %d.%n",
          THREADS, THREADS * VOTES_PER_THREAD, total);
    }
  }

  private void vote(String question) {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      manager.currentTransaction().begin();
      manager.getObjectById(Poll.class, question).vote();
      manager.currentTransaction().commit();
    }
  }
}
