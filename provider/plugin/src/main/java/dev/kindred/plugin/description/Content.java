package dev.kindred.plugin.description;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a field, an element or a map key holds. */
public sealed interface Content {
  /** Returns the Java type. */
  Class<?> type();

  /** How an enum or a date is stored. */
  enum Form {
    DEFAULT,
    ORDINAL,
    DATE,
    TIME
  }

  /**
   * One value.
   *
   * @param arguments the classes that the type's arguments name
   */
  record Basic(
      Class<?> type,
      List<Class<?>> arguments,
      @Nullable Conversion conversion,
      Form form,
      boolean large)
      implements Content {}

  /**
   * An object whose fields are stored with its holder.
   *
   * @param members those of the class, and those that the subclasses add
   */
  record Embedded(Class<?> type, List<MemberDescription> members, List<Class<?>> subclasses)
      implements Content {}

  /** An entity. */
  record Reference(Class<?> type, Association association) implements Content {}
}
