package dev.kindred.query.bind;

import dev.kindred.Key;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.model.Attribute;
import dev.kindred.query.model.DataType;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Expression.KeyOf;
import dev.kindred.query.tree.Expression.Property;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Follows paths through the model, and turns their ends into expressions. */
public final class Paths {
  private Paths() {}

  /** Returns the path that is just a variable. */
  public static Term.Instance root(String name, Variable variable, EntityType type) {
    return new Term.Instance(name, Condition.ALWAYS, type, new KeyOf(variable, DataType.STORED));
  }

  /** Returns a path with one more step. */
  public static Term.Path step(Term.Path from, String name) {
    String text = from.text() + "." + name;
    if (from instanceof Term.Embedded embedded) {
      Attribute attribute = attribute(embedded.attribute().attributes(), name, from.text());
      return path(text, through(from), embedded.holder(), attribute);
    } else if (from instanceof Term.Instance instance) {
      Attribute attribute = attribute(instance.type().attributes(), name, instance.type().kind());
      if (attribute instanceof Attribute.Id) {
        return id(instance, text);
      }
      return path(text, from.reachable(), ownVariable(instance, text), attribute);
    }
    throw new InvalidQueryException(
        "%s is %s, so it has no field '%s'"
            .formatted(from.text(), from instanceof Term.Value ? "a value" : "a collection", name));
  }

  /** Returns the id of an entity. */
  public static Term.Value id(Term.Instance instance, String text) {
    Condition reachable = instance.key() instanceof KeyOf ? Condition.ALWAYS : through(instance);
    return new Term.Value(text, reachable, identity(instance, instance.type().id()));
  }

  /** Returns the version of an entity. */
  public static Term.Path version(Term.Instance instance, String text) {
    Attribute version = instance.type().version();
    if (version == null) {
      throw new InvalidQueryException(instance.type().kind() + " has no version");
    }
    return path(text, instance.reachable(), ownVariable(instance, text), version);
  }

  private static Attribute attribute(
      Map<String, Attribute> attributes, String name, String holder) {
    Attribute attribute = attributes.get(name);
    if (attribute == null) {
      throw InvalidQueryException.unknown("field of " + holder, name, attributes.keySet());
    }
    return attribute;
  }

  private static Variable ownVariable(Term.Instance instance, String text) {
    if (instance.key() instanceof KeyOf own) {
      return own.variable();
    }
    throw InvalidQueryException.unsupported(
        "joins, which " + text + " needs,",
        "query %s first, and compare %s or its id"
            .formatted(instance.type().kind(), instance.text()));
  }

  private static Condition through(Term.Path path) {
    return Condition.all(List.of(path.reachable(), new Condition.Not(isNull(path))));
  }

  private static Term.Path path(
      String text, Condition reachable, Variable holder, Attribute attribute) {
    if (attribute instanceof Attribute.Basic basic) {
      return new Term.Value(text, reachable, new Property(holder, basic.property(), basic.type()));
    } else if (attribute instanceof Attribute.Elements elements) {
      Property property = new Property(holder, elements.property(), elements.elementType());
      return new Term.Elements(text, reachable, property);
    } else if (attribute instanceof Attribute.Embedded embedded) {
      return new Term.Embedded(text, reachable, holder, embedded);
    } else if (attribute instanceof Attribute.Reference reference) {
      Expression key = new Property(holder, reference.property(), DataType.STORED);
      return new Term.Instance(text, reachable, reference.target().get(), key);
    } else if (attribute instanceof Attribute.Owner owner) {
      EntityType target = owner.target().get();
      Expression key =
          new Expression.ParentOf(holder, target.kind(), owner.belongs(), DataType.STORED);
      return new Term.Instance(text, reachable, target, key);
    }
    Attribute.Unsupported unsupported = (Attribute.Unsupported) attribute;
    throw InvalidQueryException.unsupported(
        "queries on " + text + ", " + unsupported.description() + ",", unsupported.remedy());
  }

  /** Returns the single value by which a path is compared and sorted. */
  static Expression value(Term.Path path) {
    if (path instanceof Term.Value value) {
      return value.expression();
    } else if (path instanceof Term.Instance instance) {
      return identity(instance, instance.type().objects());
    } else if (path instanceof Term.Embedded) {
      throw InvalidQueryException.unsupported(
          "using the embedded object " + path.text() + " as a whole", "name its fields");
    }
    throw new InvalidQueryException(
        path.text() + " is a collection, where one value is needed; test it for a member");
  }

  private static Expression identity(Term.Instance instance, DataType type) {
    EntityType entity = instance.type();
    if (entity.id().javaClass() != Key.class) {
      return new Expression.IdOf(instance.key(), entity.kind(), entity.locators(), type);
    } else if (instance.key() instanceof Property reference) {
      return new Property(reference.variable(), reference.name(), type);
    } else if (instance.key() instanceof Expression.ParentOf owner) {
      return new Expression.ParentOf(owner.variable(), owner.kind(), owner.belongs(), type);
    }
    return new KeyOf(((KeyOf) instance.key()).variable(), type);
  }

  /** Returns the condition that a path leads to null. */
  static Condition isNull(Term.Path path) {
    if (path instanceof Term.Instance instance) {
      return Condition.isNull(instance.key());
    } else if (path instanceof Term.Elements elements) {
      return Condition.isNull(elements.property());
    } else if (path instanceof Term.Embedded embedded) {
      List<Condition> allNull = new ArrayList<>();
      addNullTests(embedded.attribute(), embedded.holder(), allNull);
      // As one condition it is a filter, and wants no index for each field.
      return new Condition.Not(new Condition.Not(Condition.all(allNull)));
    }
    return Condition.isNull(value(path));
  }

  /** An entity that was written through the native API may have the fields and no marker. */
  private static void addNullTests(Attribute attribute, Variable holder, List<Condition> tests) {
    if (attribute instanceof Attribute.Embedded embedded) {
      tests.add(Condition.isNull(new Property(holder, embedded.marker(), DataType.STORED)));
      embedded.attributes().values().forEach(inner -> addNullTests(inner, holder, tests));
    } else if (attribute instanceof Attribute.Basic basic) {
      tests.add(Condition.isNull(new Property(holder, basic.property(), basic.type())));
    }
  }
}
