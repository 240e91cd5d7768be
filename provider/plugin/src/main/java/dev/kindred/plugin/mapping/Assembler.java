package dev.kindred.plugin.mapping;

import dev.kindred.plugin.description.Beans;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Member;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes apart and puts together the objects of an embeddable or an id class, records included. */
final class Assembler {
  private final Class<?> type;
  private final List<MemberAccessor> accessors;
  private final Function<@Nullable Object[], Object> maker;

  Assembler(Class<?> type, List<Member> members) {
    this.type = type;
    this.accessors = members.stream().map(MemberAccessor::of).toList();
    this.maker = type.isRecord() ? recordMaker(members) : beanMaker(members);
  }

  Class<?> type() {
    return type;
  }

  @Nullable Object get(Object holder, int position) {
    return accessors.get(position).get(holder);
  }

  /** Returns a new object with one value per member. Null stands for a primitive's zero. */
  Object make(@Nullable Object[] values) {
    return maker.apply(values);
  }

  /** Changes one member of an object, or of a new one if it is absent or a record. */
  Object with(@Nullable Object holder, int position, @Nullable Object value) {
    if (holder != null && !type.isRecord()) {
      accessors.get(position).set(holder, value);
      return holder;
    }
    @Nullable Object[] values = new Object[accessors.size()];
    Arrays.setAll(values, i -> i == position ? value : holder == null ? null : get(holder, i));
    return make(values);
  }

  private Function<@Nullable Object[], Object> beanMaker(List<Member> members) {
    Supplier<Object> constructor = Beans.maker(type);
    @Nullable Object[] zeros = members.stream().map(member -> zero(Beans.typeOf(member))).toArray();
    return values -> {
      Object made = constructor.get();
      for (int i = 0; i < values.length; i++) {
        accessors.get(i).set(made, values[i] == null ? zeros[i] : values[i]);
      }
      return made;
    };
  }

  private Function<@Nullable Object[], Object> recordMaker(List<Member> members) {
    RecordComponent[] components = type.getRecordComponents();
    Class<?>[] types = Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
    List<String> names = members.stream().map(Member::getName).toList();
    int[] sources =
        Stream.of(components).mapToInt(component -> names.indexOf(component.getName())).toArray();
    @Nullable Object[] zeros = Stream.of(types).map(Assembler::zero).toArray();
    Constructor<?> canonical =
        Stream.of(type.getDeclaredConstructors())
            .filter(constructor -> Arrays.equals(constructor.getParameterTypes(), types))
            .findAny()
            .orElseThrow();
    canonical.setAccessible(true);
    return values -> {
      @Nullable Object[] arguments = new Object[sources.length];
      Arrays.setAll(
          arguments,
          i -> sources[i] < 0 || values[sources[i]] == null ? zeros[i] : values[sources[i]]);
      return Beans.construct(canonical, arguments);
    };
  }

  private static @Nullable Object zero(Class<?> type) {
    return Array.get(Array.newInstance(type, 1), 0);
  }
}
