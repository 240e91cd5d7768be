package dev.kindred.jdo;

import static java.util.Objects.requireNonNull;

import dev.kindred.plugin.context.DetachedState;
import dev.kindred.plugin.context.FieldCounter;
import dev.kindred.plugin.mapping.FieldMapping;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The copies that one call of {@code detachCopy} or {@code detachCopyAll} makes. */
final class DetachedCopies {
  private final JdoContext context;
  private final Map<Object, Object> copies = new IdentityHashMap<>();
  private final Map<Object, BitSet> copiedFields = new IdentityHashMap<>();

  DetachedCopies(JdoContext context) {
    this.context = context;
  }

  /** Returns the copy of an object, which holds copies of all that the fetch plan reaches. */
  Object copy(JdoObject root) {
    Map<JdoObject, BitSet> graph = FetchGraph.load(context, List.of(root));
    List<JdoObject> fresh =
        graph.keySet().stream().filter(object -> !copies.containsKey(object.instance())).toList();
    for (JdoObject object : fresh) {
      context.getCallbackHandler().preDetach(object.instance());
      copies.put(object.instance(), object.mapping().newInstance(null));
    }
    // Collections come last, since a set needs the values that its members are hashed by.
    graph.forEach((object, fields) -> copyFields(object, fields, false));
    graph.forEach((object, fields) -> copyFields(object, fields, true));
    for (JdoObject object : graph.keySet()) {
      Object copy = copyOf(object.instance());
      DetachedState.assign(copy, object.detachedState(requireNonNull(copiedFields.get(copy))));
    }
    for (JdoObject object : fresh) {
      context.getCallbackHandler().postDetach(object.instance(), copyOf(object.instance()));
    }
    return copyOf(root.instance());
  }

  private void copyFields(JdoObject object, BitSet wanted, boolean collections) {
    Object copy = copyOf(object.instance());
    BitSet copied = copiedFields.computeIfAbsent(copy, unused -> new BitSet());
    for (FieldMapping field : object.mapping().fields()) {
      if (collections == field.gathersEntities() && !copied.get(field.number())) {
        copied.set(field.number(), wanted.get(field.number()));
        field.set(
            copy,
            wanted.get(field.number()) ? copyValue(field, field.get(object.instance())) : null);
      }
    }
  }

  private @Nullable Object copyValue(FieldMapping field, @Nullable Object value) {
    return value instanceof FieldCounter counter
        ? counter.detachedCopy()
        : field.copy(value, (relation, member) -> copies.get(member));
  }

  private Object copyOf(Object instance) {
    return requireNonNull(copies.get(instance));
  }
}
