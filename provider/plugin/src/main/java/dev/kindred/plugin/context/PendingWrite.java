package dev.kindred.plugin.context;

import dev.kindred.plugin.mapping.RelationField;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a flush has decided about one object, beyond the values of its fields. */
final class PendingWrite {
  /** How far the flush has got with the object. */
  enum Progress {
    WAITING,
    WRITING,
    DONE
  }

  final ManagedObject object;
  Progress progress = Progress.WAITING;

  /** Whether the object gets the owner below, which may be none, in place of the one it has. */
  boolean placed;

  @Nullable ManagedObject owner;
  @Nullable RelationField ownedThrough;

  /** Whether a relation that the object holds has changed outside its own properties. */
  boolean membersChanged;

  /** Properties outside the layout to set, or with null to remove. */
  private Map<String, @Nullable Object> bookkeeping = Map.of();

  PendingWrite(ManagedObject object) {
    this.object = object;
  }

  void place(@Nullable ManagedObject newOwner, @Nullable RelationField field) {
    placed = true;
    owner = newOwner;
    ownedThrough = field;
  }

  void set(String property, @Nullable Object value) {
    if (bookkeeping.isEmpty()) {
      bookkeeping = new LinkedHashMap<>();
    }
    bookkeeping.put(property, value);
  }

  Map<String, @Nullable Object> bookkeeping() {
    return bookkeeping;
  }
}
