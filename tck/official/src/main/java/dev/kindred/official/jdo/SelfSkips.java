package dev.kindred.official.jdo;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import junit.framework.TestCase;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the tests that skip themselves, which the kit reports as passed, often without a word. It
 * follows a test's code through its questions about options and the identity type. The test is a
 * skip if it returns before it has done anything.
 */
final class SelfSkips {
  private static final String QUESTIONS =
      "is\\w+Supported|runsWithApplicationIdentity|isTestToBePerformed";
  private static final String IDLE_CALLS =
      "print(Unsupported|NonApplicable)\\w+|getClass|getName|getPMF?";
  private static final String IDLE_CLASSES =
      "java/lang/StringBuilder|org/apache/commons/logging/Log";

  private final TestCase test;
  private final Set<String> followed = new HashSet<>();
  private final List<String> answers = new ArrayList<>();

  private SelfSkips(TestCase test) {
    this.test = test;
  }

  /** Returns why a test that has just passed did nothing, or null if it did something. */
  static @Nullable String reasonOf(TestCase test) throws IOException, ReflectiveOperationException {
    SelfSkips skips = new SelfSkips(test);
    if (!skips.isIdle(test.getName(), "()V")) {
      return null;
    }
    return skips.answers.isEmpty() ? "It is empty." : "It returns at " + skips.answers;
  }

  private boolean isIdle(String name, String descriptor)
      throws IOException, ReflectiveOperationException {
    MethodNode method = code(name, descriptor);
    AbstractInsnNode step = method == null ? null : method.instructions.getFirst();
    Boolean known = null;
    while (step != null && step.getOpcode() != Opcodes.RETURN) {
      Boolean top = known;
      known = null;
      if (step instanceof JumpInsnNode jump) {
        int opcode = jump.getOpcode();
        if (opcode != Opcodes.GOTO && top == null) {
          return false;
        } else if (opcode == Opcodes.GOTO || Boolean.TRUE.equals(top) == (opcode == Opcodes.IFNE)) {
          step = jump.label;
        }
      } else if (step instanceof FieldInsnNode field && field.name.equals("debug")) {
        known = false;
      } else if (step instanceof MethodInsnNode call) {
        if (call.name.matches(QUESTIONS) && call.desc.equals("()Z")) {
          known = ask(call.name);
        } else if (!isIdle(call)) {
          return false;
        }
      }
      step = step.getNext();
    }
    return step != null;
  }

  private boolean isIdle(MethodInsnNode call) throws IOException, ReflectiveOperationException {
    return call.name.matches(IDLE_CALLS)
        || call.owner.matches(IDLE_CLASSES)
        || call.owner.startsWith("org/apache/jdo/tck/")
            && followed.add(call.name + call.desc)
            && isIdle(call.name, call.desc);
  }

  private boolean ask(String question) throws ReflectiveOperationException {
    for (Class<?> type : lineage()) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals(question)) {
          method.setAccessible(true);
          boolean answer = (Boolean) method.invoke(test);
          answers.add(question + "() = " + answer);
          return answer;
        }
      }
    }
    throw new NoSuchMethodException(question);
  }

  private @Nullable MethodNode code(String name, String descriptor) throws IOException {
    for (Class<?> type : lineage()) {
      ClassNode node = new ClassNode();
      try (InputStream bytes =
          requireNonNull(
              type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class"))) {
        new ClassReader(bytes).accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      }
      for (MethodNode method : node.methods) {
        if (method.name.equals(name) && method.desc.equals(descriptor)) {
          return method;
        }
      }
    }
    return null;
  }

  private List<Class<?>> lineage() {
    List<Class<?>> types = new ArrayList<>();
    for (Class<?> type = test.getClass();
        type != TestCase.class;
        type = requireNonNull(type.getSuperclass())) {
      types.add(type);
    }
    return types;
  }
}
