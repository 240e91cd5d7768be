package dev.kindred.plugin.description.jpa;

import dev.kindred.plugin.description.Beans;
import dev.kindred.plugin.description.Columns;
import dev.kindred.plugin.mapping.MemberAccessor;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The annotations of a class or member, with repeated ones unpacked. Of two, the first wins. */
public record Annotations(List<Annotation> all) {
  static final Annotations NONE = new Annotations(List.of());

  /** Returns what the source code of an element says. */
  static Annotations of(AnnotatedElement element) {
    List<Annotation> all = new ArrayList<>();
    for (Annotation annotation : element.getDeclaredAnnotations()) {
      if (annotation.annotationType().getPackageName().equals("jakarta.persistence")) {
        all.add(annotation);
        Method value = Beans.method(annotation.annotationType(), "value");
        if (value != null
            && MemberAccessor.call(value, annotation) instanceof Annotation[] repeated) {
          all.addAll(List.of(repeated));
        }
      }
    }
    return new Annotations(all);
  }

  /** Returns the annotation of a type, or null. */
  public <A extends Annotation> @Nullable A get(Class<A> type) {
    for (Annotation annotation : all) {
      if (type.isInstance(annotation)) {
        return type.cast(annotation);
      }
    }
    return null;
  }

  /** Returns the annotations of a type. */
  public <A extends Annotation> List<A> list(Class<A> type) {
    return all.stream().filter(type::isInstance).map(type::cast).toList();
  }

  /** Tells whether there is an annotation of a type. */
  public boolean has(Class<? extends Annotation> type) {
    return get(type) != null;
  }

  /** Returns the first text that the annotations of a type give, without SQL's quotes, or null. */
  <A extends Annotation> @Nullable String text(Class<A> type, Function<A, String> element) {
    return list(type).stream()
        .map(element)
        .filter(text -> !text.isEmpty())
        .map(Columns::unquoted)
        .findFirst()
        .orElse(null);
  }

  Annotations over(Annotations overridden) {
    return new Annotations(Stream.concat(all.stream(), overridden.all.stream()).toList());
  }
}
