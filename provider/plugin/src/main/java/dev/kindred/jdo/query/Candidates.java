package dev.kindred.jdo.query;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.mapping.EntityMapping;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.jdo.JDOHelper;
import javax.jdo.JDOUserException;
import org.jspecify.annotations.Nullable;

/** A query's candidate collection, whose order and repeats its results keep. */
final class Candidates {
  final List<Object> objects;
  private final UnitOfWork work;
  private final EntityMapping mapping;

  /** Takes the elements that are of the candidate class. */
  Candidates(Collection<?> given, Class<?> type, UnitOfWork work) {
    this.work = work;
    this.mapping = work.mappingOf(type);
    this.objects = given.stream().filter(type::isInstance).<Object>map(type::cast).toList();
    for (Object candidate : objects) {
      if (work.managed(candidate) == null && !JDOHelper.isDetached(candidate)) {
        throw new JDOUserException(
            "A candidate is not persistent in this PersistenceManager. Make it persistent first.",
            candidate);
      }
    }
  }

  /**
   * Returns the candidates that are among some results, each of which comes once.
   *
   * @param sorted whether the order is to be that of the results
   * @param distinct whether a repeated candidate counts once
   */
  List<@Nullable Object> among(List<@Nullable Object> results, boolean sorted, boolean distinct) {
    Map<Key, Object> matches = new HashMap<>();
    Map<Key, Integer> ranks = new HashMap<>();
    for (Object result : results) {
      Key key = keyOf(requireNonNull(result));
      matches.put(key, result);
      ranks.put(key, ranks.size());
    }
    Stream<Key> keys = objects.stream().map(this::keyOf).filter(matches::containsKey);
    keys = distinct ? keys.distinct() : keys;
    List<@Nullable Object> kept = new ArrayList<>();
    (sorted ? keys.sorted(Comparator.comparingInt(key -> requireNonNull(ranks.get(key)))) : keys)
        .forEach(key -> kept.add(matches.get(key)));
    return kept;
  }

  private Key keyOf(Object instance) {
    return requireNonNull(work.referenceOf(mapping, instance));
  }
}
