package dev.kindred.plugin.nucleus;

import java.util.Map;
import org.datanucleus.PersistenceNucleusContextImpl;

/** The DataNucleus context of a factory that Kindred's own JPA provider starts. */
public final class JpaNucleus extends PersistenceNucleusContextImpl {
  private static final long serialVersionUID = 1L;

  /** Makes a context, from the properties that DataNucleus needs before all others. */
  public JpaNucleus(Map<String, Object> startupProperties) {
    super("Jakarta", startupProperties);
  }
}
