package dev.kindred.enhancer;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The constructor without parameters for a class that has none. It is protected and synthetic, so
 * that compilers, data binders and JSON libraries go on using the class's own. It repeats the field
 * initialisers, so that a lock, cache or listener list that is not stored is not null after a load.
 */
final class AddedConstructor {
  private static final String NAME = "<init>";

  private AddedConstructor() {}

  /** Adds the constructor to a class, given which of its fields a load assigns. */
  static void addTo(ClassNode type, Predicate<String> loaded) {
    MethodNode added =
        new MethodNode(Opcodes.ACC_PROTECTED | Opcodes.ACC_SYNTHETIC, NAME, "()V", null, null);
    added.visitVarInsn(Opcodes.ALOAD, 0);
    added.visitMethodInsn(Opcodes.INVOKESPECIAL, type.superName, NAME, "()V", false);
    List<List<AbstractInsnNode>> assignments = initialisers(type);
    // The ones before an unstored field's stay, since it may be computed from them.
    while (!assignments.isEmpty()
        && loaded.test(fieldOf(assignments.get(assignments.size() - 1)))) {
      assignments.remove(assignments.size() - 1);
    }
    assignments.stream().flatMap(List::stream).forEach(instruction -> instruction.accept(added));
    added.visitInsn(Opcodes.RETURN);
    added.visitMaxs(type.methods.stream().mapToInt(method -> method.maxStack).max().orElse(1), 1);
    type.methods.add(added);
  }

  /** The compiler puts the initialisers after super() in each constructor that calls it. */
  private static List<List<AbstractInsnNode>> initialisers(ClassNode type) {
    List<List<AbstractInsnNode>> common = null;
    for (MethodNode method : type.methods) {
      MethodInsnNode first =
          method.name.equals(NAME) ? Bytecode.firstConstructorCall(method) : null;
      if (first == null || first.owner.equals(type.name)) {
        continue;
      }
      List<List<AbstractInsnNode>> own = assignmentsAfter(first);
      int shared = 0;
      while (shared < own.size()
          && (common == null
              || shared < common.size()
                  && fieldOf(own.get(shared)).equals(fieldOf(common.get(shared))))) {
        shared++;
      }
      common = own.subList(0, shared);
    }
    return common == null ? new ArrayList<>() : new ArrayList<>(common);
  }

  /** Returns the statements up to the first that is more than a field set without any argument. */
  private static List<List<AbstractInsnNode>> assignmentsAfter(AbstractInsnNode start) {
    List<List<AbstractInsnNode>> statements = new ArrayList<>();
    List<AbstractInsnNode> statement = new ArrayList<>();

    for (AbstractInsnNode next = start.getNext(); next != null; next = next.getNext()) {
      if (next.getOpcode() < 0) {
        continue;
      } else if (statement.isEmpty() ? !loadsThis(next) : !isPartOfExpression(next)) {
        break;
      }
      statement.add(next);
      // In a = b = x the inner assignment leaves a copy of its value on the stack.
      if (next.getOpcode() == Opcodes.PUTFIELD && !keepsValue(next.getPrevious())) {
        statements.add(statement);
        statement = new ArrayList<>();
      }
    }
    return statements;
  }

  private static boolean loadsThis(AbstractInsnNode instruction) {
    return instruction instanceof VarInsnNode load
        && load.getOpcode() == Opcodes.ALOAD
        && load.var == 0;
  }

  private static boolean keepsValue(AbstractInsnNode instruction) {
    return instruction.getOpcode() == Opcodes.DUP_X1 || instruction.getOpcode() == Opcodes.DUP2_X1;
  }

  private static boolean isPartOfExpression(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof VarInsnNode) {
      return loadsThis(instruction);
    } else if (instruction instanceof MethodInsnNode call) {
      return call.name.equals(NAME) || !call.desc.endsWith(")V");
    }
    boolean branches =
        opcode >= Opcodes.IFEQ && opcode <= Opcodes.RETURN || opcode >= Opcodes.IFNULL;
    return !branches
        && !Set.of(Opcodes.POP, Opcodes.POP2, Opcodes.IINC, Opcodes.ATHROW).contains(opcode);
  }

  private static String fieldOf(List<AbstractInsnNode> assignment) {
    return ((FieldInsnNode) assignment.get(assignment.size() - 1)).name;
  }
}
