package dev.kindred.jdo;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.Entity;
import dev.kindred.plugin.context.LifecycleEvent;
import dev.kindred.plugin.context.Loader;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.context.MappedStore;
import dev.kindred.plugin.context.Merger;
import dev.kindred.plugin.description.jdo.PersistentInterfaces;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.MappingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import javax.jdo.JDONullIdentityException;
import javax.jdo.JDOObjectNotFoundException;
import javax.jdo.JDOUserException;
import org.datanucleus.FetchPlan;
import org.datanucleus.FetchPlanState;
import org.datanucleus.PropertyNames;
import org.datanucleus.enhancement.Persistable;
import org.datanucleus.state.CallbackHandler;
import org.datanucleus.state.DNStateManager;
import org.jspecify.annotations.Nullable;

/** The operations of a {@code PersistenceManager}, on a unit of work. */
@SuppressWarnings("rawtypes") // The overridden methods take raw types.
final class JdoContext extends JdoThreads {
  private final JdoIdentities identities = new JdoIdentities(this);

  /** Tells the manager from the factory's others. */
  final Long number;

  /** One {@code detachCopyAll} passes the same state for each object, and they share copies. */
  private Map<FetchPlanState, DetachedCopies> detachments = Map.of();

  private final JdoContexts contexts;

  JdoContext(ContextTemplate template, Object owner, MappedStore shared, JdoContexts contexts) {
    super(template, owner, shared);
    this.contexts = contexts;
    this.number = contexts.nextNumber();
  }

  /** A manager's constructor calls this as soon as it knows its factory. */
  @Override
  public FetchPlan getFetchPlan() {
    contexts.starting(getOwner());
    return super.getFetchPlan();
  }

  @Override
  protected ManagedObject newStateManager(EntityMapping mapping, Key reference) {
    return new JdoObject(this, mapping, reference);
  }

  @Override
  protected boolean managesRelations() {
    return true;
  }

  @Override
  protected boolean runCallbacks(LifecycleEvent event, EntityMapping mapping, Object instance) {
    CallbackHandler callbacks = callbacksOf(instance);
    switch (event) {
      case PRE_INSERT, PRE_UPDATE -> callbacks.preStore(instance);
      case POST_INSERT, POST_UPDATE -> callbacks.postStore(instance);
      case PRE_REMOVE -> callbacks.preDelete(instance);
      // These callbacks go with JDO's state transitions.
      case PRE_PERSIST, POST_LOAD, POST_REMOVE -> {}
    }
    return callbacks != UNHEARD
        && (event == LifecycleEvent.PRE_INSERT || event == LifecycleEvent.PRE_UPDATE);
  }

  @Override
  protected Object persistDetached(EntityMapping mapping, Object instance) {
    getCallbackHandler().preAttach(instance);
    Object attached = instance;
    if (getBooleanProperty(PropertyNames.PROPERTY_COPY_ON_ATTACH)) {
      attached = new Merger(unitOfWork()).merge(instance);
    } else {
      new InPlaceAttachment(unitOfWork()).attach(instance);
    }
    getCallbackHandler().postAttach(attached, instance);
    return attached;
  }

  EntityMapping mappingOf(Class<?> type) {
    EntityMapping known = unitOfWork().shared().mappings().known(type);
    if (known != null) {
      return known;
    }
    assertClassPersistable(type);
    try {
      return unitOfWork().mappingOf(type);
    } catch (IllegalArgumentException e) {
      throw new JDOUserException(e.getMessage(), e);
    } catch (RuntimeException e) {
      throw JdoFailures.INSTANCE.translate(e);
    }
  }

  @Override
  public <T> T newInstance(Class<T> type) {
    return type.cast(super.newInstance(implementationOf(type)));
  }

  private Class<?> implementationOf(Class<?> type) {
    return new PersistentInterfaces(getNucleusContext()).implementationOf(type);
  }

  @Override
  public void assertClassPersistable(Class type) {
    if (type != null
        && !type.isInterface()
        && !Persistable.class.isAssignableFrom(type)
        && ((Class<?>) type).isAnnotationPresent(javax.jdo.annotations.PersistenceCapable.class)) {
      throw JdoFailures.INSTANCE.translate(MappingException.notEnhanced(type));
    }
    super.assertClassPersistable(type == null ? null : implementationOf(type));
  }

  @Override
  @SuppressWarnings("unchecked") // An attached copy has the class of its original.
  public <T> T persistObject(T instance, boolean merging) {
    return (T) writing(() -> persist(instance));
  }

  @Override
  public Object[] persistObjects(Object... instances) {
    Object[] managed = new Object[instances.length];
    return writing(
        () -> {
          Arrays.setAll(managed, i -> instances[i] == null ? null : persist(instances[i]));
          return managed;
        });
  }

  @Override
  public Object newObjectId(Class type, Object key) {
    boolean jpa =
        type != null && ((Class<?>) type).isAnnotationPresent(jakarta.persistence.Entity.class);
    return jpa
        ? identities.resolve(requireNonNull(type), key).reference()
        : super.newObjectId(type == null ? null : implementationOf(type), key);
  }

  private Object persist(Object instance) {
    mappingOf(instance.getClass());
    revive(instance);
    Object managed = unitOfWork().cascades().persist(instance);
    provisional.confirm(requireNonNull(ManagedObject.of(managed)));
    return managed;
  }

  /** A transactional transient object has a state manager of DataNucleus's. */
  @Override
  protected void beforePersist(Object instance) {
    if (((Persistable) instance).dnGetStateManager() instanceof DNStateManager<?> manager) {
      manager.disconnect();
    }
  }

  @Override
  public void deleteObject(@Nullable Object instance) {
    deleteObjects(new Object[] {instance});
  }

  @Override
  public void deleteObjects(Object... instances) {
    writing(
        () -> {
          for (Object instance : instances) {
            if (instance != null) {
              unitOfWork().cascades().remove(persistent(instance));
            }
          }
          return instances;
        });
  }

  /** Returns the managed object for one that is managed or detached. */
  private JdoObject persistent(Object instance) {
    EntityMapping mapping = mappingOf(instance.getClass());
    if (findStateManager(instance) instanceof JdoObject object) {
      return object;
    } else if (!getApiAdapter().isDetached(instance)) {
      throw new JDOUserException("The " + mapping.kind() + " is not persistent.", instance);
    }
    return find(
        new JdoIdentities.Target(
            mapping, requireNonNull(unitOfWork().referenceOf(mapping, instance))),
        true);
  }

  @Override
  public <T> T findObject(Class<T> type, Object key) {
    if (key == null) {
      throw new JDONullIdentityException("The key of the " + type.getName() + " to find is null.");
    }
    return type.cast(find(identities.resolve(type, key), true).instance());
  }

  @Override
  public Persistable findObject(
      Object identity, boolean validate, boolean checkInheritance, @Nullable String className) {
    JdoIdentities.Target target = identities.resolve(identity);
    return (validate || !JdoIdentities.namesClass(identity)
            ? find(target, validate)
            : exactly(target))
        .getObject();
  }

  /** An identity that is not validated is taken at its word about the class. */
  private ManagedObject exactly(JdoIdentities.Target target) {
    return alone(
        () -> {
          if (unitOfWork().known(target.reference()) != null) {
            return find(target, false);
          } else if (target.mapping().isAbstract()) {
            throw new JDOUserException(
                target.mapping()
                    + " is abstract, so the store has to tell the class. Validate the id.");
          }
          return unitOfWork().loader().adoptHollow(target.mapping(), target.reference(), null);
        });
  }

  @Override
  public Persistable[] findObjectsById(Object[] ids, boolean validate) {
    List<JdoIdentities.Target> targets = Arrays.stream(ids).map(identities::resolve).toList();
    List<@Nullable Entity> entities =
        validate
            ? translating(
                () ->
                    unitOfWork()
                        .session()
                        .locate(targets.stream().map(JdoIdentities.Target::reference).toList()))
            : List.of();
    Persistable[] found = new Persistable[ids.length];
    for (int i = 0; i < found.length; i++) {
      Entity entity = validate ? entities.get(i) : null;
      found[i] =
          entity != null
                  && targets.get(i).mapping().includes(entity)
                  && readLockTimeout(targets.get(i).mapping()) == null
              ? (Persistable) unitOfWork().loader().objectFor(targets.get(i).mapping(), entity)
              : find(targets.get(i), validate).getObject();
    }
    return found;
  }

  private static <T> T translating(Supplier<T> call) {
    try {
      return call.get();
    } catch (DatastoreException e) {
      throw JdoFailures.INSTANCE.translate(e);
    }
  }

  private JdoObject find(JdoIdentities.Target target, boolean validate) {
    return alone(() -> findAlone(target, validate));
  }

  private JdoObject findAlone(JdoIdentities.Target target, boolean validate) {
    Loader loader = unitOfWork().loader();
    ManagedObject known = unitOfWork().known(target.reference());
    if (!validate
        || known != null
            && target.mapping().type().isInstance(known.instance())
            && (known.getLifecycleState().isTransactional() || known.isUnsaved())) {
      return (JdoObject) loader.reference(target.mapping(), target.reference());
    }
    if (!(loader.reread(target.mapping(), target.reference()) instanceof JdoObject object)) {
      throw new JDOObjectNotFoundException(
          target.reference() + " is not in the store.", known == null ? null : known.instance());
    }
    object.joinTransaction();
    return object;
  }

  @Override
  public <T> T detachObjectCopy(FetchPlanState state, T instance) {
    return alone(() -> detachedCopy(state, instance));
  }

  @SuppressWarnings("unchecked") // A copy has the class of its original.
  private <T> T detachedCopy(FetchPlanState state, T instance) {
    if (getTransaction().isActive()
        && !getApiAdapter().isPersistent(instance)
        && !getApiAdapter().isDetached(instance)) {
      persistObject(instance, false);
    }
    JdoObject object = persistent(instance);
    if (object.isRemoved()) {
      throw new JDOUserException(object + " is deleted, so it cannot be detached.", instance);
    }
    provisional.confirm(object);
    // The copy needs the version and the counter totals that its changes have been given.
    DetachedCopies copies = detachments.get(state);
    if (copies == null) {
      unitOfWork().flush();
      detachments = new WeakHashMap<>(2);
      copies = new DetachedCopies(this);
      detachments.put(state, copies);
    }
    return (T) copies.copy(object);
  }

  @Override
  void loadForDetaching() {
    List<JdoObject> roots = new ArrayList<>();
    for (ManagedObject object : unitOfWork().objects()) {
      if (!object.isRemoved()
          && unitOfWork().loader().find(object.mapping(), object.reference()) != null) {
        roots.add((JdoObject) object);
      }
    }
    FetchGraph.load(this, roots);
  }

  @Override
  public void makeObjectTransient(@Nullable Object instance, @Nullable FetchPlanState state) {
    if (state != null && instance != null && findStateManager(instance) instanceof JdoObject root) {
      FetchGraph.load(this, List.of(root)).keySet().forEach(object -> object.makeTransient(null));
    } else {
      super.makeObjectTransient(instance, null);
    }
  }

  @Override
  public void makeObjectTransactional(@Nullable Object instance) {
    super.makeObjectTransactional(instance);
    // JDO's optimistic read lock.
    if (instance != null
        && getTransaction().isActive()
        && findStateManager(instance) instanceof JdoObject object
        && !object.isUnsaved()
        && !object.isRemoved()) {
      translating(
          () -> {
            object.verifyAtCommit();
            return object;
          });
    }
  }

  @Override
  public void evictObjects(Class<?> type, boolean subclasses) {
    for (ManagedObject object : unitOfWork().objects()) {
      if (subclasses ? type.isInstance(object.instance()) : type == object.mapping().type()) {
        object.evict();
      }
    }
  }

  @Override
  public void evictAllObjects() {
    evictObjects(Object.class, true);
  }

  @Override
  public void refreshAllObjects() {
    for (ManagedObject object : unitOfWork().objects()) {
      if (!object.isHollow()
          && object.getLifecycleState().isTransactional() == getTransaction().isActive()) {
        object.refresh();
      }
    }
  }
}
