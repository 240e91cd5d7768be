package dev.kindred.spring;

import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** Matches if Kindred serves the application's JPA. */
final class OnKindredCondition implements Condition {
  @Override
  public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
    return new KindredProperties(context.getEnvironment()).enabled();
  }
}
