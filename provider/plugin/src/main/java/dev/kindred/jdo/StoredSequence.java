package dev.kindred.jdo;

import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.store.Store;
import dev.kindred.plugin.description.Sequence;
import dev.kindred.plugin.description.jdo.JdoSequences;
import javax.jdo.JDODataStoreException;
import org.datanucleus.metadata.SequenceMetaData;
import org.datanucleus.store.NucleusSequence;
import org.jspecify.annotations.Nullable;

/** A named sequence. Like ids, its numbers are never given twice, and may have gaps. */
public final class StoredSequence implements NucleusSequence {
  private final Store store;
  private final String name;
  private final String allocator;
  private volatile @Nullable Long current;

  /** Opens a sequence, which starts at its initial value. */
  public StoredSequence(Store store, SequenceMetaData metadata) {
    this.store = store;
    this.name = metadata.getFullyQualifiedName();
    Sequence sequence = JdoSequences.of(metadata);
    this.allocator = sequence.allocator();
    store.skipIds(allocator, sequence.first() - 1);
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public Object next() {
    return nextValue();
  }

  @Override
  public long nextValue() {
    try {
      long value = store.nextId(allocator, Long.MAX_VALUE);
      current = value;
      return value;
    } catch (DatastoreException e) {
      throw JdoFailures.INSTANCE.translate(e);
    }
  }

  @Override
  public @Nullable Object current() {
    return current;
  }

  @Override
  public long currentValue() {
    Long value = current;
    if (value == null) {
      throw new JDODataStoreException("The sequence " + name + " has given no value yet.");
    }
    return value;
  }

  /** Numbers are reserved in blocks anyway. */
  @Override
  public void allocate(int amount) {}
}
