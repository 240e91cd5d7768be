package dev.kindred.enhancer;

import dev.kindred.plugin.description.Beans;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.util.function.Function;
import org.datanucleus.enhancer.ClassEnhancer;
import org.datanucleus.enhancer.ClassMethod;
import org.datanucleus.enhancer.EnhancerClassAdapter;
import org.datanucleus.enhancer.EnhancerPropertyGetterAdapter;
import org.datanucleus.enhancer.EnhancerPropertySetterAdapter;
import org.datanucleus.enhancer.asm.ClassVisitor;
import org.datanucleus.enhancer.asm.FieldVisitor;
import org.datanucleus.enhancer.asm.Label;
import org.datanucleus.enhancer.asm.MethodVisitor;
import org.datanucleus.enhancer.asm.Opcodes;
import org.datanucleus.enhancer.asm.Type;
import org.datanucleus.enhancer.methods.WriteObject;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.datanucleus.metadata.AbstractMemberMetaData;
import org.datanucleus.metadata.PropertyMetaData;
import org.jspecify.annotations.Nullable;

/** Corrects how DataNucleus treats property accessors, cloning and serialisation. */
final class PersistableAdapter extends EnhancerClassAdapter {
  PersistableAdapter(ClassVisitor output, ClassEnhancer enhancer) {
    super(new SyntheticState(output), enhancer);
  }

  /** DataNucleus goes by a method's name alone, so overloads and overrides are kept from it. */
  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    PropertyMetaData read = property(getter -> getter, name, descriptor);
    PropertyMetaData written = property(Beans::setter, name, descriptor);
    boolean writeObject = name.equals("writeObject");
    if (name.equals("clone") && descriptor.equals("()Ljava/lang/Object;")) {
      needsClone = false;
      return new CloneRelease(
          cv.visitMethod(access, name, descriptor, signature, exceptions), enhancer);
    }
    if (name.matches("(get|is|set).+")
        || writeObject && !descriptor.equals("(Ljava/io/ObjectOutputStream;)V")) {
      MethodVisitor plain = cv.visitMethod(access, name, descriptor, signature, exceptions);
      if (read != null) {
        return new Getter(plain, name, descriptor, read);
      }
      return written != null
          ? new EnhancerPropertySetterAdapter(plain, enhancer, name, descriptor, written, cv)
          : new CloneRelease(plain, enhancer);
    }
    MethodVisitor adapted = super.visitMethod(access, name, descriptor, signature, exceptions);
    return writeObject ? labelledAtStart(adapted) : new CloneRelease(adapted, enhancer);
  }

  /** JDO loads fields in the first serialisable class's writeObject; DataNucleus, in the root's. */
  @Override
  public void visitEnd() {
    Class<?> type = enhancer.getClassBeingEnhanced();
    AbstractClassMetaData parent = enhancer.getClassMetaData().getSuperAbstractClassMetaData();
    if (parent != null
        && !hasWriteObject
        && Serializable.class.isAssignableFrom(type)
        && !enhancer
            .getClassLoaderResolver()
            .isAssignableFrom(Serializable.class, parent.getFullClassName())) {
      ClassMethod writeObject = WriteObject.getInstance(enhancer);
      writeObject.initialise(cv);
      writeObject.execute();
    }
    super.visitEnd();
  }

  /** Returns the class's own property that has a method as one of its accessors, or null. */
  private @Nullable PropertyMetaData property(
      Function<Method, @Nullable Method> accessor, String name, String descriptor) {
    for (AbstractMemberMetaData member : enhancer.getClassMetaData().getManagedMembers()) {
      Method method =
          member.getMemberRepresented() instanceof Method getter ? accessor.apply(getter) : null;
      if (method != null
          && method.getName().equals(name)
          && Type.getMethodDescriptor(method).equals(descriptor)) {
        return (PropertyMetaData) member;
      }
    }
    return null;
  }

  /** DataNucleus inserts its call at the first label, and only debug information supplies one. */
  private MethodVisitor labelledAtStart(MethodVisitor method) {
    return new MethodVisitor(api, method) {
      @Override
      public void visitCode() {
        super.visitCode();
        visitLabel(new Label());
      }
    };
  }

  /** DataNucleus's own getter ignores the detach listener option. */
  private final class Getter extends EnhancerPropertyGetterAdapter {
    Getter(MethodVisitor output, String name, String descriptor, PropertyMetaData property) {
      super(output, PersistableAdapter.this.enhancer, name, descriptor, property, cv);
    }

    @Override
    public void visitEnd() {
      visitor.visitEnd();
      if (!mmd.isAbstract()) {
        generateGetXXXMethod(
            mv,
            mmd,
            enhancer.getASMClassName(),
            enhancer.getClassDescriptor(),
            enhancer.hasOption(ClassEnhancer.OPTION_GENERATE_DETACH_LISTENER),
            enhancer.getNamer());
      }
    }
  }

  /** Tools that work on fields, such as JSON mappers and other providers, skip a synthetic one. */
  private static final class SyntheticState extends ClassVisitor {
    SyntheticState(ClassVisitor output) {
      super(Opcodes.ASM9, output);
    }

    @Override
    public FieldVisitor visitField(
        int access, String name, String descriptor, String signature, Object value) {
      return super.visitField(
          name.equals("dnDetachedState") ? access | Opcodes.ACC_SYNTHETIC : access,
          name,
          descriptor,
          signature,
          value);
    }
  }
}
