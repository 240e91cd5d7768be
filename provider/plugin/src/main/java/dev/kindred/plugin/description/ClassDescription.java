package dev.kindred.plugin.description;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A persistent class.
 *
 * @param name the entity name
 * @param jpa whether JPA maps the class, rather than JDO
 * @param superEntity the nearest superclass that is an entity
 * @param members all that it does not inherit from {@code superEntity}, typed as this class sees
 *     them
 * @param idClass the class whose objects stand for the id fields
 * @param idSequence what a datastore identity draws on, if it has no numbers of its own
 * @param hiddenVersion the type of a version that no field shows
 */
public record ClassDescription(
    Class<?> type,
    Role role,
    String name,
    boolean jpa,
    @Nullable Class<?> superEntity,
    List<MemberDescription> members,
    @Nullable Class<?> idClass,
    @Nullable Sequence idSequence,
    @Nullable Class<?> hiddenVersion,
    Tables tables) {
  /** What a class is for. */
  public enum Role {
    ENTITY,
    MAPPED_SUPERCLASS,
    EMBEDDABLE
  }

  /**
   * What a class says about its tables.
   *
   * @param discriminator the name of the column that tells the classes of a hierarchy apart
   */
  public record Tables(
      String primary,
      List<String> secondary,
      List<Constraint> constraints,
      String discriminator,
      String discriminatorValue) {}

  /** An index or unique constraint. Each column is a name, which {@code desc} may follow. */
  public record Constraint(List<String> columns, boolean unique) {}
}
