package dev.kindred.query.bind;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.Term.Holder;
import dev.kindred.query.bind.Term.Instance;
import dev.kindred.query.model.Attribute;
import dev.kindred.query.model.EmbeddedType;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.model.Model;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Condition.Comparison;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Expression.KeyOf;
import dev.kindred.query.tree.Expression.Property;
import dev.kindred.query.tree.From;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.Source;
import dev.kindred.query.tree.ValueSet;
import dev.kindred.query.tree.Variable;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Follows paths through the model, and joins the entities on their way. */
record Paths(Scope scope) {
  /** Returns the entities of a class. */
  static From extent(EntityType type, boolean subclasses, Variable variable) {
    return new From(List.of(new Source.Entities(variable)), isOfClass(variable, type, subclasses));
  }

  /** Returns the test of an entity's class, which is never unknown. */
  static Condition isOfClass(Variable variable, EntityType type, boolean subclasses) {
    Property stored = new Property(variable, EntityType.CLASS_PROPERTY);
    if (type.root().equals(type)) {
      return subclasses ? Condition.ALWAYS : Condition.isNull(stored);
    }
    List<String> names =
        subclasses ? type.subtypes().stream().map(EntityType::name).toList() : List.of(type.name());
    return names.size() == 1
        ? new Condition.Comparison(
            stored, Operator.EQUAL, new Expression.Literal(names.get(0)), Logic.JAVA)
        : new Condition.Comparison(
            stored, Operator.IN, new Expression.Literal(new ValueSet(names)), Logic.JAVA);
  }

  /** Returns the condition that a variable has the entity that a reference leads to. */
  static Condition link(Variable variable, Instance reference) {
    boolean whole =
        reference.key() instanceof Expression.ParentOf || reference.key() instanceof KeyOf;
    return Condition.equal(
        whole ? new KeyOf(variable) : Instance.of(reference.type(), variable).reference(),
        reference.key());
  }

  /** Returns a field of something. */
  Term field(Term holder, String name) {
    if (holder instanceof Term.Embedded embedded) {
      Attribute attribute =
          attribute(
              embedded.type().attributes(), name, embedded.type().javaClass().getSimpleName());
      return read(embedded.holder(), attribute, name, through(holder));
    } else if (holder instanceof Instance instance) {
      return field(instance, name);
    } else if (holder instanceof Term.Parameter || holder instanceof Term.Constant) {
      Model model = scope.binding.model;
      return Arguments.derived(holder, name, Object.class, value -> model.read(value, name));
    } else if (holder instanceof Term.Name unknown) {
      throw unknown.unknown();
    }
    Instance identified = scope.binding.idsInFields.get(holder);
    if (identified != null && Ids.fieldsOf(identified.type()).contains(name)) {
      return field(identified, name);
    }
    throw new InvalidQueryException(
        holder instanceof Term.Plural plural
            ? "%s is a collection, so it has no field '%s'; join it, and name the field of its member"
                .formatted(plural.name(), name)
            : "A value has no field '" + name + "'");
  }

  private Term field(Instance instance, String name) {
    EntityType type = instance.type();
    // Like Hibernate, we let a path name a field of a subclass, which is null in other objects.
    EntityType declaring =
        type.attributes().containsKey(name)
            ? type
            : type.subtypes().stream()
                .filter(subtype -> subtype.attributes().containsKey(name))
                .findFirst()
                .orElse(type);
    if (name.equals("id")
        && !declaring.attributes().containsKey(name)
        && scope.binding.logic != Logic.JAVA) {
      // Hibernate also lets this name stand for an id that has another.
      List<String> ids = Ids.fieldsOf(type);
      return ids.size() == 1 ? field(instance, ids.get(0)) : new Ids(scope).of(instance);
    }
    Attribute attribute = attribute(declaring.attributes(), name, type.name());
    if (attribute instanceof Attribute.Id) {
      if (instance.variable() == null
          && instance.key() instanceof KeyOf key
          && scope.binding.inverseSides.contains(key.variable())) {
        variableOf(instance);
      }
      Term.Value id = instance.id();
      return new Term.Value(id.expression(), id.type(), through(instance));
    }
    Variable variable = variableOf(instance);
    return read(
        new Holder(declaring, variable, null),
        attribute,
        name,
        through(new Instance(type, new KeyOf(variable), variable, instance.guard())));
  }

  private static Attribute attribute(
      Map<String, Attribute> attributes, String name, String holder) {
    Attribute attribute = attributes.get(name);
    if (attribute == null) {
      throw InvalidQueryException.unknown("field of " + holder, name, attributes.keySet());
    }
    return attribute;
  }

  /** In Java's logic, a comparison whose path runs through a null is false. */
  private Condition through(Term holder) {
    if (scope.binding.logic != Logic.JAVA
        || holder instanceof Instance instance
            && instance.key() instanceof KeyOf key
            && !key.variable().optional()) {
      return holder.guard();
    }
    return Condition.all(
        List.of(holder.guard(), Predicates.not(new Predicates(scope).isNull(holder))));
  }

  /** Returns an attribute's value. */
  Term read(Holder holder, Attribute attribute, String name, Condition guard) {
    if (attribute instanceof Attribute.Basic basic) {
      return new Term.Value(holder.read(basic.property()), basic.type(), guard);
    } else if (attribute instanceof Attribute.Optional optional) {
      return read(
          new Holder(holder.type(), holder.entity(), null, true), optional.value(), name, guard);
    } else if (attribute instanceof Attribute.Id) {
      return holder.instance().id();
    } else if (attribute instanceof Attribute.Counter counter) {
      return new Term.Value(
          new Expression.Total(
              holder.instance().reference(), new Property(holder.entity(), counter.property())),
          counter.type(),
          guard);
    } else if (attribute instanceof Attribute.Embedded embedded) {
      return new Term.Embedded(
          holder, embedded.type(), embedded.type().isId() ? holder.instance().id() : null, guard);
    } else if (attribute instanceof Attribute.Reference reference) {
      return new Instance(reference.target().get(), holder.read(reference.property()), null, guard);
    } else if (attribute instanceof Attribute.Owner owner) {
      EntityType target = owner.target().get();
      return new Instance(
          target,
          new Expression.ParentOf(holder.entity(), target.kind(), owner.belongs()),
          null,
          guard);
    }
    Term.Plural plural = new Term.Plural(holder, attribute, name, guard);
    return attribute instanceof Attribute.Linked linked && !linked.many()
        ? onlyMember(plural, linked)
        : plural;
  }

  /** The holder does not know a member that stores the relation, so even its key needs a join. */
  private Instance onlyMember(Term.Plural plural, Attribute.Linked linked) {
    List<Object> path = List.of(plural.holder().entity(), linked);
    Variable variable = scope.joined(path);
    if (variable == null) {
      Members members = Members.of(plural, plural.name(), true, scope);
      variable = members.keyHolder().entity();
      scope.add(members.from(), true, true);
      scope.joinedBy.put(variable, new KeyOf(plural.holder().entity()));
      scope.rememberJoin(path, variable);
      if (!(linked.link() instanceof Attribute.Children children && children.belongs() != null)) {
        scope.binding.inverseSides.add(variable);
      }
      scope.rememberJoin(new KeyOf(variable), variable);
    }
    return new Instance(linked.target().get(), new KeyOf(variable), null, plural.guard());
  }

  /** Returns the variable that has an entity, joining one if need be. */
  Variable variableOf(Instance instance) {
    if (instance.variable() != null) {
      return instance.variable();
    }
    Variable variable = scope.joined(instance.key());
    if (variable == null) {
      String name =
          instance.key() instanceof Property property
              ? property.name()
              : instance.type().name().toLowerCase(Locale.ROOT);
      variable = scope.binding.variable(instance.type().kind(), name, scope.joinsLeft);
      scope.add(
          new From(List.of(new Source.Entities(variable)), link(variable, instance)),
          scope.joinsLeft,
          true);
      scope.joinedBy.put(variable, instance.key());
      scope.rememberJoin(instance.key(), variable);
    } else if (variable.optional()
        && !scope.joinsLeft
        && !scope.binding.declared.contains(variable)) {
      scope.conditions.add(Condition.isNotNull(new KeyOf(variable)));
    }
    return variable;
  }

  /** Returns a member of a collection, which is joined if it is named as a whole. */
  Term memberOf(Term term) {
    if (!(term instanceof Term.Plural plural)) {
      return term;
    }
    Members members = scope.wholeCollections.get(plural);
    if (members == null) {
      members = Members.of(plural, plural.name(), false, scope);
      scope.wholeCollections.put(plural, members);
      scope.add(members.from().and(plural.guard()), false, false);
      scope.identity.add(members.identity());
      scope.binding.members.put(members.element(), members);
    }
    return members.element();
  }

  /** Returns the test that an entity is of a class or one below it. */
  Condition isInstance(Instance instance, EntityType type) {
    if (!type.kind().equals(instance.type().kind())) {
      throw new InvalidQueryException(
          type.name() + " is not in the hierarchy of " + instance.type().name());
    }
    return instance.type().subtypes().contains(type) && !type.equals(instance.type())
            || !type.subtypes().contains(instance.type())
        ? isOfClass(scope.keepingRows(() -> variableOf(instance)), type, true)
        : Condition.isNotNull(instance.key());
  }

  /** Returns an embedded object as one of a class, with no value if it is of another. */
  Term.Embedded treat(Term.Embedded object, Class<?> type) {
    EmbeddedType declared = object.type();
    if (type.isAssignableFrom(declared.javaClass())) {
      return object;
    } else if (declared.markersOf(type).isEmpty()) {
      throw new InvalidQueryException(
          type.getName() + " is not an embedded subclass of " + declared.javaClass().getName());
    }
    Expression marker = object.holder().read(declared.marker());
    Condition test =
        Condition.any(
            declared.markersOf(type).stream()
                .<Condition>map(
                    name ->
                        new Comparison(
                            marker, Operator.EQUAL, new Expression.Literal(name), Logic.JAVA))
                .toList());
    return new Term.Embedded(
        object.holder(), declared, object.id(), Condition.all(List.of(object.guard(), test)));
  }

  /** Returns an entity, or the members of a collection, as those of a subclass. */
  Instance treat(Instance instance, EntityType type) {
    Condition test = type.equals(instance.type()) ? Condition.ALWAYS : isInstance(instance, type);
    Instance treated =
        new Instance(
            type,
            instance.key(),
            instance.variable(),
            Condition.all(List.of(instance.guard(), test)));
    Members members = scope.binding.members.get(instance);
    if (members != null) {
      scope.binding.members.put(treated, members);
    }
    return treated;
  }
}
