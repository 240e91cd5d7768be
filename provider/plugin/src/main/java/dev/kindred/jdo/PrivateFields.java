package dev.kindred.jdo;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import javax.jdo.JDOFatalUserException;

/** Reaches the fields of DataNucleus that no extension point does. */
final class PrivateFields {
  private PrivateFields() {}

  static VarHandle of(Class<?> type, String name) {
    try {
      return MethodHandles.privateLookupIn(type, MethodHandles.lookup())
          .unreflectVarHandle(type.getDeclaredField(name));
    } catch (ReflectiveOperationException e) {
      throw new JDOFatalUserException(
          "Kindred needs the versions of datanucleus-core and datanucleus-api-jdo that it declares.",
          e);
    }
  }
}
