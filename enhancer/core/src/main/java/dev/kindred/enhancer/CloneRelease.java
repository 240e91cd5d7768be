package dev.kindred.enhancer;

import org.datanucleus.enhancer.ClassEnhancer;
import org.datanucleus.enhancer.EnhancementNamer;
import org.datanucleus.enhancer.asm.MethodVisitor;
import org.datanucleus.enhancer.asm.Opcodes;

/**
 * Takes the state manager from a copy as soon as {@code super.clone()} has made it, so that
 * changing the copy leaves the original alone. DataNucleus misses a clone method with a narrower
 * return type.
 */
final class CloneRelease extends MethodVisitor {
  private final ClassEnhancer enhancer;

  CloneRelease(MethodVisitor output, ClassEnhancer enhancer) {
    super(Opcodes.ASM9, output);
    this.enhancer = enhancer;
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean onInterface) {
    super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
    if (opcode == Opcodes.INVOKESPECIAL && name.equals("clone") && descriptor.startsWith("()L")) {
      EnhancementNamer namer = enhancer.getNamer();
      reset(
          Opcodes.ACONST_NULL, namer.getStateManagerFieldName(), namer.getStateManagerDescriptor());
      reset(Opcodes.ICONST_0, namer.getFlagsFieldName(), "B");
    }
  }

  private void reset(int constant, String field, String descriptor) {
    visitInsn(Opcodes.DUP);
    visitTypeInsn(Opcodes.CHECKCAST, enhancer.getASMClassName());
    visitInsn(constant);
    visitFieldInsn(Opcodes.PUTFIELD, enhancer.getASMClassName(), field, descriptor);
  }
}
