package dev.kindred.enhancer;

import java.util.HashMap;
import java.util.Map;
import org.datanucleus.enhancer.ClassEnhancerImpl;
import org.datanucleus.enhancer.JDOEnhancementNamer;
import org.datanucleus.enhancer.JPAEnhancementNamer;
import org.datanucleus.enhancer.PrimaryKeyGenerator;
import org.datanucleus.enhancer.asm.ClassReader;
import org.datanucleus.enhancer.asm.ClassWriter;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.datanucleus.metadata.ClassMetaData;
import org.datanucleus.metadata.IdentityType;

/** Has DataNucleus add its members to one class, with failures thrown rather than logged. */
final class PersistableGenerator extends ClassEnhancerImpl {
  PersistableGenerator(PersistenceApi api, ClassMetaData mapping, MetadataContext context) {
    super(
        mapping,
        context.resolver(),
        context.getMetaDataManager(),
        api == PersistenceApi.JPA
            ? JPAEnhancementNamer.getInstance()
            : JDOEnhancementNamer.getInstance());

    if (api == PersistenceApi.JPA) {
      options.add(OPTION_GENERATE_DETACH_LISTENER);
    }
  }

  /** The enhanced class, and any key class generated for it, by name. */
  Map<String, byte[]> generate(byte[] classFile) {
    initialise();
    Map<String, byte[]> generated = new HashMap<>();
    if (cmd.getIdentityType() == IdentityType.APPLICATION
        && cmd.getObjectidClass() == null
        && cmd.getNoOfPrimaryKeyMembers() > 1) {
      String keyClass = className + AbstractClassMetaData.GENERATED_PK_SUFFIX;
      cmd.setObjectIdClass(keyClass);
      generated.put(keyClass, new PrimaryKeyGenerator(cmd, this).generate());
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    new ClassReader(classFile).accept(new PersistableAdapter(writer, this), 0);
    generated.put(className, writer.toByteArray());
    return generated;
  }

  /** DataNucleus asks this only to redirect field access, which {@link FieldAccessors} has done. */
  @Override
  public boolean isPersistable(String name) {
    return false;
  }
}
