package dev.kindred.jdo.query;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.RandomAccess;
import javax.jdo.JDOUserException;
import org.datanucleus.store.query.QueryResult;
import org.jspecify.annotations.Nullable;

/** The unmodifiable results of one execution. They are all in memory, until they are closed. */
final class JdoqlResult extends AbstractList<@Nullable Object>
    implements QueryResult<@Nullable Object>, RandomAccess, java.io.Serializable {
  private static final long serialVersionUID = 1L;

  private transient @Nullable List<@Nullable Object> results;

  JdoqlResult(List<@Nullable Object> results) {
    this.results = results;
  }

  private List<@Nullable Object> open() {
    if (results == null) {
      throw new JDOUserException("The query's results are closed. Copy them before closing it.");
    }
    return results;
  }

  @Override
  public @Nullable Object get(int index) {
    return open().get(index);
  }

  @Override
  public int size() {
    return open().size();
  }

  /** JDO has the iterators of closed results end, rather than fail. */
  @Override
  public Iterator<@Nullable Object> iterator() {
    return new Iterator<>() {
      private int position;

      @Override
      public boolean hasNext() {
        return results != null && position < results.size();
      }

      @Override
      public @Nullable Object next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return get(position++);
      }
    };
  }

  @Override
  public void close() {
    results = null;
  }

  @Override
  public void disconnect() {}

  private Object writeReplace() {
    return new ArrayList<>(open());
  }
}
