package dev.kindred.enhancer;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Enhances the classes of one class loader as it defines them. Safe for many threads. */
final class LoadTimeEnhancer {
  /** A thread that is loading one of these must not wait for the enhancer, which may need it. */
  private static final Pattern OWN_CLASSES =
      Pattern.compile(
          "(org/datanucleus|org/objectweb/asm|jakarta/persistence|javax/jdo|dev/kindred/(enhancer|plugin|datastore))/");

  private final MappedClasses mapped;
  private final Enhancement enhancement;
  private final Consumer<String> log;

  /** Reads the XML metadata that a loader sees, and the given mapping files beside it. */
  LoadTimeEnhancer(ClassLoader loader, List<String> mappingFiles, Consumer<String> log) {
    ClassPath path = new ClassPath(loader);
    this.mapped =
        new MappedClasses(path::classFile, MappingFiles.ofLoader(path, mappingFiles), path);
    this.enhancement = new Enhancement(mapped);
    this.log = log;
  }

  /** Takes note of the classes that will load, and tells whether any awaits enhancement. */
  synchronized boolean expect(List<String> classNames) {
    mapped.announce(classNames);
    return classNames.stream().anyMatch(mapped::contains);
  }

  /** Returns a class's new bytes, or null if it stays as it is. */
  byte @Nullable [] transform(String internalName, byte[] bytes) {
    if (OWN_CLASSES.matcher(internalName).lookingAt()) {
      return null;
    }
    String name = internalName.replace('/', '.');
    Map<String, byte[]> enhanced;
    synchronized (this) {
      enhanced = enhancement.of(name, bytes);
    }
    if (enhanced.size() > 1) {
      throw new EnhancementException(
          name,
          "it needs a generated key class, which cannot be added while it loads. Give it an"
              + " objectIdClass, or enhance it at build time.");
    } else if (!enhanced.isEmpty()) {
      log.accept("Kindred enhanced " + name);
    }
    return enhanced.get(name);
  }
}
