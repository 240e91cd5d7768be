package dev.kindred.enhancer;

import jakarta.persistence.Entity;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.Transient;
import java.util.List;
import java.util.function.Function;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.Persistent;
import javax.jdo.annotations.PrimaryKey;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** The standard that maps a class. */
enum PersistenceApi {
  JPA(List.of(Entity.class, MappedSuperclass.class)),
  JDO(List.of(PersistenceCapable.class));

  private static final int NEVER_STORED = Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;

  /** DataNucleus reads these for JDO, if it has datanucleus-api-jpa. */
  private static final String FORMER_JPA =
      "Ljavax/persistence/(Entity|MappedSuperclass|Embeddable);";

  private final List<Class<?>> classAnnotations;

  PersistenceApi(List<Class<?>> classAnnotations) {
    this.classAnnotations = classAnnotations;
  }

  /** JDO's annotations may also sit on an annotation of the application. */
  boolean annotates(ClassNode type, Function<String, byte @Nullable []> classFiles) {
    return Bytecode.hasAny(type.visibleAnnotations, classAnnotations)
        || this == JDO
            && type.visibleAnnotations != null
            && type.visibleAnnotations.stream().anyMatch(found -> found.desc.matches(FORMER_JPA))
        || this == JDO
            && type.visibleAnnotations != null
            && type.visibleAnnotations.stream()
                .map(
                    annotation ->
                        classFiles.apply(
                            org.objectweb.asm.Type.getType(annotation.desc).getClassName()))
                .anyMatch(
                    composed ->
                        composed != null
                            && Bytecode.hasAny(
                                Bytecode.outline(composed).visibleAnnotations, classAnnotations));
  }

  /** Drops {@code final} from the fields that this API stores, as DataNucleus would skip them. */
  void openFinalFields(ClassNode type) {
    for (FieldNode field : type.fields) {
      if ((field.access & NEVER_STORED) == 0 && storesEvenIfFinal(field)) {
        field.access &= ~Opcodes.ACC_FINAL;
      }
    }
  }

  private boolean storesEvenIfFinal(FieldNode field) {
    return switch (this) {
      case JPA ->
          (field.access & Opcodes.ACC_TRANSIENT) == 0
              && !Bytecode.hasAny(field.visibleAnnotations, List.of(Transient.class));
      case JDO ->
          Bytecode.hasAny(field.visibleAnnotations, List.of(Persistent.class, PrimaryKey.class));
    };
  }
}
