package dev.kindred.enhancer;

import static dev.kindred.enhancer.EnhancementException.blaming;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.tree.ClassNode;

/** Enhances classes from bytes to bytes, at build time and at load time alike. For one thread. */
final class Enhancement {
  private final MappedClasses mapped;
  private final FieldAccessors accessors;

  Enhancement(MappedClasses mapped) {
    this.mapped = mapped;
    accessors = new FieldAccessors(mapped);
  }

  /** Returns the classes of a module that changed or were generated, by name. */
  static Map<String, byte[]> ofModule(
      Map<String, byte[]> compiled, MappingFiles mappings, ClassPath path) {
    MappedClasses mapped = new MappedClasses(compiled::get, mappings, path);
    mapped.announce(compiled.keySet());
    List<String> persistent =
        compiled.keySet().stream().filter(name -> mapped.get(name) != null).toList();
    Enhancement enhancement = new Enhancement(mapped);
    Map<String, byte[]> enhanced = new TreeMap<>();
    compiled.forEach((name, bytes) -> enhanced.putAll(enhancement.of(name, bytes)));

    // Listing a class's methods makes the JVM verify it without initialising it.
    InspectionLoader result =
        new InspectionLoader(name -> enhanced.getOrDefault(name, compiled.get(name)), path);
    persistent.forEach(name -> blaming(name, () -> result.inspect(name).getDeclaredMethods()));
    return enhanced;
  }

  /** Returns a class if it changes, and any key class generated for it, by name. */
  Map<String, byte[]> of(String name, byte[] bytes) {
    if (blaming(name, () -> MappedClasses.isEnhanced(bytes))) {
      return Map.of();
    }
    PersistentClass persistent = mapped.get(name);
    if (persistent != null) {
      return NucleusSession.run(
          name, mapped.loader(), () -> persistent.enhance(bytes, accessors, mapped));
    } else if (!blaming(name, () -> accessors.areUsedBy(bytes))) {
      return Map.of();
    }
    ClassNode type = Bytecode.read(bytes);
    return blaming(name, () -> accessors.redirect(type))
        ? Map.of(name, Bytecode.write(type))
        : Map.of();
  }
}
