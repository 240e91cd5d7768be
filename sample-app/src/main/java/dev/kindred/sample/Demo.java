package dev.kindred.sample;

import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Persistence;
import java.io.PrintStream;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import javax.jdo.JDOHelper;
import javax.jdo.PersistenceManagerFactory;

/** Runs the sample on the store whose URL is the only argument. */
public final class Demo {
  private Demo() {}

  /** Runs the sample. */
  public static void main(String[] arguments) throws InterruptedException, ExecutionException {
    if (arguments.length != 1) {
      throw new IllegalArgumentException("Give one URL, such as kindred:file:store");
    }
    run(arguments[0], System.out);
  }

  static void run(String url, PrintStream out) throws InterruptedException, ExecutionException {
    try (EntityManagerFactory jpa =
        Persistence.createEntityManagerFactory(
            "sample", Map.of("jakarta.persistence.jdbc.url", url))) {
      Contracts contracts = new Contracts(jpa, out);
      contracts.storeUnlessFound();
      contracts.printKeyTree();
      contracts.printLargeContracts();

      // Factories with one URL share one store.
      PersistenceManagerFactory jdo =
          JDOHelper.getPersistenceManagerFactory(Map.of("javax.jdo.option.ConnectionURL", url));
      try {
        Polls polls = new Polls(jdo, out);
        polls.voteFromManyThreads(polls.printOpenPoll());
      } finally {
        jdo.close();
      }
    }
  }
}
