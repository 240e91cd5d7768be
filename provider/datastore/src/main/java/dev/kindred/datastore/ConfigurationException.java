package dev.kindred.datastore;

/** A URL, a property or a directory is wrong. Nothing was changed. */
public final class ConfigurationException extends DatastoreException {
  private static final long serialVersionUID = 1L;

  /** Makes the exception. */
  public ConfigurationException(String message) {
    super(message, null, null);
  }
}
