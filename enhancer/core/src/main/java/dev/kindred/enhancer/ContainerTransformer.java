package dev.kindred.enhancer;

import dev.kindred.jpa.ContainerEnhancement;
import jakarta.persistence.spi.ClassTransformer;
import jakarta.persistence.spi.PersistenceUnitInfo;
import jakarta.persistence.spi.TransformerException;
import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** Gives a container the transformer for a unit whose classes the build has not enhanced. */
public final class ContainerTransformer implements ContainerEnhancement {
  private static final System.Logger LOG = System.getLogger(ContainerTransformer.class.getName());

  /** Called by {@code ServiceLoader}. */
  public ContainerTransformer() {}

  @Override
  public void addTransformer(PersistenceUnitInfo unit) {
    LoadTimeEnhancer enhancer =
        new LoadTimeEnhancer(
            unit.getClassLoader(), unit.getMappingFileNames(), line -> LOG.log(Level.INFO, line));
    boolean listsAll =
        unit.excludeUnlistedClasses()
            && unit.getJarFileUrls().isEmpty()
            && unit.getMappingFileNames().isEmpty();
    if (enhancer.expect(unit.getManagedClassNames()) || !listsAll) {
      unit.addTransformer(new Transformer(enhancer));
    }
  }

  private record Transformer(LoadTimeEnhancer enhancer) implements ClassTransformer {
    /** The enhancer's own classes may load through the loader that it transforms. */
    private static final ThreadLocal<Boolean> RUNNING = ThreadLocal.withInitial(() -> false);

    @Override
    public byte @Nullable [] transform(
        @Nullable ClassLoader loader,
        @Nullable String name,
        @Nullable Class<?> redefined,
        java.security.@Nullable ProtectionDomain domain,
        byte[] bytes)
        throws TransformerException {
      if (name == null || RUNNING.get()) {
        return null;
      }
      RUNNING.set(true);
      try {
        return enhancer.transform(name, bytes);
      } catch (EnhancementException e) {
        throw new TransformerException(e.getMessage(), e);
      } finally {
        RUNNING.remove();
      }
    }
  }
}
