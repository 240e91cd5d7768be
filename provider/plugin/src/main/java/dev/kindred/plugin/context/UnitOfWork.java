package dev.kindred.plugin.context;

import dev.kindred.Key;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.store.Session;
import dev.kindred.plugin.mapping.EntityMapping;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects of one manager, and its session on the store. */
public final class UnitOfWork {
  private static final int MAX_PASSES = 1000;

  private record Announcement(LifecycleEvent event, @Nullable ManagedObject object) {}

  private final KindredContext context;
  private final MappedStore shared;
  private final Failures failures;
  private final Supplier<Map<Key, ManagedObject>> identityMaps;
  private final Loader loader = new Loader(this);
  private final Cascades cascades = new Cascades(this);
  final MergedChanges mergedChanges = new MergedChanges(this);
  final EarlyChanges earlyChanges = new EarlyChanges(this);

  /** Removed objects whose ids new ones have taken. */
  private final List<ManagedObject> displaced = new ArrayList<>();

  /** What a rollback has to put back in the application's objects. */
  private final List<Runnable> undo = new ArrayList<>();

  private Map<Key, ManagedObject> objects;
  private @Nullable Session session;
  private @Nullable Flush flush;

  /**
   * The callbacks of a commit's later passes. Each runs once, or objects that touch each other
   * would never settle.
   */
  private @Nullable Set<Announcement> repeated;

  private boolean inTransaction;
  private boolean readOnly;

  /** Whether the transaction checks its reads, and began with objects that had been read. */
  private boolean hasEarlierReads;

  private boolean mayHaveCommitted;
  private long period;

  UnitOfWork(
      KindredContext context,
      MappedStore shared,
      Failures failures,
      Supplier<Map<Key, ManagedObject>> identityMaps) {
    this.context = context;
    this.shared = shared;
    this.failures = failures;
    this.identityMaps = identityMaps;
    this.objects = identityMaps.get();
  }

  /** Returns the store and the mappings. */
  public MappedStore shared() {
    return shared;
  }

  /** Returns the maker of the API's exceptions. */
  public Failures failures() {
    return failures;
  }

  /** Returns what turns entities into managed objects. */
  public Loader loader() {
    return loader;
  }

  /** Returns the operations that spread along relations. */
  public Cascades cascades() {
    return cascades;
  }

  /** Returns the transaction's session, or outside one a session that reads the latest state. */
  public Session session() {
    if (session == null) {
      session = shared.store().begin(Isolation.READ_COMMITTED);
    }
    return session;
  }

  /** Returns a number that changes when a transaction starts or ends. */
  public long period() {
    return period;
  }

  /** Returns the managed objects, removed and hollow ones included, as a list of the caller's. */
  public List<ManagedObject> objects() {
    List<ManagedObject> all = new ArrayList<>(objects.values());
    all.addAll(displaced);
    return all;
  }

  /** Returns the managed object that a reference names, or null. */
  public @Nullable ManagedObject known(Key reference) {
    return objects.get(reference);
  }

  /** Returns the state manager of an object if it belongs to this manager, or null. */
  public @Nullable ManagedObject managed(Object instance) {
    ManagedObject object = ManagedObject.of(instance);
    return object != null && object.unitOfWork() == this ? object : null;
  }

  /**
   * Returns the mapping of an entity class.
   *
   * @throws IllegalArgumentException if the class is not one
   */
  public EntityMapping mappingOf(Class<?> type) {
    return shared.mappings().require(type);
  }

  /** Returns the key by which references name an object in any state, or null if it has no id. */
  public @Nullable Key referenceOf(EntityMapping mapping, Object instance) {
    return ManagedObject.referenceOf(mapping, instance);
  }

  /** Writes all changes into the transaction, where its queries see them. Outside one, waits. */
  public void flush() {
    if (inTransaction && !readOnly) {
      write(context.flushCandidates());
    }
  }

  /** Refuses a write in a read-only transaction. */
  public void requireWritable() {
    if (readOnly) {
      throw failures.create(
          Problem.MISUSE, "The transaction is read-only. Make the change in one that is not.");
    } else if (context.hasReadOnlyFactory()) {
      throw failures.create(
          Problem.READ_ONLY, "The factory is read-only. Make the change through one that is not.");
    }
  }

  /** Writes the changes of some objects and of those that they reach, and commits the session. */
  public void commit(Collection<ManagedObject> candidates) {
    Session ending = session;
    if (ending == null || ending != context.borrowedSession()) {
      writeForCommit(candidates);
      ending = session;
      session = null;
      if (ending != null) {
        commit(ending);
      }
    }
    session = null;
    undo.clear();
    endPeriod();
  }

  private void commit(Session ending) {
    try {
      relyOnEarlierReads(ending);
      guarded(() -> ending.commit(lockTimeout()));
    } finally {
      mayHaveCommitted |= ending.mayHaveCommitted();
    }
  }

  /** Tells whether a commit since the last call was, or may have been, applied. */
  public boolean takeMayHaveCommitted() {
    boolean committed = mayHaveCommitted;
    mayHaveCommitted = false;
    return committed;
  }

  /** There is no telling which of the objects in memory the application's writes rest on. */
  private void relyOnEarlierReads(Session ending) {
    if (hasEarlierReads) {
      objects().stream()
          .map(ManagedObject::expected)
          .filter(Objects::nonNull)
          .forEach(ending::relyOn);
    }
  }

  /**
   * Runs a change that dooms the transaction if it fails, since a part of it may have been made.
   */
  public <T extends @Nullable Object> T wholly(Supplier<T> change) {
    try {
      return change.get();
    } catch (RuntimeException e) {
      if (inTransaction) {
        context.getTransaction().setRollbackOnly();
      }
      throw e;
    }
  }

  /** Writes and checks all changes, for a commit that the owner of a borrowed session will make. */
  public void flushForCommit() {
    writeForCommit(context.flushCandidates());
    relyOnEarlierReads(session());
    guarded(session()::check);
  }

  /** Returns how long a bulk statement or a commit may wait for locks. */
  public Duration lockTimeout() {
    return context.lockTimeout();
  }

  /** Callbacks may change objects that were already written, so this goes on until none has run. */
  private void writeForCommit(Collection<ManagedObject> candidates) {
    if (readOnly || !write(candidates)) {
      return;
    }
    repeated = new HashSet<>();
    try {
      for (int pass = 1; write(context.changedByCallbacks()); pass++) {
        if (pass == MAX_PASSES) {
          context.getTransaction().setRollbackOnly();
          throw failures.create(
              Problem.MISUSE,
              "Callbacks still changed or persisted objects after "
                  + MAX_PASSES
                  + " rounds of one commit. Make them stop.");
        }
      }
    } finally {
      repeated = null;
    }
  }

  /** Drops the session's writes. */
  public void rollback() {
    if (session != null) {
      session.rollback();
      session = null;
    }
    for (int i = undo.size() - 1; i >= 0; i--) {
      undo.get(i).run();
    }
    undo.clear();
    for (ManagedObject object : context.flushCandidates()) {
      FieldCounter.discardChanges(object);
    }
    earlyChanges.forget();
    reinstateDisplaced();
    endPeriod();
  }

  /** Gives removed objects their ids back, the earliest holder of each last. */
  private void reinstateDisplaced() {
    for (int i = displaced.size() - 1; i >= 0; i--) {
      if (displaced.get(i).isRemoved()) {
        register(displaced.remove(i));
      }
    }
  }

  /** Empties the identity map and returns what it held, for the caller to disconnect. */
  public Collection<ManagedObject> release() {
    Collection<ManagedObject> all = displaced.isEmpty() ? objects.values() : objects();
    // A new map, since clearing one that has grown costs as much every time.
    objects = identityMaps.get();
    displaced.clear();
    loader.forgetIncomplete();
    mergedChanges.allDropped();
    return all;
  }

  KindredContext context() {
    return context;
  }

  void begin(Isolation isolation, boolean onlyReads) {
    readOnly = onlyReads;
    Session borrowed = context.borrowedSession();
    session = borrowed != null ? borrowed : shared.store().begin(isolation);
    hasEarlierReads =
        isolation != Isolation.READ_COMMITTED && !objects.isEmpty() && context.keepsEarlierReads();
    inTransaction = true;
    period++;
  }

  void flushAndCheck() {
    if (inTransaction) {
      write(context.flushCandidates());
    }
    guarded(session()::check);
  }

  boolean isFlushing() {
    return flush != null;
  }

  void onRollback(Runnable action) {
    undo.add(action);
  }

  void register(ManagedObject object) {
    ManagedObject earlier = objects.put(object.reference(), object);
    if (earlier != null) {
      displaced.add(earlier);
    }
  }

  /** Takes an object out of the identity map. */
  public void forget(ManagedObject object) {
    mergedChanges.dropped(object);
    if (!objects.remove(object.reference(), object)) {
      displaced.remove(object);
    }
  }

  void lifecycleChanged(ManagedObject object) {
    context.lifecycleChanged(object);
    if (flush != null) {
      flush.enlist(object);
    }
  }

  /** Runs callbacks and then validation, and tells whether there were callbacks. */
  boolean announce(LifecycleEvent event, EntityMapping mapping, Object instance) {
    boolean due =
        repeated == null
            || event != LifecycleEvent.PRE_UPDATE && event != LifecycleEvent.POST_UPDATE
            || repeated.add(new Announcement(event, managed(instance)));
    boolean called = due && context.runCallbacks(event, mapping, instance);
    BeanValidation validation = shared.validation();
    if (validation != null) {
      validation.validate(event, mapping, instance);
    }
    return called;
  }

  private boolean write(Collection<ManagedObject> candidates) {
    // A query from a callback sees what has been written so far.
    if (flush != null || candidates.isEmpty()) {
      return false;
    }
    context.beforeFlush(candidates);
    Flush running = new Flush(this);
    flush = running;
    try {
      return running.run(candidates);
    } catch (RuntimeException e) {
      // Some of the changes are in the session and some are not.
      context.getTransaction().setRollbackOnly();
      throw translate(e);
    } finally {
      flush = null;
    }
  }

  private void guarded(Runnable action) {
    try {
      action.run();
    } catch (DatastoreException e) {
      throw translate(e);
    }
  }

  private RuntimeException translate(RuntimeException failure) {
    RuntimeException first = translateAlone(failure);
    if (!(failure instanceof ConflictException)) {
      return first;
    }
    return failures.withFurtherConflicts(
        first,
        Stream.of(failure.getSuppressed())
            .filter(ConflictException.class::isInstance)
            .map(further -> translateAlone((ConflictException) further))
            .toList());
  }

  private RuntimeException translateAlone(RuntimeException failure) {
    Key key = failure instanceof DatastoreException refusal ? refusal.key() : null;
    ManagedObject object = key == null ? null : objects.getOrDefault(key, objects.get(key.flat()));
    return failures.translate(failure, object == null ? null : object.instance());
  }

  private void endPeriod() {
    inTransaction = false;
    hasEarlierReads = false;
    readOnly = false;
    period++;
  }
}
