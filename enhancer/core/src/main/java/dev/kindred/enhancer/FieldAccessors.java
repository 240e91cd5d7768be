package dev.kindred.enhancer;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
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

  private final Function<String, byte @Nullable []> classFiles;
  private final Map<String, PersistentClass> pending;
  private final Map<String, Optional<ClassNode>> outlines = new HashMap<>();

  /** The pending classes, by name, are about to get accessors; the others have them or not. */
  FieldAccessors(
      Function<String, byte @Nullable []> classFiles, Map<String, PersistentClass> pending) {
    this.classFiles = classFiles;
    this.pending = pending;
  }

  /** Rewrites a class that is not yet enhanced, and tells whether it changed. */
  boolean redirect(ClassNode type) {
    boolean persistent = pending.containsKey(type.name.replace('/', '.'));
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
    int unconstructed = method.name.equals("<init>") ? 1 : 0;
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (unconstructed > 0 && instruction.getOpcode() == Opcodes.NEW) {
        unconstructed++;
      } else if (unconstructed > 0
          && instruction instanceof MethodInsnNode call
          && call.name.equals("<init>")) {
        unconstructed--;
      } else if (instruction instanceof FieldInsnNode access) {
        boolean early = unconstructed > 0 && access.owner.equals(type.name);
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
    return Optional.ofNullable(classFiles.apply(internalName.replace('/', '.')))
        .map(Bytecode::outline);
  }
}
