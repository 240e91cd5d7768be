package dev.kindred.spring;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.plugin.mapping.MappingException;
import dev.kindred.spring.seed.SeedException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Prints a mistake in the set-up without a stack trace. */
final class SetupFailureAnalyzer extends AbstractFailureAnalyzer<RuntimeException> {
  @Override
  protected @Nullable FailureAnalysis analyze(Throwable failure, RuntimeException outermost) {
    SetupException setup = findCause(failure, SetupException.class);
    if (setup != null) {
      return new FailureAnalysis(setup.problem, setup.remedy, setup);
    }
    return Stream.of(SeedException.class, MappingException.class, ConfigurationException.class)
        .map(type -> findCause(failure, type))
        .filter(Objects::nonNull)
        .findFirst()
        .map(cause -> new FailureAnalysis(cause.getMessage(), null, cause))
        .orElse(null);
  }
}
