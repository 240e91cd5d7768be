package dev.kindred.enhancer;

import static dev.kindred.enhancer.EnhancementException.blaming;

import dev.kindred.plugin.description.jpa.JpaUnit;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.datanucleus.enhancement.Persistable;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/** One run over a set of classes, from bytes to bytes. */
final class Enhancement {
  private static final int NEVER_PERSISTABLE = Opcodes.ACC_RECORD | Opcodes.ACC_INTERFACE;

  private final Map<String, byte[]> compiled;
  private final MappingFiles mappings;
  private final ClassPath path;

  /** All but the classes that arrived enhanced, which are left as they are. */
  private final Map<String, byte[]> plain = new TreeMap<>();

  private final Map<String, PersistenceApi> mapped = new TreeMap<>();

  /** The classes as the provider will see them, apart from the generated members. */
  private final Map<String, byte[]> inspected;

  Enhancement(Map<String, byte[]> compiled, MappingFiles mappings, ClassPath path) {
    this.compiled = compiled;
    this.mappings = mappings;
    this.path = path;
    inspected = new HashMap<>(compiled);
    compiled.forEach(
        (name, bytes) -> classify(name, bytes, blaming(name, () -> Bytecode.read(bytes))));
  }

  /** The classes that changed or were generated, by name. */
  Map<String, byte[]> run() {
    InspectionLoader loader = new InspectionLoader(inspected, path);
    Map<String, PersistentClass> pending = readMappings(loader);
    FieldAccessors accessors = new FieldAccessors(this::classFile, pending);
    Map<String, byte[]> enhanced = new TreeMap<>();
    plain.forEach(
        (name, bytes) -> {
          PersistentClass persistent = pending.get(name);
          if (persistent != null) {
            enhanced.putAll(
                NucleusSession.run(
                    name, loader, () -> persistent.enhance(bytes, accessors, pending.keySet())));
          } else {
            ClassNode type = Bytecode.read(bytes);
            if (blaming(name, () -> accessors.redirect(type))) {
              enhanced.put(name, Bytecode.write(type));
            }
          }
        });
    verify(pending.keySet(), enhanced);
    return enhanced;
  }

  private void classify(String name, byte[] bytes, ClassNode type) {
    if (type.interfaces.contains(Type.getInternalName(Persistable.class))) {
      return;
    }
    plain.put(name, bytes);

    for (PersistenceApi api : PersistenceApi.values()) {
      if ((type.access & NEVER_PERSISTABLE) == 0
          && (api.annotates(type, this::classFile) || mappings.maps(api, name))) {
        if (mapped.put(name, api) != null) {
          throw new EnhancementException(
              name, "it is mapped for both JPA and JDO. Remove one of the mappings.");
        }
        api.openFinalFields(type);
        inspected.put(name, Bytecode.write(type));
      }
    }
  }

  private Map<String, PersistentClass> readMappings(InspectionLoader loader) {
    Map<PersistenceApi, MetadataContext> contexts = new EnumMap<>(PersistenceApi.class);
    Map<String, PersistentClass> pending = new TreeMap<>();
    mapped.forEach(
        (name, api) -> {
          MetadataContext context = contexts.computeIfAbsent(api, unused -> open(api, loader));
          Class<?> type = blaming(name, () -> loader.inspect(name));
          NucleusSession.run(name, loader, () -> context.read(type))
              .ifPresent(
                  mapping -> pending.put(name, new PersistentClass(api, type, mapping, context)));
        });
    return pending;
  }

  private MetadataContext open(PersistenceApi api, InspectionLoader loader) {
    Supplier<JpaUnit> unit =
        () ->
            new JpaUnit(
                loader,
                mapped.keySet().stream()
                    .<Class<?>>map(name -> blaming(name, () -> loader.inspect(name)))
                    .toList(),
                mappings.ormFiles());
    return NucleusSession.run(
        "the " + api + " classes",
        loader,
        () -> new MetadataContext(api, loader, unit, mapped.keySet()));
  }

  /** Listing a class's methods makes the JVM verify it without initialising it. */
  private void verify(Iterable<String> names, Map<String, byte[]> enhanced) {
    Map<String, byte[]> result = new HashMap<>(compiled);
    result.putAll(enhanced);
    InspectionLoader loader = new InspectionLoader(result, path);
    names.forEach(name -> blaming(name, () -> loader.inspect(name).getDeclaredMethods()));
  }

  private byte @Nullable [] classFile(String name) {
    return compiled.containsKey(name) ? compiled.get(name) : path.classFile(name);
  }
}
