package dev.kindred.agent;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import org.jspecify.annotations.Nullable;

/**
 * Starts the enhancer in a class loader of its own. The JVM puts an agent's jar on the class path,
 * where its libraries would hide the application's, so they lie in a directory inside the jar.
 */
public final class Launcher {
  private static final String LIBRARIES = "/kindred-enhancer/";

  private Launcher() {}

  /** Runs for {@code -javaagent}. */
  public static void premain(@Nullable String options, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    instrumentation.addTransformer(
        (ClassFileTransformer)
            load("AgentTransformer")
                .getConstructor(String.class)
                .newInstance(requireNonNullElse(options, "")));
  }

  /** Runs for {@code java -jar}. */
  public static void main(String[] arguments) throws ReflectiveOperationException {
    load("EnhancerCommand").getMethod("main", String[].class).invoke(null, (Object) arguments);
  }

  private static Class<?> load(String simpleName) throws ClassNotFoundException {
    URL[] libraries = {requireNonNull(Launcher.class.getResource(LIBRARIES))};
    return new URLClassLoader(libraries, ClassLoader.getPlatformClassLoader())
        .loadClass("dev.kindred.enhancer." + simpleName);
  }
}
