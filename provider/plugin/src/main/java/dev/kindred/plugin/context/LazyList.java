package dev.kindred.plugin.context;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.RandomAccess;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A list of related objects. Its views and iterators change it through the methods here. */
final class LazyList extends AbstractList<@Nullable Object>
    implements LazyCollection, RandomAccess, Serializable {
  private static final long serialVersionUID = 1L;

  private final LazyMembers members;

  LazyList(LazyMembers members) {
    this.members = members;
  }

  @Override
  public LazyMembers members() {
    return members;
  }

  @Override
  public @Nullable Object get(int index) {
    return list(members.read()).get(index);
  }

  @Override
  public int size() {
    return members.read().size();
  }

  @Override
  public Iterator<@Nullable Object> iterator() {
    return members.steady(super.iterator(), this::remove);
  }

  @Override
  public Spliterator<@Nullable Object> spliterator() {
    return Spliterators.spliterator(this, Spliterator.ORDERED);
  }

  @Override
  public boolean add(@Nullable Object member) {
    return members.append(member) || super.add(member);
  }

  @Override
  public @Nullable Object set(int index, @Nullable Object member) {
    // Half of a swap must not look like the removal of a member.
    return members.changeStep(all -> list(all).set(index, member));
  }

  @Override
  public void add(int index, @Nullable Object member) {
    addAll(index, Collections.singleton(member));
  }

  @Override
  public boolean addAll(int index, Collection<? extends @Nullable Object> added) {
    return restructure(list -> list.addAll(index, added));
  }

  @Override
  public boolean addAll(Collection<? extends @Nullable Object> added) {
    return restructure(list -> list.addAll(added));
  }

  @Override
  public @Nullable Object remove(int index) {
    return restructure(list -> list.remove(index));
  }

  @Override
  public boolean removeIf(Predicate<? super @Nullable Object> filter) {
    return restructure(list -> list.removeIf(filter));
  }

  @Override
  public boolean removeAll(Collection<?> removed) {
    return removeIf(removed::contains);
  }

  @Override
  public boolean retainAll(Collection<?> retained) {
    return removeIf(member -> !retained.contains(member));
  }

  @Override
  protected void removeRange(int from, int to) {
    restructure(list -> list.subList(from, to).removeIf(member -> true));
  }

  private <T extends @Nullable Object> T restructure(Function<List<@Nullable Object>, T> change) {
    T result = members.change(all -> change.apply(list(all)));
    modCount++;
    return result;
  }

  private static List<@Nullable Object> list(Collection<@Nullable Object> members) {
    return (List<@Nullable Object>) members;
  }
}
