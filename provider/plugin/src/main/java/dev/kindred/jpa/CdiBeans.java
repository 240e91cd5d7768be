package dev.kindred.jpa;

import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Unmanaged;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** Makes listeners and converters with CDI's injection, and disposes of them with their factory. */
final class CdiBeans implements Function<Class<?>, Object> {
  private final BeanManager container;
  private final Queue<Unmanaged.UnmanagedInstance<?>> made = new ConcurrentLinkedQueue<>();

  CdiBeans(Object container) {
    this.container = (BeanManager) container;
  }

  @Override
  public Object apply(Class<?> type) {
    Unmanaged.UnmanagedInstance<?> instance =
        new Unmanaged<>(container, type).newInstance().produce().inject().postConstruct();
    made.add(instance);
    return instance.get();
  }

  void dispose() {
    made.forEach(instance -> instance.preDestroy().dispose());
  }
}
