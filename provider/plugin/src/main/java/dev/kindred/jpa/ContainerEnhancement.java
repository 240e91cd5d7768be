package dev.kindred.jpa;

import jakarta.persistence.spi.PersistenceUnitInfo;
import java.util.ServiceLoader;

/**
 * Enhances a container's unit as its classes load. The enhancer depends on the provider, so the
 * provider finds it as a service, if {@code kindred-enhancer} is on the class path.
 */
public interface ContainerEnhancement {
  /** Adds a transformer to a unit that needs one, without loading any of its classes. */
  void addTransformer(PersistenceUnitInfo unit);

  /** Offers a unit to the enhancer, if there is one. */
  static void install(PersistenceUnitInfo unit) {
    ServiceLoader.load(ContainerEnhancement.class, ContainerEnhancement.class.getClassLoader())
        .findFirst()
        .ifPresent(enhancement -> enhancement.addTransformer(unit));
  }
}
