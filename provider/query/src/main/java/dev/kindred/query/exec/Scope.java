package dev.kindred.query.exec;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The scans and the memory of streams that may be left before their end. */
final class Scope implements AutoCloseable {
  /** Something that a stream holds. It can be released more than once. */
  interface Resource {
    void release();
  }

  private final Set<Resource> held = new HashSet<>(4);

  void add(Resource resource) {
    held.add(resource);
  }

  void remove(Resource resource) {
    held.remove(resource);
  }

  @Override
  public void close() {
    if (!held.isEmpty()) {
      List.copyOf(held).forEach(Resource::release);
    }
  }
}
