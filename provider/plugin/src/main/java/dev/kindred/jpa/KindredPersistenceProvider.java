package dev.kindred.jpa;

import dev.kindred.plugin.context.LazyMembers;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.spi.PersistenceProvider;
import jakarta.persistence.spi.PersistenceUnitInfo;
import jakarta.persistence.spi.ProviderUtil;
import java.util.Map;
import org.datanucleus.util.DetachListener;
import org.jspecify.annotations.Nullable;

/** Serves the persistence units that name this class, or that have a {@code kindred:} URL. */
public final class KindredPersistenceProvider implements PersistenceProvider {
  static {
    DetachListener.setInstance(
        new DetachListener() {
          @Override
          public void undetachedFieldAccess(Object instance, String field) {
            throw LazyMembers.unloaded(instance.getClass().getSimpleName() + "." + field);
          }
        });
  }

  /** Called by {@code ServiceLoader} and by containers. */
  public KindredPersistenceProvider() {}

  @Override
  public @Nullable EntityManagerFactory createEntityManagerFactory(
      String unitName, @Nullable Map<?, ?> properties) {
    UnitDefinition unit =
        PersistenceXml.find(unitName, Thread.currentThread().getContextClassLoader());
    return unit == null ? null : createIfKindred(unit.overriddenBy(properties));
  }

  @Override
  public @Nullable EntityManagerFactory createEntityManagerFactory(
      PersistenceConfiguration configuration) {
    return createIfKindred(UnitDefinition.of(configuration));
  }

  @Override
  public EntityManagerFactory createContainerEntityManagerFactory(
      PersistenceUnitInfo info, @Nullable Map<?, ?> properties) {
    ContainerEnhancement.install(info);
    return new KindredEntityManagerFactory(UnitDefinition.of(info).overriddenBy(properties));
  }

  @Override
  public void generateSchema(PersistenceUnitInfo info, @Nullable Map<?, ?> properties) {
    createContainerEntityManagerFactory(info, properties).close();
  }

  @Override
  public boolean generateSchema(String unitName, @Nullable Map<?, ?> properties) {
    try (EntityManagerFactory factory = createEntityManagerFactory(unitName, properties)) {
      return factory != null;
    }
  }

  @Override
  public ProviderUtil getProviderUtil() {
    return LoadStateInspector.INSTANCE;
  }

  private static @Nullable EntityManagerFactory createIfKindred(UnitDefinition unit) {
    return unit.isKindred() ? new KindredEntityManagerFactory(unit) : null;
  }
}
