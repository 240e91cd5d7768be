package dev.kindred.enhancer;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Routes reads and writes of persistent fields through their generated static accessors, which load
 * and track them. An accessor is as visible as its field and has the same effect on the stack.
 *
 * <p>DataNucleus's own rewriting misses unannotated classes, copy constructors, property accessors,
 * and the fields of the other API's classes.
 */
final class FieldAccessors {
  private static final String GET = "dnGet";
  private static final String SET = "dnSet";

  /** By JDO's rules, these see the raw fields. */
  private static final Set<String> UNMEDIATED =
      Set.of("jdoPostLoad()V", "jdoPreClear()V", "readObject(Ljava/io/ObjectInputStream;)V");

  private static final int FIELD_REFERENCE = 9;

  private final MappedClasses pending;
  private final Map<String, Optional<ClassNode>> outlines = new HashMap<>();

  /** The pending classes are about to get accessors; the others have them or not. */
  FieldAccessors(MappedClasses pending) {
    this.pending = pending;
  }

  /**
   * Tells from its constant pool alone whether a class that is not mapped names a persistent field.
   */
  boolean areUsedBy(byte[] classFile) {
    ClassReader pool = new ClassReader(classFile);
    char[] buffer = new char[pool.getMaxStringLength()];
    for (int item = 1; item < pool.getItemCount(); item++) {
      int start = pool.getItem(item);
      if (start > 0 && pool.readByte(start - 1) == FIELD_REFERENCE) {
        int member = pool.getItem(pool.readUnsignedShort(start + 2));
        FieldInsnNode access =
            new FieldInsnNode(
                Opcodes.GETFIELD,
                pool.readClass(start, buffer),
                pool.readUTF8(member, buffer),
                pool.readUTF8(member + 2, buffer));
        ClassNode declarer = declarer(access.owner, access.name);
        if (declarer != null && hasAccessors(declarer, access)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Rewrites a class that is not yet enhanced, and tells whether it changed. */
  boolean redirect(ClassNode type) {
    boolean persistent = pending.get(type.name.replace('/', '.')) != null;
    boolean changed = false;
    for (MethodNode method : type.methods) {
      if (!(persistent && UNMEDIATED.contains(method.name + method.desc))) {
        changed |= redirect(type, method);
      }
    }
    return changed;
  }

  private boolean redirect(ClassNode type, MethodNode method) {
    boolean changed = false;
    // Until a constructor has called super(), it may assign its fields but not pass "this" on.
    AbstractInsnNode awaited =
        method.name.equals("<init>") ? Bytecode.firstConstructorCall(method) : null;
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction == awaited) {
        awaited = null;
      } else if (instruction instanceof FieldInsnNode access) {
        boolean early = awaited != null && access.owner.equals(type.name);
        if (access.getOpcode() == Opcodes.GETFIELD
            || (access.getOpcode() == Opcodes.PUTFIELD && !early)) {
          changed |= redirect(method, access);
        }
      }
    }
    return changed;
  }

  private boolean redirect(MethodNode method, FieldInsnNode access) {
    ClassNode declarer = declarer(access.owner, access.name);
    if (declarer == null || !hasAccessors(declarer, access)) {
      return false;
    }
    boolean read = access.getOpcode() == Opcodes.GETFIELD;
    String descriptor =
        read ? getter(declarer, access) : "(L" + declarer.name + ";" + access.desc + ")V";
    // Called on the same class as the field was, since the declaring one may not be visible.
    method.instructions.set(
        access,
        new MethodInsnNode(
            Opcodes.INVOKESTATIC, access.owner, (read ? GET : SET) + access.name, descriptor));
    return true;
  }

  private boolean hasAccessors(ClassNode declarer, FieldInsnNode access) {
    PersistentClass persistent = pending.get(declarer.name.replace('/', '.'));
    if (persistent != null) {
      return persistent.manages(access.name);
    }
    String name = GET + access.name;
    return declarer.methods.stream()
        .anyMatch(
            method -> method.name.equals(name) && method.desc.equals(getter(declarer, access)));
  }

  private static String getter(ClassNode declarer, FieldInsnNode access) {
    return "(L" + declarer.name + ";)" + access.desc;
  }

  private @Nullable ClassNode declarer(String owner, String field) {
    ClassNode type = outlines.computeIfAbsent(owner, this::outline).orElse(null);
    return type == null || type.fields.stream().anyMatch(declared -> declared.name.equals(field))
        ? type
        : declarer(type.superName, field);
  }

  private Optional<ClassNode> outline(String internalName) {
    return Optional.ofNullable(pending.classFile(internalName.replace('/', '.')))
        .map(Bytecode::outline)
        .map(FieldAccessors::trimmed);
  }

  /** An agent keeps the outline of every class that loads, so only what is asked of it stays. */
  private static ClassNode trimmed(ClassNode outline) {
    outline.methods.removeIf(method -> !method.name.startsWith(GET));
    return outline;
  }
}
