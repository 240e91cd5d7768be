package dev.kindred.plugin.description.jpa;

import dev.kindred.plugin.description.Beans;
import dev.kindred.plugin.description.ClassDescription;
import jakarta.persistence.FetchType;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.enhancement.Persistable;
import org.datanucleus.metadata.AbstractMemberMetaData;
import org.datanucleus.metadata.ClassMetaData;
import org.datanucleus.metadata.ClassPersistenceModifier;
import org.datanucleus.metadata.FieldMetaData;
import org.datanucleus.metadata.FieldPersistenceModifier;
import org.datanucleus.metadata.InheritanceStrategy;
import org.datanucleus.metadata.MetaDataManager;
import org.datanucleus.metadata.PackageMetaData;
import org.datanucleus.metadata.PropertyMetaData;
import org.datanucleus.metadata.RelationType;
import org.jspecify.annotations.Nullable;

/**
 * All that DataNucleus is told about a JPA class: which members to intercept, and their numbers. It
 * knows nothing of ids, relations or types, so none of its checks can refuse a valid mapping.
 */
public final class JpaClassMetaData extends ClassMetaData {
  private static final long serialVersionUID = 1L;
  private static final byte MEDIATED =
      Persistable.MEDIATE_READ | Persistable.MEDIATE_WRITE | Persistable.SERIALIZABLE;

  private JpaClassMetaData(PackageMetaData parent, Class<?> type, JpaUnit unit) {
    super(parent, type.getName().substring(type.getName().lastIndexOf('.') + 1));
    setPersistenceModifier(ClassPersistenceModifier.PERSISTENCE_CAPABLE);
    setDetachable(true);
    setMetaDataComplete();
    newInheritanceMetaData().setStrategy(InheritanceStrategy.NEW_TABLE);
    for (Member member :
        isEnhanced(type) ? enhancedMembers(type) : new PersistentMembers(unit).addedBy(type)) {
      RelationAnnotation relation = RelationAnnotation.in(unit.annotationsOf(member));
      AbstractMemberMetaData metadata =
          member instanceof Field ? new OfField(this, member) : new OfProperty(this, member);
      metadata.setPersistenceModifier(FieldPersistenceModifier.PERSISTENT);
      metadata.setPrimaryKey(false);
      metadata.setDefaultFetchGroup(relation == null || relation.fetch() == FetchType.EAGER);
      members.add(metadata);
    }
    Collections.sort(members);
    parent.addClass(this);
  }

  /** Adds a class to a package's metadata, or returns null if JPA needs no enhancement of it. */
  static @Nullable JpaClassMetaData add(PackageMetaData parent, Class<?> type, JpaUnit unit) {
    ClassDescription.Role role = unit.roleOf(type);
    return role == null || role == ClassDescription.Role.EMBEDDABLE
        ? null
        : new JpaClassMetaData(parent, type, unit);
  }

  /** A subclass inherits the interface, but only the enhancer gives it this method. */
  public static boolean isEnhanced(Class<?> type) {
    return Beans.method(type, "dnProvideField", int.class) != null;
  }

  /**
   * The class itself decides its numbers, since it may have been enhanced with other XML in reach.
   */
  private static List<Member> enhancedMembers(Class<?> type) {
    return Stream.concat(
            Beans.fields(type).values().stream()
                .filter(
                    field ->
                        Beans.method(type, "dnSet" + field.getName(), type, field.getType())
                            != null),
            Beans.getters(type).values().stream()
                .filter(
                    getter ->
                        Beans.method(type, "dnSet" + Beans.nameOf(getter), getter.getReturnType())
                            != null))
        .map(Member.class::cast)
        .toList();
  }

  @Override
  @SuppressWarnings("rawtypes") // The overridden method takes a raw type.
  protected void addMetaDataForMembersNotInMetaData(Class type) {}

  @Override
  protected void populateMemberMetaData(
      ClassLoaderResolver classes, Class<?> type, boolean keys, ClassLoader loader) {}

  private static final class OfField extends FieldMetaData {
    private static final long serialVersionUID = 1L;

    OfField(ClassMetaData parent, Member member) {
      super(parent, Beans.nameOf(member));
      memberRepresented = member;
      type = Beans.typeOf(member);
      persistenceFlags = MEDIATED;
      relationType = RelationType.NONE;
    }

    @Override
    public boolean calcIsSecondClassMutable(MetaDataManager manager) {
      return false;
    }
  }

  private static final class OfProperty extends PropertyMetaData {
    private static final long serialVersionUID = 1L;

    OfProperty(ClassMetaData parent, Member member) {
      super(parent, Beans.nameOf(member));
      memberRepresented = member;
      type = Beans.typeOf(member);
      persistenceFlags = MEDIATED;
      relationType = RelationType.NONE;
    }

    @Override
    public boolean calcIsSecondClassMutable(MetaDataManager manager) {
      return false;
    }
  }
}
