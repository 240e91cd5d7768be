package dev.kindred.jdo;

import org.datanucleus.ExecutionContext;
import org.datanucleus.PropertyNames;
import org.datanucleus.properties.PropertyStore;
import org.datanucleus.transaction.TransactionImpl;

/** The transaction of a manager. It keeps its options at hand, since every object asks for them. */
final class ManagerTransaction extends TransactionImpl {
  /** What the properties of a context say. */
  record Options(
      boolean readsOutside,
      boolean writesOutside,
      boolean commitsAlone,
      boolean restores,
      boolean retains) {
    static Options of(ExecutionContext context) {
      return new Options(
          context.getBooleanProperty(PropertyNames.PROPERTY_TRANSACTION_NONTX_READ),
          context.getBooleanProperty(PropertyNames.PROPERTY_TRANSACTION_NONTX_WRITE),
          context.getBooleanProperty(PropertyNames.PROPERTY_TRANSACTION_NONTX_ATOMIC),
          context.getBooleanProperty(PropertyNames.PROPERTY_RESTORE_VALUES),
          context.getBooleanProperty(PropertyNames.PROPERTY_RETAIN_VALUES));
    }
  }

  private Options options;

  ManagerTransaction(ExecutionContext context, PropertyStore properties, Options options) {
    super(context, properties);
    this.options = options;
  }

  void propertiesChanged() {
    options = Options.of(ec);
  }

  @Override
  public boolean getNontransactionalRead() {
    return options.readsOutside;
  }

  @Override
  public boolean getNontransactionalWrite() {
    return options.writesOutside;
  }

  @Override
  public boolean getNontransactionalWriteAutoCommit() {
    return options.commitsAlone;
  }

  @Override
  public boolean getRestoreValues() {
    return options.restores;
  }

  @Override
  public boolean getRetainValues() {
    return options.retains;
  }
}
