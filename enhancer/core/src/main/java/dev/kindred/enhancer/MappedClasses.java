package dev.kindred.enhancer;

import static dev.kindred.enhancer.EnhancementException.blaming;

import dev.kindred.plugin.description.jpa.JpaUnit;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.datanucleus.enhancement.Persistable;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/** The classes that are mapped but not yet enhanced, each read when it is first asked for. */
final class MappedClasses {
  private static final int NEVER_PERSISTABLE = Opcodes.ACC_RECORD | Opcodes.ACC_INTERFACE;

  private final Function<String, byte @Nullable []> changeable;
  private final Function<String, byte @Nullable []> classFiles;
  private final MappingFiles mappings;
  private final InspectionLoader loader;
  private final Map<String, Optional<PersistenceApi>> apis = new HashMap<>();
  private final Map<String, Optional<PersistentClass>> read = new HashMap<>();
  private final Map<PersistenceApi, MetadataContext> contexts = new EnumMap<>(PersistenceApi.class);

  /** A mapped superclass without annotations takes its access type from these. */
  private final Set<Class<?>> known = new LinkedHashSet<>();

  /**
   * Only a class for which {@code changeable} has a file counts; the rest are taken as they are.
   */
  MappedClasses(
      Function<String, byte @Nullable []> changeable, MappingFiles mappings, ClassPath path) {
    this.changeable = changeable;
    this.mappings = mappings;
    classFiles =
        name -> {
          byte[] own = changeable.apply(name);
          return own != null ? own : path.classFile(name);
        };
    loader = new InspectionLoader(this::inspected, path);
  }

  static boolean isEnhanced(byte[] classFile) {
    return List.of(new ClassReader(classFile).getInterfaces())
        .contains(Type.getInternalName(Persistable.class));
  }

  InspectionLoader loader() {
    return loader;
  }

  byte @Nullable [] classFile(String name) {
    return classFiles.apply(name);
  }

  /** Tells whether a class is mapped, without loading it. */
  boolean contains(String name) {
    return apiOf(name).isPresent();
  }

  /** Makes classes known before any is read. */
  void announce(Collection<String> names) {
    names.stream().filter(this::contains).forEach(this::inspect);
  }

  /** Returns a class that is to be made persistable, or null. */
  @Nullable PersistentClass get(String name) {
    return read.computeIfAbsent(name, unused -> apiOf(name).flatMap(api -> read(name, api)))
        .orElse(null);
  }

  private Optional<PersistentClass> read(String name, PersistenceApi api) {
    Class<?> type = inspect(name);
    MetadataContext context = contexts.computeIfAbsent(api, this::open);
    return NucleusSession.run(name, loader, () -> context.read(type))
        .map(mapping -> new PersistentClass(api, type, mapping, context));
  }

  private Class<?> inspect(String name) {
    Class<?> type = blaming(name, () -> loader.inspect(name));
    known.add(type);
    return type;
  }

  private MetadataContext open(PersistenceApi api) {
    return NucleusSession.run(
        "the " + api + " classes",
        loader,
        () ->
            new MetadataContext(
                api,
                loader,
                () -> new JpaUnit(loader, known, mappings.ormFiles()),
                this::contains));
  }

  private Optional<PersistenceApi> apiOf(String name) {
    return apis.computeIfAbsent(
        name,
        unused ->
            Optional.ofNullable(changeable.apply(name))
                .filter(bytes -> !blaming(name, () -> isEnhanced(bytes)))
                .map(Bytecode::outline)
                .filter(type -> (type.access & NEVER_PERSISTABLE) == 0)
                .flatMap(type -> classify(name, type)));
  }

  private Optional<PersistenceApi> classify(String name, ClassNode type) {
    return Stream.of(PersistenceApi.values())
        .filter(api -> api.annotates(type, classFiles) || mappings.maps(api, name))
        .reduce(
            (one, other) -> {
              throw new EnhancementException(
                  name, "it is mapped for both JPA and JDO. Remove one of the mappings.");
            });
  }

  /** A class as the provider will see it, apart from the generated members. */
  private byte @Nullable [] inspected(String name) {
    byte[] bytes = changeable.apply(name);
    PersistenceApi api = apiOf(name).orElse(null);
    if (bytes == null || api == null) {
      return bytes;
    }
    ClassNode type = Bytecode.read(bytes);
    api.openFinalFields(type);
    return Bytecode.write(type);
  }
}
