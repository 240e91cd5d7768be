package dev.kindred.enhancer;

import dev.kindred.plugin.context.LoadStates;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Under property access only getters and setters are intercepted, so a method that uses the fields
 * behind them would see a lazy reference's empty ones. Such methods load the object first.
 */
final class BackingFields {
  private static final int NO_OBJECT =
      Opcodes.ACC_STATIC | Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE;

  private BackingFields() {}

  /** Guards the methods of a class whose persistent fields are already redirected. */
  static void guard(ClassNode type, Set<String> accessors) {
    for (MethodNode method : type.methods) {
      boolean usesFields =
          Stream.of(method.instructions.toArray())
              .anyMatch(
                  instruction ->
                      instruction instanceof FieldInsnNode access
                          && access.owner.equals(type.name)
                          && access.getOpcode() >= Opcodes.GETFIELD);
      if (usesFields
          && (method.access & NO_OBJECT) == 0
          && !method.name.equals("<init>")
          && !accessors.contains(method.name + method.desc)) {
        InsnList load = new InsnList();
        load.add(new VarInsnNode(Opcodes.ALOAD, 0));
        load.add(
            new MethodInsnNode(
                Opcodes.INVOKESTATIC,
                Type.getInternalName(LoadStates.class),
                "load",
                "(Ljava/lang/Object;)V"));
        method.instructions.insert(load);
      }
    }
  }
}
