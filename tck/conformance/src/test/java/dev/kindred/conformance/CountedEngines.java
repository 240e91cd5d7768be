package dev.kindred.conformance;

import dev.kindred.datastore.rows.RowSource;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.spi.EngineProvider;
import dev.kindred.datastore.spi.Snapshot;
import dev.kindred.datastore.store.Settings;
import dev.kindred.engine.rocksdb.RocksEngineProvider;
import jakarta.persistence.PersistenceConfiguration;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Serves {@code kindred:counted:NAME}: a store in memory that counts what a remote engine would pay
 * for.
 */
public final class CountedEngines implements EngineProvider {
  /** The property that puts a unit on the counted store. */
  public static final Map<String, String> UNIT =
      Map.of(PersistenceConfiguration.JDBC_URL, "kindred:counted:store");

  private static final ThreadLocal<Cost> COST = ThreadLocal.withInitial(Cost::new);

  /** What the calling thread has asked of the engine. */
  public static final class Cost {
    public int reads;
    public int rows;
    public int writes;
  }

  /** Returns what some work costs. */
  public static Cost of(Runnable work) {
    COST.remove();
    work.run();
    Cost cost = COST.get();
    COST.remove();
    return cost;
  }

  @Override
  public Set<String> schemes() {
    return Set.of("counted");
  }

  @Override
  public String canonicalAddress(String scheme, String address) {
    return address;
  }

  @Override
  public Engine open(String scheme, String address, Settings settings) {
    return counting(Engine.class, new RocksEngineProvider().open("mem", address, settings));
  }

  private static <T> T counting(Class<T> type, Object target) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> {
              switch (method.getName()) {
                case "get", "getFirst", "scan" -> COST.get().reads++;
                case "next" -> COST.get().rows++;
                case "commit" -> COST.get().writes += ((List<?>) arguments[1]).size();
                default -> {}
              }
              // A remote engine has nothing at hand.
              Object result =
                  method.getName().equals("cached") ? null : invoke(method, target, arguments);
              return result instanceof Snapshot || result instanceof RowSource
                  ? counting(method.getReturnType(), result)
                  : result;
            }));
  }

  private static Object invoke(Method method, Object target, Object[] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
