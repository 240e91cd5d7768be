package dev.kindred.plugin.description;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Member;
import org.jspecify.annotations.Nullable;

/**
 * A persistent field or property, with the overrides of the classes around it applied.
 *
 * @param member the field or getter
 * @param sequence what a generated member draws on, if it has no numbers of its own
 * @param content the value, or the elements or map values if there is a {@code plurality}
 */
public record MemberDescription(
    String name,
    Member member,
    Class<?> type,
    Role role,
    boolean generated,
    @Nullable Sequence sequence,
    Content content,
    @Nullable Plurality plurality,
    Columns columns) {
  /** What a member is for. */
  public enum Role {
    STATE,
    ID,
    VERSION
  }

  /** Returns an annotation on the field or getter, or null. */
  public <A extends Annotation> @Nullable A annotation(Class<A> annotation) {
    return ((AnnotatedElement) member).getAnnotation(annotation);
  }

  @Override
  public String toString() {
    return member.getDeclaringClass().getName() + "." + name;
  }
}
