package dev.kindred.enhancer;

import org.datanucleus.enhancer.asm.ClassVisitor;
import org.datanucleus.enhancer.asm.MethodVisitor;
import org.datanucleus.enhancer.asm.Opcodes;

/** DataNucleus reads a key class's non-public {@code long} with a malformed method descriptor. */
final class LongKeyFieldRepair extends ClassVisitor {
  private static final String MALFORMED = "(Ljava/lang/Object;)L";
  private static final String INTENDED = "(Ljava/lang/Object;)J";

  LongKeyFieldRepair(ClassVisitor output) {
    super(Opcodes.ASM9, output);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new MethodVisitor(
        api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
      @Override
      public void visitMethodInsn(
          int opcode, String owner, String method, String called, boolean onInterface) {
        super.visitMethodInsn(
            opcode, owner, method, called.equals(MALFORMED) ? INTENDED : called, onInterface);
      }
    };
  }
}
