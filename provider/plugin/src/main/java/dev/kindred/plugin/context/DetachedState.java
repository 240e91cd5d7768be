package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.plugin.mapping.MemberAccessor;
import java.util.BitSet;
import org.datanucleus.enhancement.Detachable;
import org.datanucleus.enhancement.Persistable;
import org.datanucleus.util.ClassUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a detached object remembers. Enhanced code keeps it in an array, whose first four entries
 * are fixed by JDO, and marks the fields that are set afterwards.
 *
 * @param counters the stored total of each numeric counter when it was read, by field number
 * @param incarnation which of the owners that have had its id those totals are of
 * @param hollow whether the object has only its id
 */
public record DetachedState(
    Object identity,
    @Nullable Object version,
    BitSet loaded,
    BitSet modified,
    long[] counters,
    long incarnation,
    boolean hollow) {

  private static final ClassValue<MemberAccessor> FIELDS =
      new ClassValue<>() {
        @Override
        protected MemberAccessor computeValue(Class<?> type) {
          return MemberAccessor.of(ClassUtils.getFieldForClass(type, "dnDetachedState"));
        }
      };

  /** Returns the state of a detached object, or null if it has none. */
  public static @Nullable DetachedState of(Object instance) {
    if (!(instance instanceof Detachable) || !((Persistable) instance).dnIsDetached()) {
      return null;
    }
    Object[] state = (Object[]) requireNonNull(FIELDS.get(instance.getClass()).get(instance));
    return new DetachedState(
        state[0],
        state[1],
        (BitSet) state[2],
        (BitSet) state[3],
        (long[]) state[4],
        (Long) state[5],
        (Boolean) state[6]);
  }

  /** Gives an object a detached state, or none, if its class can keep one. */
  public static void assign(Object instance, @Nullable DetachedState state) {
    if (instance instanceof Detachable) {
      FIELDS.get(instance.getClass()).set(instance, state == null ? null : state.toArray());
    }
  }

  /** Takes its last flags from an object's state manager, and leaves it with a state or none. */
  public static void release(Persistable instance, @Nullable DetachedState state) {
    assign(instance, state);
    instance.dnReplaceFlags();
    instance.dnReplaceStateManager(null);
  }

  @Nullable Object[] toArray() {
    return new @Nullable Object[] {
      identity, version, loaded, modified, counters, incarnation, hollow
    };
  }
}
