package dev.kindred.plugin.mapping;

import dev.kindred.plugin.description.Beans;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import org.datanucleus.util.ClassUtils;
import org.jspecify.annotations.Nullable;

/** Reads and writes a field or property, past the hooks that the enhancer put around it. */
public sealed interface MemberAccessor {
  /** Returns the member's value, boxed. */
  @Nullable Object get(Object holder);

  /** Sets the member's value. */
  void set(Object holder, @Nullable Object value);

  /** Returns the accessor of a field, or of the property that a getter reads. */
  static MemberAccessor of(Member member) {
    if (member instanceof Field field) {
      field.setAccessible(true);
      return new OfField(field);
    }
    // A mapping file that the enhancer does not read may call an enhanced field a property.
    Method ofField =
        Beans.method(
            member.getDeclaringClass(), "dnGet" + Beans.nameOf(member), member.getDeclaringClass());
    if (ofField != null) {
      return of(ClassUtils.getFieldForClass(member.getDeclaringClass(), Beans.nameOf(member)));
    }
    // The enhancer moves the bodies of a property's getter and setter to these names.
    Method declared = (Method) member;
    Method moved =
        Beans.method(
            member.getDeclaringClass(), "dnSet" + Beans.nameOf(member), declared.getReturnType());
    Method getter =
        moved == null
            ? declared
            : Beans.method(member.getDeclaringClass(), "dnGet" + Beans.nameOf(member));
    Method setter = moved == null ? Beans.setter(declared) : moved;
    if (getter == null || setter == null) {
      throw new MappingException(
          member.getDeclaringClass().getName() + "." + Beans.nameOf(member),
          "needs a getter and a setter in one class",
          "Add both");
    }
    getter.setAccessible(true);
    setter.setAccessible(true);
    return new OfProperty(getter, setter);
  }

  /** Calls a method of the application, and lets its unchecked exceptions through as they are. */
  static @Nullable Object call(Method method, Object target, @Nullable Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      } else if (e.getCause() instanceof Error failure) {
        throw failure;
      }
      throw new IllegalStateException(method + " failed", e.getCause());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Field access. */
  record OfField(Field field) implements MemberAccessor {
    @Override
    public @Nullable Object get(Object holder) {
      try {
        return field.get(holder);
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void set(Object holder, @Nullable Object value) {
      try {
        field.set(holder, value);
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  /** Property access. */
  record OfProperty(Method getter, Method setter) implements MemberAccessor {
    @Override
    public @Nullable Object get(Object holder) {
      return call(getter, holder);
    }

    @Override
    public void set(Object holder, @Nullable Object value) {
      call(setter, holder, value);
    }
  }
}
