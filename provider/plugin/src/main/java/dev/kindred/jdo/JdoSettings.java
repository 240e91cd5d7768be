package dev.kindred.jdo;

import dev.kindred.plugin.context.KindredContext;
import dev.kindred.plugin.context.MappedStore;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.jdo.listener.AttachCallback;
import javax.jdo.listener.ClearCallback;
import javax.jdo.listener.DeleteCallback;
import javax.jdo.listener.DetachCallback;
import javax.jdo.listener.LoadCallback;
import javax.jdo.listener.StoreCallback;
import org.datanucleus.ExecutionContext;
import org.datanucleus.PropertyNames;
import org.datanucleus.api.jdo.JDOCallbackHandler;
import org.datanucleus.properties.BasePropertyStore;
import org.datanucleus.state.CallbackHandler;
import org.jspecify.annotations.Nullable;

/**
 * The part of a JDO context that has its properties and listeners. A property is the factory's
 * until the manager sets it.
 */
abstract sealed class JdoSettings extends KindredContext permits JdoTransactions {
  static final CallbackHandler UNHEARD = new NullCallbackHandler();

  private static final ClassValue<Boolean> HAS_CALLBACKS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Stream.of(
                  LoadCallback.class,
                  StoreCallback.class,
                  ClearCallback.class,
                  DeleteCallback.class,
                  DetachCallback.class,
                  AttachCallback.class)
              .anyMatch(callback -> callback.isAssignableFrom(type));
        }
      };

  private final ExecutionContext factoryWide;
  private final boolean annotatedCallbacks;
  private final BasePropertyStore own = ContextTemplate.propertiesOf(this);
  private @Nullable CallbackHandler callbacks;

  JdoSettings(ContextTemplate template, Object owner, MappedStore shared) {
    // Unchanged objects that the application has let go of can be collected.
    super(template.standIn, owner, shared, JdoFailures.INSTANCE, WeakValues::new);
    factoryWide = template.model;
    annotatedCallbacks = template.annotatedCallbacks;
    template.start(this, owner);
  }

  /** The template does this. */
  @Override
  public final void initialise(Object owner, Map<String, Object> options) {}

  @Override
  public void setProperty(String name, Object value) {
    // DataNucleus accepts only the properties that a context already has.
    String key = name.toLowerCase(Locale.ROOT);
    if (!own.hasProperty(key)
        && getNucleusContext()
            .getConfiguration()
            .getManagerOverrideableProperties()
            .containsKey(key)) {
      own.setProperty(key, factoryWide.getProperty(key));
    }
    super.setProperty(name, value);
    ((ManagerTransaction) getTransaction()).propertiesChanged();
  }

  @Override
  public final Map<String, Object> getProperties() {
    Map<String, Object> all = factoryWide.getProperties();
    all.putAll(super.getProperties());
    return all;
  }

  @Override
  public final Object getProperty(String name) {
    return own.hasProperty(name) ? own.getProperty(name) : factoryWide.getProperty(name);
  }

  @Override
  public final Boolean getBooleanProperty(String name) {
    return own.hasProperty(name)
        ? super.getBooleanProperty(name)
        : factoryWide.getBooleanProperty(name);
  }

  @Override
  public final Integer getIntProperty(String name) {
    return own.hasProperty(name) ? super.getIntProperty(name) : factoryWide.getIntProperty(name);
  }

  @Override
  public final String getStringProperty(String name) {
    return own.hasProperty(name)
        ? own.getStringProperty(name)
        : factoryWide.getStringProperty(name);
  }

  /** Returns the handler of an object's events, which is {@link #UNHEARD} if nothing listens. */
  final CallbackHandler callbacksOf(Object instance) {
    return callbacks != null || annotatedCallbacks || HAS_CALLBACKS.get(instance.getClass())
        ? getCallbackHandler()
        : UNHEARD;
  }

  /** Adding a listener asks for the handler. DataNucleus would search its plugins for it. */
  @Override
  public final CallbackHandler getCallbackHandler() {
    if (callbacks == null) {
      callbacks =
          getBooleanProperty(PropertyNames.PROPERTY_ALLOW_CALLBACKS)
              ? new JDOCallbackHandler(this)
              : super.getCallbackHandler();
    }
    return callbacks;
  }

  @Override
  public final void closeCallbackHandler() {
    callbacks = null;
  }
}
