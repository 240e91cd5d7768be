package dev.kindred.enhancer;

import dev.kindred.plugin.description.Beans;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.datanucleus.enhancement.Persistable;
import org.datanucleus.metadata.AbstractMemberMetaData;
import org.datanucleus.metadata.ClassMetaData;
import org.datanucleus.metadata.FieldMetaData;
import org.datanucleus.metadata.FieldPersistenceModifier;
import org.datanucleus.metadata.PropertyMetaData;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.SerialVersionUIDAdder;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** A mapped class on its way to being persistable. */
final class PersistentClass {
  private final PersistenceApi api;
  private final Class<?> type;
  private final ClassMetaData mapping;
  private final MetadataContext context;
  private final Set<String> managedFields;

  PersistentClass(
      PersistenceApi api, Class<?> type, ClassMetaData mapping, MetadataContext context) {
    this.api = api;
    this.type = type;
    this.mapping = mapping;
    this.context = context;
    managedFields =
        Arrays.stream(mapping.getManagedMembers())
            .filter(member -> member instanceof FieldMetaData)
            .filter(member -> member.getPersistenceModifier() != FieldPersistenceModifier.NONE)
            .map(AbstractMemberMetaData::getName)
            .collect(Collectors.toSet());
  }

  /** Whether this class declares the field, and gets accessors for it. */
  boolean manages(String field) {
    return managedFields.contains(field);
  }

  /** The enhanced class, and any key class generated for it, by name. */
  Map<String, byte[]> enhance(byte[] compiled, FieldAccessors accessors, MappedClasses pending) {
    ClassNode tree =
        Serializable.class.isAssignableFrom(type)
            ? withSerialVersion(compiled)
            : Bytecode.read(compiled);
    refuseInlinedFields(tree);
    requireEnhancedSuperclass(pending);

    if (noArgumentConstructor(type).isEmpty()) {
      requireCallableSuperConstructor(pending);
      AddedConstructor.addTo(tree, this::manages);
    }
    api.openFinalFields(tree);
    accessors.redirect(tree);
    Set<String> properties =
        Arrays.stream(mapping.getManagedMembers())
            .filter(PropertyMetaData.class::isInstance)
            .map(member -> (Method) member.getMemberRepresented())
            .flatMap(
                getter -> Stream.concat(Stream.of(getter), Stream.ofNullable(Beans.setter(getter))))
            .map(method -> method.getName() + org.objectweb.asm.Type.getMethodDescriptor(method))
            .collect(Collectors.toSet());
    if (api == PersistenceApi.JPA && !properties.isEmpty()) {
      BackingFields.guard(tree, properties);
    }
    return new PersistableGenerator(api, mapping, context).generate(Bytecode.write(tree));
  }

  /**
   * Pins the serial version of the class as compiled, so that JVMs without the enhanced class read
   * its streams. DataNucleus would run the class's static initialiser to learn it.
   */
  private static ClassNode withSerialVersion(byte[] compiled) {
    ClassNode tree = new ClassNode();
    SerialVersionUIDAdder adder =
        new SerialVersionUIDAdder(Opcodes.ASM9, tree) {
          @Override
          protected void addSVUID(long version) {
            int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_FINAL;
            tree.visitField(access, "serialVersionUID", "J", null, version);
          }
        };
    new ClassReader(compiled).accept(adder, 0);
    return tree;
  }

  private void refuseInlinedFields(ClassNode tree) {
    for (FieldNode field : tree.fields) {
      if (field.value != null && manages(field.name)) {
        throw new EnhancementException(
            type.getName() + "." + field.name,
            "the field is final with a constant value, which the compiler copies to wherever it is"
                + " read, so a stored value would never be seen. Remove final, or make the field"
                + " static or transient.");
      }
    }
  }

  private void requireEnhancedSuperclass(MappedClasses pending) {
    String parent = mapping.getPersistableSuperclass();
    if (parent != null
        && !pending.contains(parent)
        && !Persistable.class.isAssignableFrom(context.resolver().classForName(parent))) {
      throw new EnhancementException(
          type.getName(),
          "its persistent superclass "
              + parent
              + " is not enhanced. Run the enhancer in the module that builds that class.");
    }
  }

  /** The added constructor calls super(). */
  private void requireCallableSuperConstructor(MappedClasses pending) {
    Class<?> parent = type.getSuperclass();
    boolean callable =
        noArgumentConstructor(parent)
            .map(this::isCallable)
            .orElse(pending.contains(parent.getName()));
    if (!callable) {
      throw new EnhancementException(
          type.getName(),
          "it has no constructor without arguments, and none can be added because its superclass "
              + parent.getName()
              + " offers none. Add one to either class; it may be protected.");
    }
  }

  private boolean isCallable(Constructor<?> constructor) {
    int access = constructor.getModifiers();
    return Modifier.isPublic(access)
        || Modifier.isProtected(access)
        || (!Modifier.isPrivate(access)
            && constructor.getDeclaringClass().getPackageName().equals(type.getPackageName()));
  }

  private static Optional<Constructor<?>> noArgumentConstructor(Class<?> owner) {
    return Arrays.stream(owner.getDeclaredConstructors())
        .filter(constructor -> constructor.getParameterCount() == 0)
        .findAny();
  }
}
