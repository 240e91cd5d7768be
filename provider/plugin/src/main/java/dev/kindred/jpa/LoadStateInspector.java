package dev.kindred.jpa;

import dev.kindred.plugin.context.LoadStates;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.MemberAccessor;
import jakarta.persistence.spi.LoadState;
import jakarta.persistence.spi.ProviderUtil;
import java.lang.reflect.Field;
import org.datanucleus.enhancement.Persistable;
import org.datanucleus.util.ClassUtils;
import org.jspecify.annotations.Nullable;

/** Tells {@code Persistence.getPersistenceUtil()}, and so validators, what is loaded. */
enum LoadStateInspector implements ProviderUtil {
  INSTANCE;

  @Override
  public LoadState isLoadedWithoutReference(Object entity, String name) {
    LoadState whole = isLoaded(entity);
    if (whole != LoadState.LOADED) {
      return whole;
    }
    ManagedObject object = ManagedObject.of(entity);
    FieldMapping mapped = object == null ? null : object.mapping().field(name);
    if (mapped != null) {
      return stateOf(LoadStates.isLoaded(entity, mapped));
    }
    Field field = ClassUtils.getFieldForClass(entity.getClass(), name);
    return stateOf(field == null || LoadStates.holdsLoaded(MemberAccessor.of(field).get(entity)));
  }

  @Override
  public LoadState isLoadedWithReference(Object entity, String name) {
    return isLoadedWithoutReference(entity, name);
  }

  @Override
  public LoadState isLoaded(@Nullable Object entity) {
    return entity instanceof Persistable ? stateOf(LoadStates.isLoaded(entity)) : LoadState.UNKNOWN;
  }

  private static LoadState stateOf(boolean loaded) {
    return loaded ? LoadState.LOADED : LoadState.NOT_LOADED;
  }
}
