package dev.kindred.plugin.nucleus;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.plugin.context.BeanValidation;
import java.util.Map;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.Configuration;
import org.datanucleus.PropertyNames;
import org.jspecify.annotations.Nullable;

/** Switches off the parts of DataNucleus that Kindred replaces, and refuses those it lacks. */
public final class NucleusSettings {
  /**
   * What must be set before any class is read. Kindred tells classes apart by itself, and
   * DataNucleus would warn of a missing discriminator.
   */
  public static final Map<String, Object> METADATA =
      Map.of(PropertyNames.PROPERTY_METADATA_DEFAULT_INHERITANCE_STRATEGY, "TABLE_PER_CLASS");

  private NucleusSettings() {}

  static void makeSafe(Configuration configuration) {
    if ("JTA"
        .equalsIgnoreCase(
            configuration.getStringProperty(PropertyNames.PROPERTY_TRANSACTION_TYPE))) {
      throw new ConfigurationException(
          "A JDO factory cannot join JTA transactions. Use the transaction type RESOURCE_LOCAL, or JPA.");
    } else if (configuration.hasPropertyNotNull(PropertyNames.PROPERTY_MAPPING_TENANT_ID)
        || configuration.hasPropertyNotNull(PropertyNames.PROPERTY_MAPPING_TENANT_PROVIDER)) {
      throw new ConfigurationException(
          "Kindred does not use DataNucleus's tenant ids. Give each tenant a kindred.namespace.");
    }
    // A cache per factory would serve stale objects; the engine has an exact one.
    configuration.setProperty(PropertyNames.PROPERTY_CACHE_L2_TYPE, "none");
    configuration.setProperty(PropertyNames.PROPERTY_MANAGE_RELATIONSHIPS, false);
    configuration.setProperty(PropertyNames.PROPERTY_PERSISTENCE_BY_REACHABILITY_AT_COMMIT, false);
  }

  /** Returns the validation that the settings ask for, or null. */
  static @Nullable BeanValidation validation(
      Configuration configuration, ClassLoaderResolver classes) {
    // Only what the application has set counts, since the default of JDO is not to validate.
    String mode =
        String.valueOf(
            configuration.getPersistenceProperties().get(PropertyNames.PROPERTY_VALIDATION_MODE));
    // DataNucleus's own hook looks for javax.validation.
    configuration.setProperty(PropertyNames.PROPERTY_VALIDATION_MODE, "none");
    if ("none".equalsIgnoreCase(mode)) {
      return null;
    }
    BeanValidation validation =
        classes.getResource("jakarta/validation/Validation.class", null) != null
            ? BeanValidation.create(configuration, classes)
            : null;
    if (validation == null && "callback".equalsIgnoreCase(mode)) {
      throw new ConfigurationException(
          "The validation mode is CALLBACK, but no Bean Validation provider is on the class path. Add one, such as hibernate-validator.");
    }
    return validation;
  }
}
