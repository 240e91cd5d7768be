package dev.kindred.spring;

import dev.kindred.jpa.query.KindredQuery;
import org.jspecify.annotations.Nullable;
import org.springframework.data.jpa.provider.QueryExtractor;

/** Shows Spring Data the text of a named query, from which it derives counts and projections. */
final class QueryText implements QueryExtractor {
  @Override
  public @Nullable String extractQueryString(Object query) {
    return query instanceof jakarta.persistence.Query own
        ? own.unwrap(KindredQuery.class).toString()
        : null;
  }

  @Override
  public boolean isNativeQuery(Object query) {
    return query instanceof jakarta.persistence.Query own
        && own.unwrap(KindredQuery.class).isNative();
  }

  @Override
  public boolean canExtractQuery() {
    return true;
  }
}
