package dev.kindred.datastore;

import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** An ordered set of property names. Make one per class, and share it among its entities. */
public final class PropertyNames {
  /** Instances made lately, by hash, so that built entities share them. Races only cost a miss. */
  private static final @Nullable PropertyNames[] RECENT = new PropertyNames[1024];

  private final String[] names;

  /** An open-addressed table of positions plus one. */
  private final int[] slots;

  private PropertyNames(String[] names) {
    this.names = names;
    this.slots = new int[Integer.highestOneBit(names.length + 1) * 4];
    for (int i = 0; i < names.length; i++) {
      // Interned, so that comparing names nearly always ends at the identity check.
      names[i] = names[i].intern();
      int slot = slotOf(names[i]);
      if (names[i].isEmpty() || slots[slot] != 0) {
        throw new IllegalArgumentException(
            "The property name \"" + names[i] + "\" is empty or repeated");
      }
      slots[slot] = i + 1;
    }
  }

  /** Returns the given names, which must be distinct and not empty. */
  public static PropertyNames of(String... names) {
    return shared(names.clone());
  }

  /** Returns the given names, which must be distinct and not empty. */
  public static PropertyNames of(Collection<String> names) {
    return shared(names.toArray(new String[0]));
  }

  private static PropertyNames shared(String[] names) {
    int slot = Arrays.hashCode(names) & RECENT.length - 1;
    PropertyNames known = RECENT[slot];
    if (known == null || !Arrays.equals(known.names, names)) {
      known = new PropertyNames(names);
      RECENT[slot] = known;
    }
    return known;
  }

  /** Returns the number of names. */
  public int size() {
    return names.length;
  }

  /** Returns the name at a position. */
  public String get(int position) {
    return names[position];
  }

  /** Returns the position of a name, or -1. */
  public int indexOf(String name) {
    return slots[slotOf(name)] - 1;
  }

  private int slotOf(String name) {
    int mask = slots.length - 1;
    int slot = name.hashCode() * 0x9E3779B1 >>> Integer.numberOfLeadingZeros(mask);
    while (slots[slot] != 0 && !isSame(names[slots[slot] - 1], name)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private static boolean isSame(String a, String b) {
    return a.hashCode() == b.hashCode() && a.equals(b);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || other instanceof PropertyNames that && Arrays.equals(names, that.names);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(names);
  }

  @Override
  public String toString() {
    return Arrays.toString(names);
  }
}
