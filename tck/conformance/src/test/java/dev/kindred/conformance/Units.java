package dev.kindred.conformance;

import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceConfiguration;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.jdo.JDOHelper;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Opens JPA and JDO factories on one fresh store, and closes them after each test. */
public final class Units implements AfterEachCallback {
  private final List<AutoCloseable> opened = new ArrayList<>();
  private final String url = Stores.freshUrl();

  /** Returns the URL of the test's store. */
  public String url() {
    return url;
  }

  /** Opens a JPA unit of some classes. */
  public EntityManagerFactory jpa(Class<?>... classes) {
    return jpa(Map.of(), classes);
  }

  /** Opens a JPA unit of some classes, with further properties. */
  public EntityManagerFactory jpa(Map<String, ?> properties, Class<?>... classes) {
    PersistenceConfiguration unit =
        new PersistenceConfiguration("test")
            .property(PersistenceConfiguration.JDBC_URL, url)
            .properties(properties);
    Arrays.stream(classes).forEach(unit::managedClass);
    EntityManagerFactory factory = unit.createEntityManagerFactory();
    opened.add(
        () -> {
          if (factory.isOpen()) {
            factory.close();
          }
        });
    return factory;
  }

  /** Opens a JDO factory, which finds its classes as it meets them. */
  public PersistenceManagerFactory jdo() {
    return jdo(Map.of());
  }

  /** Opens a JDO factory with further properties. */
  public PersistenceManagerFactory jdo(Map<String, ?> properties) {
    Map<String, Object> all = new HashMap<>(properties);
    all.putIfAbsent("javax.jdo.option.ConnectionURL", url);
    PersistenceManagerFactory factory = JDOHelper.getPersistenceManagerFactory(all);
    opened.add(factory::close);
    return factory;
  }

  /** Runs work in a transaction of a new JDO manager, and returns its result. */
  public static <T> T call(
      PersistenceManagerFactory factory, Function<PersistenceManager, T> work) {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      manager.currentTransaction().begin();
      try {
        T result = work.apply(manager);
        manager.currentTransaction().commit();
        return result;
      } finally {
        if (manager.currentTransaction().isActive()) {
          manager.currentTransaction().rollback();
        }
      }
    }
  }

  /** Runs work in a transaction of a new JDO manager. */
  public static void run(PersistenceManagerFactory factory, Consumer<PersistenceManager> work) {
    call(
        factory,
        manager -> {
          work.accept(manager);
          return manager;
        });
  }

  /** Returns a copy of an object, made by Java serialization. */
  @SuppressWarnings("unchecked")
  public static <T> T serialized(T object) {
    try {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(object);
      }
      return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    for (AutoCloseable factory : opened) {
      factory.close();
    }
  }
}
