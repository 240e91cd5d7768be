package dev.kindred.enhancer;

import java.lang.instrument.ClassFileTransformer;
import java.lang.ref.SoftReference;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.datanucleus.enhancement.Persistable;
import org.jspecify.annotations.Nullable;

/** The Java agent's transformer, for every class loader that sees the provider. */
public final class AgentTransformer implements ClassFileTransformer {
  private static final String QUIET = "quiet";
  private static final String PERSISTABLE = ClassPath.resourceOf(Persistable.class.getName());

  private final List<String> packages;
  private final boolean quiet;

  /** An enhancer refers to its loader, which could never be collected if it were held strongly. */
  private final Map<ClassLoader, SoftReference<Optional<LoadTimeEnhancer>>> enhancers =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Takes the agent's options: the packages to enhance and the word "quiet", between commas. */
  public AgentTransformer(String options) {
    List<String> words =
        Stream.of(options.split(",")).map(String::strip).filter(word -> !word.isEmpty()).toList();
    quiet = words.contains(QUIET);
    packages =
        words.stream()
            .filter(word -> !word.equals(QUIET))
            .map(word -> word.replaceFirst("\\.\\*?$", "").replace('.', '/') + "/")
            .toList();
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (loader == null
        || name == null
        || loader == getClass().getClassLoader()
        || loader.getClass().getName().equals(InspectionLoader.class.getName())
        || !packages.isEmpty() && packages.stream().noneMatch(name::startsWith)) {
      return null;
    }
    try {
      return enhancerOf(loader).map(enhancer -> enhancer.transform(name, bytes)).orElse(null);
    } catch (RuntimeException e) {
      // The JVM drops what a transformer throws.
      System.err.println("Kindred: " + (e instanceof EnhancementException ? e.getMessage() : e));
      return null;
    }
  }

  private Optional<LoadTimeEnhancer> enhancerOf(ClassLoader loader) {
    SoftReference<Optional<LoadTimeEnhancer>> kept = enhancers.get(loader);
    Optional<LoadTimeEnhancer> enhancer = kept == null ? null : kept.get();
    if (enhancer == null) {
      enhancer = Optional.empty();
      try {
        if (loader.getResource(PERSISTABLE) != null) {
          enhancer = Optional.of(new LoadTimeEnhancer(loader, List.of(), this::report));
        }
      } finally {
        // Also if the loader's XML is wrong, so that this is reported once.
        enhancers.put(loader, new SoftReference<>(enhancer));
      }
    }
    return enhancer;
  }

  /** Logging would start the application's log system before the application has set it up. */
  private void report(String line) {
    if (!quiet) {
      System.err.println(line);
    }
  }
}
