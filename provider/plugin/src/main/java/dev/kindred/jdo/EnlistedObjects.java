package dev.kindred.jdo;

import java.util.Map;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.ClassLoaderResolverImpl;
import org.datanucleus.Configuration;
import org.datanucleus.PersistenceNucleusContext;
import org.datanucleus.PersistenceNucleusContextImpl;
import org.datanucleus.cache.EnlistedSMCacheFactory;
import org.datanucleus.state.DNStateManager;
import org.jspecify.annotations.Nullable;

/**
 * Makes the weak map of a transaction's objects. DataNucleus's own gives null for an object that
 * has just been collected, on which its rollback fails.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // The inherited signatures are raw.
public final class EnlistedObjects implements EnlistedSMCacheFactory {
  /** Called by DataNucleus. */
  public EnlistedObjects() {}

  @Override
  public Map<Object, DNStateManager> createEnlistedSMCache() {
    return new WeakValues<>();
  }

  /**
   * Returns a nucleus for the constructor of a context, which uses it only to find this class. The
   * factory's own would search the class loaders for it each time.
   */
  static PersistenceNucleusContext shortcut(PersistenceNucleusContext nucleus) {
    ClassLoaderResolver direct =
        new ClassLoaderResolverImpl() {
          @Override
          public Class classForName(String name) {
            return EnlistedObjects.class;
          }
        };
    return new PersistenceNucleusContextImpl(null, null, nucleus.getPluginManager()) {
      private static final long serialVersionUID = 1L;

      @Override
      public Configuration getConfiguration() {
        return nucleus.getConfiguration();
      }

      @Override
      public ClassLoaderResolver getClassLoaderResolver(@Nullable ClassLoader primary) {
        return direct;
      }
    };
  }
}
