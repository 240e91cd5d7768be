package dev.kindred.enhancer;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Class files as trees. No edit here moves a branch target, so the compiler's frames stay valid.
 */
final class Bytecode {
  private Bytecode() {}

  static ClassNode read(byte[] classFile) {
    return read(classFile, 0);
  }

  /** Declarations only. */
  static ClassNode outline(byte[] classFile) {
    return read(classFile, ClassReader.SKIP_CODE);
  }

  static byte[] write(ClassNode type) {
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }

  static boolean hasAny(@Nullable List<AnnotationNode> annotations, List<Class<?>> wanted) {
    return annotations != null
        && annotations.stream()
            .anyMatch(
                found -> wanted.stream().anyMatch(w -> w.descriptorString().equals(found.desc)));
  }

  /** Returns a constructor's call of super() or this(), or null if it always throws before. */
  static @Nullable MethodInsnNode firstConstructorCall(MethodNode constructor) {
    int unconstructed = 1;
    for (AbstractInsnNode instruction : constructor.instructions) {
      if (instruction.getOpcode() == Opcodes.NEW) {
        unconstructed++;
      } else if (instruction instanceof MethodInsnNode call
          && call.name.equals("<init>")
          && --unconstructed == 0) {
        return call;
      }
    }
    return null;
  }

  private static ClassNode read(byte[] classFile, int options) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, options);
    return type;
  }
}
