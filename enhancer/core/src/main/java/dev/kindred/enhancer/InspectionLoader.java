package dev.kindred.enhancer;

import java.net.URL;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Loads the application's classes to be looked at by reflection, never to be run. */
final class InspectionLoader extends ClassLoader {
  /** The application and the enhancer must mean the same classes by these. */
  private static final List<String> SHARED =
      List.of("org.datanucleus.", "jakarta.persistence.", "javax.persistence.", "javax.jdo.");

  private static final int VERSION_OFFSET = 6;
  private static final int RUNNING_VERSION = Opcodes.V17 + Runtime.version().feature() - 17;

  private final Function<String, byte @Nullable []> module;
  private final ClassPath path;

  InspectionLoader(Function<String, byte @Nullable []> module, ClassPath path) {
    super(InspectionLoader.class.getClassLoader());
    this.module = module;
    this.path = path;
  }

  /** A class of the module, loaded but not initialised. */
  Class<?> inspect(String name) {
    try {
      return loadClass(name);
    } catch (ClassNotFoundException e) {
      throw new EnhancementException(name, e);
    }
  }

  /** The application's libraries come first: the build tool may have other versions of them. */
  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    if (isShared(name)) {
      return getParent().loadClass(name);
    }
    byte[] own = module.apply(name);
    byte[] bytes = own != null ? own : path.classFile(name);
    if (bytes == null) {
      return getParent().loadClass(name);
    }
    byte[] supported = forRunningJvm(bytes);
    byte[] loadable = isConverter(supported) ? withoutInitialisation(supported) : supported;
    return defineClass(name, loadable, 0, loadable.length);
  }

  @Override
  protected Enumeration<URL> findResources(String name) {
    return Collections.enumeration(path.resources(name));
  }

  private boolean isShared(String name) {
    return SHARED.stream().anyMatch(name::startsWith)
        && getParent().getResource(ClassPath.resourceOf(name)) != null;
  }

  private boolean isConverter(byte[] bytes) throws ClassNotFoundException {
    ClassReader header = new ClassReader(bytes);
    if ((header.getAccess() & (Opcodes.ACC_INTERFACE | Opcodes.ACC_ENUM)) != 0) {
      return false;
    }
    List<String> supertypes = new ArrayList<>(Arrays.asList(header.getInterfaces()));
    supertypes.add(header.getSuperName());
    for (String name : supertypes) {
      Class<?> supertype = loadClass(name.replace('/', '.'));
      if (javax.jdo.AttributeConverter.class.isAssignableFrom(supertype)) {
        return true;
      }
    }
    return false;
  }

  /**
   * DataNucleus instantiates JDO's converters, which may need injection or a running application.
   */
  private static byte[] withoutInitialisation(byte[] converter) {
    ClassNode type = Bytecode.read(converter);
    type.access |= Opcodes.ACC_PUBLIC;
    type.methods.removeIf(method -> method.name.equals("<init>") || method.name.equals("<clinit>"));
    MethodNode constructor = new MethodNode(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
    constructor.visitVarInsn(Opcodes.ALOAD, 0);
    constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, type.superName, "<init>", "()V", false);
    constructor.visitInsn(Opcodes.RETURN);
    constructor.visitMaxs(1, 1);
    type.methods.add(constructor);
    return Bytecode.write(type);
  }

  /** A toolchain may compile for a newer Java, or its previews, than the build itself runs on. */
  private static byte[] forRunningJvm(byte[] bytes) {
    ByteBuffer copy = ByteBuffer.wrap(bytes.clone());
    int major = Math.min(copy.getShort(VERSION_OFFSET), RUNNING_VERSION);
    boolean newer = copy.getShort(VERSION_OFFSET) > major;
    copy.putInt(VERSION_OFFSET - Short.BYTES, major);
    return newer ? withoutCode(copy.array()) : copy.array();
  }

  /**
   * Verifying newer code would load JDK classes that are not here. Annotations need enums whole.
   */
  private static byte[] withoutCode(byte[] bytes) {
    ClassNode type = Bytecode.outline(bytes);
    if ((type.access & Opcodes.ACC_ENUM) != 0) {
      return bytes;
    }
    type.methods.removeIf(method -> method.name.equals("<clinit>"));
    for (MethodNode method : type.methods) {
      if ((method.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0) {
        method.visitInsn(Opcodes.ACONST_NULL);
        method.visitInsn(Opcodes.ATHROW);
        method.visitMaxs(1, Type.getArgumentsAndReturnSizes(method.desc) >> 2);
      }
    }
    return Bytecode.write(type);
  }
}
