package dev.kindred.query.jdoql;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.jdoql.grammar.JdoqlParser;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.model.Model;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds classes as a Java file with some imports, in the package of the candidate class, would. */
final class TypeNames {
  private static final Map<String, Class<?>> PRIMITIVES =
      Stream.<Class<?>>of(
              boolean.class,
              char.class,
              byte.class,
              short.class,
              int.class,
              long.class,
              float.class,
              double.class)
          .collect(Collectors.toMap(Class::getName, type -> type));

  private final Model model;
  private final Map<String, String> imported = new HashMap<>();

  /** The packages and classes whose members need no qualifier. */
  private final Set<String> open = new LinkedHashSet<>(List.of("java.lang"));

  TypeNames(Model model) {
    this.model = model;
  }

  void add(Clause<JdoqlParser.ImportsContext> imports) {
    for (JdoqlParser.ImportationContext each : imports.tree().importation()) {
      String name =
          each.name().stream()
              .map(JdoqlParser.NameContext::getText)
              .collect(Collectors.joining("."));
      if (each.all != null) {
        open.add(name);
      } else {
        imports.text().read(each, () -> require(name));
        imported.put(name.substring(name.lastIndexOf('.') + 1), name);
      }
    }
  }

  void addSurroundingsOf(Class<?> candidate) {
    for (Class<?> type = candidate; type != null; type = type.getEnclosingClass()) {
      open.add(type.getName());
    }
    open.add(candidate.getPackageName());
    // Queries for App Engine name collections and dates without importing them.
    open.add("java.util");
  }

  Class<?> require(String name) {
    Class<?> type = find(name);
    if (type == null) {
      throw new InvalidQueryException(
          "There is no class named '" + name + "'; import it, or write its package before it");
    }
    return type;
  }

  @Nullable Class<?> find(String name) {
    String first = name.split("\\.", 2)[0];
    if (PRIMITIVES.containsKey(name)) {
      return PRIMITIVES.get(name);
    } else if (imported.containsKey(first)) {
      return model.classNamed(imported.get(first) + name.substring(first.length()));
    }
    Class<?> type = name.contains(".") ? model.classNamed(name) : null;
    for (Iterator<String> places = open.iterator(); type == null && places.hasNext(); ) {
      String place = places.next();
      type = model.classNamed(place.isEmpty() ? name : place + "." + name);
    }
    EntityType entity = type == null ? model.entity(name) : null;
    return entity != null ? entity.javaClass() : type != null ? type : model.load(name);
  }
}
