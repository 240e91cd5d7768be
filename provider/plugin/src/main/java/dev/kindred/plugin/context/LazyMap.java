package dev.kindred.plugin.context;

import java.io.Serializable;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A map of related objects. Its views and iterators change it through the methods here. */
final class LazyMap extends AbstractMap<@Nullable Object, @Nullable Object>
    implements LazyCollection, Serializable {
  private static final long serialVersionUID = 1L;

  private final LazyMembers members;

  LazyMap(LazyMembers members) {
    this.members = members;
  }

  @Override
  public LazyMembers members() {
    return members;
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return map().containsKey(key);
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    return map().get(key);
  }

  @Override
  public @Nullable Object put(@Nullable Object key, @Nullable Object member) {
    return members.change(all -> map().put(key, member));
  }

  @Override
  public @Nullable Object remove(@Nullable Object key) {
    return members.change(all -> map().remove(key));
  }

  @Override
  public void clear() {
    members.change(all -> all.removeIf(member -> true));
  }

  @Override
  public Set<Entry<@Nullable Object, @Nullable Object>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return map().size();
      }

      @Override
      public Iterator<Entry<@Nullable Object, @Nullable Object>> iterator() {
        return members.reporting(
            members.steady(map().entrySet().iterator(), entry -> map().remove(entry.getKey())),
            ReportingEntry::new);
      }
    };
  }

  @SuppressWarnings("unchecked") // The field is a map.
  private Map<@Nullable Object, @Nullable Object> map() {
    return (Map<@Nullable Object, @Nullable Object>) members.contents();
  }

  private final class ReportingEntry extends SimpleEntry<@Nullable Object, @Nullable Object> {
    private static final long serialVersionUID = 1L;

    ReportingEntry(Entry<@Nullable Object, @Nullable Object> entry) {
      super(entry);
    }

    @Override
    public @Nullable Object setValue(@Nullable Object member) {
      put(getKey(), member);
      return super.setValue(member);
    }
  }
}
