package dev.kindred.enhancer;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.datanucleus.enhancement.Persistable;
import org.datanucleus.enhancement.StateManager;
import org.datanucleus.enhancer.EnhancementHelper;
import org.junit.platform.commons.support.ReflectionSupport;

/** An object of an enhanced class, with the provider's part played by a recorder. */
final class Instance {
  static final String STORED = "stored";

  final Persistable object;
  final List<String> events = new ArrayList<>();

  Instance(Class<?> type) {
    object = EnhancementHelper.getInstance().newInstance(type, null);
  }

  /** Nothing is loaded: each string is read as {@link #STORED}, and writes are recorded. */
  Instance hollow() {
    object.dnReplaceStateManager(
        (StateManager)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {StateManager.class}, this::answer));
    object.dnReplaceFlags();
    return this;
  }

  /** Detached with no field loaded. */
  Instance detached() throws ReflectiveOperationException {
    var state = object.getClass().getDeclaredField("dnDetachedState");
    state.setAccessible(true);
    state.set(object, new Object[] {1L, null, new BitSet(), new BitSet()});
    return this;
  }

  Object call(String name) throws Throwable {
    try {
      return object.getClass().getMethod(name).invoke(object);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  /** The persistent fields that the class itself declares. */
  List<String> fields() throws Exception {
    var names = object.getClass().getDeclaredField("dnFieldNames");
    return Arrays.asList((String[]) ReflectionSupport.tryToReadFieldValue(names, null).get());
  }

  private Object answer(Object proxy, Method method, Object[] arguments) {
    return switch (method.getName()) {
      case "isLoaded" -> false;
      case "replacingFlags" -> Persistable.LOAD_REQUIRED;
      case "getStringField" -> STORED;
      case "getLongField" -> 0L;
      case "setStringField" -> events.add("set " + arguments[3]);
      default -> events.add(method.getName());
    };
  }
}
