package dev.kindred.plugin.description.jdo;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.ClassLoaderResolverImpl;
import org.datanucleus.NucleusContext;
import org.datanucleus.PersistenceNucleusContext;
import org.datanucleus.enhancer.ClassEnhancer;
import org.datanucleus.enhancer.ClassEnhancerImpl;
import org.datanucleus.enhancer.EnhancerClassLoader;
import org.datanucleus.enhancer.ImplementationCreator;
import org.datanucleus.enhancer.JDOEnhancementNamer;
import org.datanucleus.enhancer.asm.ClassWriter;
import org.datanucleus.enhancer.asm.MethodVisitor;
import org.datanucleus.enhancer.asm.Opcodes;
import org.datanucleus.enhancer.asm.Type;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.datanucleus.metadata.AbstractMemberMetaData;
import org.datanucleus.metadata.ClassMetaData;
import org.datanucleus.metadata.FieldMetaData;
import org.datanucleus.metadata.FileMetaData;
import org.datanucleus.metadata.InterfaceMetaData;
import org.datanucleus.metadata.MetaDataFileType;
import org.datanucleus.metadata.MetaDataManager;
import org.datanucleus.util.ClassUtils;

/**
 * Makes the classes that implement persistent interfaces. DataNucleus's are all direct subclasses
 * of Object, so it makes only the topmost of a hierarchy. We make those below, and nested ones.
 */
public record PersistentInterfaces(NucleusContext nucleus) {
  /** What follows the name of an interface in that of its class. */
  public static final String SUFFIX = "Impl";

  /** Returns the class of a persistent interface, and any other type as it is. */
  public Class<?> implementationOf(Class<?> type) {
    ImplementationCreator creator =
        type.isInterface()
            ? ((PersistenceNucleusContext) nucleus).getImplementationCreator()
            : null;
    if (creator == null) {
      return type;
    }
    MetaDataManager metadata = nucleus.getMetaDataManager();
    ClassLoaderResolver classes = nucleus.getClassLoaderResolver(type.getClassLoader());
    synchronized (metadata) {
      InterfaceMetaData declared = metadata.getMetaDataForInterface(type, classes);
      if (declared == null) {
        return type;
      }
      classes.setRuntimeClassLoader(creator.getClassLoader());
      AbstractClassMetaData above = declared.getSuperAbstractClassMetaData();
      if (above == null && !type.isMemberClass()) {
        return creator.newInstance(type, classes).getClass();
      } else if (!metadata.hasMetaDataForClass(type.getName() + SUFFIX)) {
        Class<?> parent =
            above == null
                ? Object.class
                : implementationOf(classes.classForName(above.getFullClassName()));
        define(declared, parent, (EnhancerClassLoader) creator.getClassLoader(), classes);
      }
      return classes.classForName(type.getName() + SUFFIX, creator.getClassLoader());
    }
  }

  private void define(
      InterfaceMetaData declared,
      Class<?> parent,
      EnhancerClassLoader loader,
      ClassLoaderResolver classes) {
    String name = declared.getFullClassName() + SUFFIX;
    MetaDataManager metadata = nucleus.getMetaDataManager();
    byte[] plain = plainClass(declared, parent);
    // Enhancing reads the plain class, which a loader of its own has to hold.
    EnhancerClassLoader scratch = new EnhancerClassLoader();
    scratch.defineClass(name, plain, classes);
    ClassLoaderResolver scratchClasses = new ClassLoaderResolverImpl(scratch);
    ClassMetaData draft = metadataFor(declared);
    draft.populate(scratchClasses, null, metadata);
    draft.initialise(scratchClasses);
    ClassEnhancer enhancer =
        new ClassEnhancerImpl(
            draft, scratchClasses, metadata, JDOEnhancementNamer.getInstance(), plain);
    enhancer.enhance();
    loader.defineClass(name, enhancer.getClassBytes(), classes);

    FileMetaData file = new FileMetaData();
    file.setType(MetaDataFileType.JDO_FILE);
    file.newPackageMetaData(declared.getPackageName()).addClass(metadataFor(declared));
    metadata.loadUserMetaData(file, loader);
  }

  private static ClassMetaData metadataFor(InterfaceMetaData declared) {
    ClassMetaData own =
        declared.getSuperAbstractClassMetaData() == null
            ? new ClassMetaData(declared, declared.getName() + SUFFIX, false)
            : subclassFor(declared);
    for (AbstractMemberMetaData property : declared.getManagedMembers()) {
      own.addMember(new FieldMetaData(own, property));
    }
    return own;
  }

  /** A whole copy would repeat the identity, which DataNucleus complains of in a subclass. */
  private static ClassMetaData subclassFor(InterfaceMetaData declared) {
    ClassMetaData own =
        new ClassMetaData(declared.getPackageMetaData(), declared.getName() + SUFFIX);
    own.setEntityName(declared.getName().replaceFirst(".*\\$", ""));
    own.setIdentityType(declared.getIdentityType());
    own.setRequiresExtent(declared.isRequiresExtent());
    own.setDetachable(declared.isDetachable());
    own.setEmbeddedOnly(declared.isEmbeddedOnly());
    Stream.ofNullable(declared.getFetchGroupMetaData())
        .flatMap(Set::stream)
        .forEach(own::addFetchGroup);
    Stream.ofNullable(declared.getIndexMetaData()).flatMap(List::stream).forEach(own::addIndex);
    Stream.ofNullable(declared.getUniqueMetaData())
        .flatMap(List::stream)
        .forEach(own::addUniqueConstraint);
    return own;
  }

  private static byte[] plainClass(InterfaceMetaData declared, Class<?> parent) {
    String implemented = declared.getFullClassName().replace('.', '/');
    String self = implemented + SUFFIX;
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.visit(
        Opcodes.V1_8,
        Opcodes.ACC_PUBLIC | Opcodes.ACC_SUPER,
        self,
        null,
        Type.getInternalName(parent),
        new String[] {implemented});
    if (self.contains("$")) {
      // DataNucleus takes such a name for that of an inner class, which has to be static.
      String simple = self.substring(self.lastIndexOf('$') + 1);
      type.visitInnerClass(self, null, simple, Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC);
    }
    MethodVisitor constructor = method(type, "<init>", "()V");
    constructor.visitMethodInsn(
        Opcodes.INVOKESPECIAL, Type.getInternalName(parent), "<init>", "()V", false);
    end(constructor, Opcodes.RETURN);
    for (AbstractMemberMetaData property : declared.getManagedMembers()) {
      String name = property.getName();
      Type held = Type.getType(property.getType());
      type.visitField(Opcodes.ACC_PRIVATE, name, held.getDescriptor(), null, null).visitEnd();
      MethodVisitor getter =
          method(
              type,
              ClassUtils.getJavaBeanGetterName(name, property.getType() == boolean.class),
              "()" + held);
      getter.visitFieldInsn(Opcodes.GETFIELD, self, name, held.getDescriptor());
      end(getter, held.getOpcode(Opcodes.IRETURN));
      MethodVisitor setter =
          method(type, ClassUtils.getJavaBeanSetterName(name), "(" + held + ")V");
      setter.visitVarInsn(held.getOpcode(Opcodes.ILOAD), 1);
      setter.visitFieldInsn(Opcodes.PUTFIELD, self, name, held.getDescriptor());
      end(setter, Opcodes.RETURN);
    }
    type.visitEnd();
    return type.toByteArray();
  }

  /** Starts a public method, with its object on the stack. */
  private static MethodVisitor method(ClassWriter type, String name, String descriptor) {
    MethodVisitor method = type.visitMethod(Opcodes.ACC_PUBLIC, name, descriptor, null, null);
    method.visitCode();
    method.visitVarInsn(Opcodes.ALOAD, 0);
    return method;
  }

  private static void end(MethodVisitor method, int returning) {
    method.visitInsn(returning);
    method.visitMaxs(0, 0);
    method.visitEnd();
  }
}
