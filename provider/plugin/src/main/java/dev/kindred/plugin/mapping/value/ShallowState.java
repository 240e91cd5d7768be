package dev.kindred.plugin.mapping.value;

import dev.kindred.plugin.mapping.MemberAccessor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Captures all the state of a simple value, without running any of the application's code. */
public final class ShallowState {
  /** The fields of a class, if all of them hold immutable values. */
  private static final ClassValue<Optional<List<MemberAccessor>>> FIELDS =
      new ClassValue<>() {
        @Override
        protected Optional<List<MemberAccessor>> computeValue(Class<?> type) {
          List<MemberAccessor> fields = new ArrayList<>();
          for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            for (Field field : level.getDeclaredFields()) {
              if (Modifier.isStatic(field.getModifiers())) {
                continue;
              } else if (!isImmutable(field.getType()) || !field.trySetAccessible()) {
                return Optional.empty();
              }
              fields.add(MemberAccessor.of(field));
            }
          }
          return type.isArray() ? Optional.empty() : Optional.of(fields);
        }
      };

  private ShallowState() {}

  /** Returns what is equal for two values only if all their state is, or null if nothing is. */
  public static @Nullable Object of(@Nullable Object value) {
    if (value == null || value instanceof Enum || isImmutable(value.getClass())) {
      return value;
    }
    List<MemberAccessor> fields = FIELDS.get(value.getClass()).orElse(null);
    if (fields == null) {
      return null;
    }
    List<@Nullable Object> state = new ArrayList<>(List.of(value.getClass()));
    fields.forEach(field -> state.add(field.get(value)));
    return state;
  }

  private static boolean isImmutable(Class<?> type) {
    ValueConverter scalar = ScalarTypes.of(type);
    return type.isEnum() || scalar != null && !scalar.mutable();
  }
}
