package dev.kindred.official.jpa;

import dev.kindred.datastore.Datastore;
import dev.kindred.official.Run;
import jakarta.persistence.PersistenceConfiguration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/**
 * Gives each class of tests a store of its own, and empties it before each test.
 *
 * <p>That does the work of the kit's SQL clean-up. Its statements still go to Kindred as they are.
 * Those on join tables and the like are refused, which the kit logs and then rolls back.
 */
final class FreshStores implements TestExecutionListener {
  private final Run run;
  private final ClassLoader undeployed = Thread.currentThread().getContextClassLoader();

  /** Keeps the store open between the factories of its tests. */
  private @Nullable Datastore current;

  FreshStores(Run run) {
    this.run = run;
  }

  @Override
  public void executionStarted(TestIdentifier node) {
    Optional<String> testClass = classOf(node);
    if (testClass.isPresent()) {
      // The name is short, as remote engines ask, and is the same whichever tests run.
      String url = run.storeUrl("jpa%08x".formatted(testClass.get().hashCode()));
      System.setProperty(PersistenceConfiguration.JDBC_URL, url);
      current = Datastore.open(url, run.properties());
    } else if (node.isTest() && current != null) {
      Run.empty(current);
    }
  }

  @Override
  public void executionFinished(TestIdentifier node, TestExecutionResult result) {
    // A test that fails early leaves its jar deployed, which would hide the next one's unit.
    Thread.currentThread().setContextClassLoader(undeployed);
    if (classOf(node).isPresent() && current != null) {
      current.close();
      current = null;
    }
  }

  private static Optional<String> classOf(TestIdentifier node) {
    return node.getSource()
        .filter(ClassSource.class::isInstance)
        .map(source -> ((ClassSource) source).getClassName());
  }
}
