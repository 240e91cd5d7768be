package dev.kindred.jpa;

import dev.kindred.jpa.graph.EntityGraphs;
import jakarta.persistence.EntityGraph;
import jakarta.persistence.EntityManager;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods of {@code EntityManager} that give entity graphs. */
interface EntityManagerGraphs extends EntityManager {
  private EntityGraphs graphs() {
    return ((KindredEntityManager) this).getEntityManagerFactory().graphs();
  }

  @Override
  default <T> EntityGraph<T> createEntityGraph(Class<T> rootType) {
    return graphs().create(rootType);
  }

  @Override
  default @Nullable EntityGraph<?> createEntityGraph(String name) {
    return graphs().copyOf(name);
  }

  @Override
  default EntityGraph<?> getEntityGraph(String name) {
    return graphs().get(name);
  }

  @Override
  default <T> List<EntityGraph<? super T>> getEntityGraphs(Class<T> type) {
    return graphs().applicableTo(type);
  }
}
