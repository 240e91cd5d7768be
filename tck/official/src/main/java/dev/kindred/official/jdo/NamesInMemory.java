package dev.kindred.official.jdo;

import java.lang.reflect.Proxy;
import java.util.Hashtable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.naming.Context;
import javax.naming.NameNotFoundException;
import javax.naming.OperationNotSupportedException;
import javax.naming.Referenceable;
import javax.naming.spi.InitialContextFactory;
import javax.naming.spi.NamingManager;

/**
 * The JNDI provider that the kit asks for. Like a real one, it keeps only a reference to a factory,
 * and has that rebuilt at each lookup.
 */
public final class NamesInMemory implements InitialContextFactory {
  private static final Map<Object, Object> BOUND = new ConcurrentHashMap<>();

  /** Called by JNDI. */
  public NamesInMemory() {}

  @Override
  public Context getInitialContext(Hashtable<?, ?> environment) {
    return (Context)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Context.class},
            (self, method, arguments) ->
                switch (method.getName()) {
                  case "bind" ->
                      BOUND.put(
                          arguments[0],
                          arguments[1] instanceof Referenceable object
                              ? object.getReference()
                              : arguments[1]);
                  case "lookup" -> {
                    if (!BOUND.containsKey(arguments[0])) {
                      throw new NameNotFoundException(arguments[0].toString());
                    }
                    yield NamingManager.getObjectInstance(
                        BOUND.get(arguments[0]), null, null, environment);
                  }
                  case "unbind" -> BOUND.remove(arguments[0]);
                  case "close" -> null;
                  default -> throw new OperationNotSupportedException(method.getName());
                });
  }
}
