package dev.kindred.plugin.nucleus;

import dev.kindred.plugin.context.ManagedObject;
import org.datanucleus.ExecutionContext;
import org.datanucleus.state.DNStateManager;
import org.datanucleus.store.AbstractPersistenceHandler;
import org.datanucleus.store.StoreManager;

/** Passes DataNucleus's requests about single objects to the unit of work that they belong to. */
@SuppressWarnings("rawtypes") // The overridden methods take raw types.
final class KindredPersistenceHandler extends AbstractPersistenceHandler {
  KindredPersistenceHandler(StoreManager storeManager) {
    super(storeManager);
  }

  /** An object's key depends on which fields hold it, so objects are only written together. */
  @Override
  public void insertObject(DNStateManager object) {
    object.flush();
  }

  @Override
  public void updateObject(DNStateManager object, int[] fieldNumbers) {
    object.flush();
  }

  @Override
  public void deleteObject(DNStateManager object) {
    object.flush();
  }

  @Override
  public void fetchObject(DNStateManager stateManager, int[] fieldNumbers) {
    if (!(stateManager instanceof ManagedObject object)) {
      // DataNucleus asks for the version of a transactional transient object, which has none.
      return;
    }
    object.unitOfWork().loader().loadFields(object, fieldNumbers);
  }

  @Override
  public void locateObject(DNStateManager stateManager) {
    ManagedObject object = (ManagedObject) stateManager;
    object.unitOfWork().loader().entityOf(object);
  }

  @Override
  public Object findObject(ExecutionContext context, Object identity) {
    return context.findObject(identity, true);
  }

  @Override
  public void close() {}
}
