package dev.kindred.jdo;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.datanucleus.cache.EnlistedSMCacheFactory;
import org.datanucleus.state.DNStateManager;
import org.datanucleus.util.ConcurrentReferenceHashMap;
import org.datanucleus.util.ConcurrentReferenceHashMap.ReferenceType;

/**
 * Makes the weak map of a transaction's objects. DataNucleus's own gives null for an object that
 * has just been collected, on which its rollback fails.
 */
@SuppressWarnings("rawtypes") // The implemented method has a raw type.
public final class EnlistedObjects implements EnlistedSMCacheFactory {
  /** Called by DataNucleus. */
  public EnlistedObjects() {}

  @Override
  public Map<Object, DNStateManager> createEnlistedSMCache() {
    return new ConcurrentReferenceHashMap<>(
        4, 0.75f, 1, ReferenceType.STRONG, ReferenceType.WEAK, null) {
      private static final long serialVersionUID = 1L;

      @Override
      public Collection<DNStateManager> values() {
        List<DNStateManager> alive = new ArrayList<>(super.values());
        alive.removeIf(Objects::isNull);
        return alive;
      }
    };
  }
}
