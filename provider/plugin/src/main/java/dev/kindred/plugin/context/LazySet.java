package dev.kindred.plugin.context;

import java.io.Serializable;
import java.util.AbstractSet;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A set of related objects, in the order that they were loaded and added in. */
final class LazySet extends AbstractSet<@Nullable Object> implements LazyCollection, Serializable {
  private static final long serialVersionUID = 1L;

  private final LazyMembers members;

  LazySet(LazyMembers members) {
    this.members = members;
  }

  @Override
  public LazyMembers members() {
    return members;
  }

  @Override
  public int size() {
    return members.read().size();
  }

  @Override
  public boolean contains(@Nullable Object member) {
    return members.read().contains(member);
  }

  @Override
  public boolean add(@Nullable Object member) {
    return members.append(member) || members.change(set -> set.add(member));
  }

  @Override
  public boolean remove(@Nullable Object member) {
    return members.change(set -> set.remove(member));
  }

  @Override
  public Iterator<@Nullable Object> iterator() {
    return members.reporting(
        members.steady(members.read().iterator(), members.read()::remove), member -> member);
  }
}
