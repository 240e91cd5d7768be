package dev.kindred.jdo.query;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.Session;
import dev.kindred.plugin.context.KindredContext;
import dev.kindred.plugin.context.Locks;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.query.QueryRun;
import dev.kindred.query.exec.Request;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import javax.jdo.JDOHelper;
import org.datanucleus.ExecutionContext;
import org.datanucleus.FetchPlan;
import org.datanucleus.api.jdo.exceptions.TransactionNotReadableException;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.datanucleus.store.query.AbstractExtent;

/**
 * The objects of a class, which are read a batch at a time. An iterator has those that there were
 * when it was made.
 */
final class StreamedExtent<T> extends AbstractExtent<T> {
  private static final int BATCH = 256;

  private final JdoqlQuery query;
  private final Set<Batches> open = new HashSet<>();

  StreamedExtent(
      ExecutionContext context, Class<T> type, boolean subclasses, AbstractClassMetaData metadata) {
    super(context, type, subclasses, metadata);
    this.query = JdoqlQuery.ofExtent(context, type, subclasses);
  }

  @Override
  public Iterator<T> iterator() {
    requireReadable();
    Batches iterator =
        JdoQueries.translating(() -> ((KindredContext) ec).<Batches>alone(Batches::new));
    open.add(iterator);
    return iterator;
  }

  private void requireReadable() {
    query.assertIsOpen();
    if (!ec.getTransaction().isActive() && !ec.getTransaction().getNontransactionalRead()) {
      throw new TransactionNotReadableException(
          "An extent needs a transaction, or NontransactionalRead.", candidateClass);
    }
  }

  @Override
  public FetchPlan getFetchPlan() {
    return query.getFetchPlan();
  }

  @Override
  public void close(Iterator<T> iterator) {
    if (open.remove(iterator)) {
      ((Batches) iterator).close();
    }
  }

  @Override
  public void closeAll() {
    List.copyOf(open).forEach(this::close);
  }

  private final class Batches implements Iterator<T> {
    private final UnitOfWork work = query.work();
    private final QueryRun run =
        query.start(query.compiled(), null, false, Request.NEVER_CANCELLED);
    private final Session began = work.session();
    private final Deque<Object> ready = new ArrayDeque<>();
    private boolean closed;

    @Override
    public boolean hasNext() {
      while (!closed && (ready.isEmpty() || isGone(ready.element()))) {
        if (ready.poll() == null) {
          requireReadable();
          ready.addAll(JdoQueries.translating(() -> ((KindredContext) ec).alone(this::read)));
        }
      }
      return !closed;
    }

    private boolean isGone(Object instance) {
      return JDOHelper.isPersistent(instance)
          ? JDOHelper.isDeleted(instance)
          : !JDOHelper.isDetached(instance);
    }

    private List<Object> read() {
      EntityMapping mapping = work.mappingOf(candidateClass);
      List<Entity> entities = run.nextEntities(work, BATCH);
      if (entities.isEmpty()) {
        StreamedExtent.this.close(this);
      } else if (work.session() != began) {
        // The scan still reads the state that an earlier transaction saw.
        List<Key> references =
            entities.stream().map(entity -> mapping.id().referenceOf(entity.key())).toList();
        entities = work.session().locate(references).stream().filter(Objects::nonNull).toList();
      }
      List<Object> objects =
          work.loader().objectsFor(mapping, new Locks(work).ifReadsLock(mapping, entities));
      query.fetch(objects);
      return objects;
    }

    @Override
    public T next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return candidateClass.cast(ready.remove());
    }

    void close() {
      closed = true;
      ready.clear();
      run.close();
    }
  }
}
