package dev.kindred.query.bind;

import dev.kindred.query.model.Attribute;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Expression.KeyOf;
import dev.kindred.query.tree.Expression.Property;
import dev.kindred.query.tree.From;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Source;
import dev.kindred.query.tree.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The join of a collection, or of a relation that its members store.
 *
 * @param from the sources, and the conditions that tie them to the holder
 * @param element a member
 * @param identity what tells the members of one holder apart
 * @param index a member's place in a list, or null
 * @param key the attribute of a member's map key, or null
 * @param keyHolder where that is stored
 */
record Members(
    From from,
    Term element,
    Expression identity,
    @Nullable Expression index,
    @Nullable Attribute key,
    Term.Holder keyHolder) {
  /** Declares variables for the members of a collection. */
  static Members of(Term.Plural plural, String name, boolean optional, Scope scope) {
    return plural.attribute() instanceof Attribute.Listed listed
        ? listed(plural.holder(), listed, name, optional, scope)
        : linked(
            plural.holder(), (Attribute.Linked) plural.attribute(), name, optional, scope.binding);
  }

  private static Members listed(
      Term.Holder holder, Attribute.Listed listed, String name, boolean optional, Scope scope) {
    boolean ofEntities = listed.element() instanceof Attribute.Reference;
    Variable position =
        scope.binding.variable(null, ofEntities ? "index(" + name + ")" : name, optional);
    Term.Holder at = new Term.Holder(holder.type(), holder.entity(), position);
    From from =
        new From(
            List.of(
                new Source.Elements(position, new Property(holder.entity(), listed.property()))),
            Condition.ALWAYS);
    Term element = new Paths(scope).read(at, listed.element(), name, Condition.ALWAYS);
    Term.Holder keyHolder = at;
    Attribute.MapKey key = listed.key();
    if (element instanceof Term.Instance reference) {
      Variable member = scope.binding.variable(reference.type().kind(), name, optional);
      from =
          new From(
              List.of(from.sources().get(0), new Source.Entities(member)),
              Paths.link(member, reference));
      element = Term.Instance.of(reference.type(), member);
      keyHolder =
          key != null && key.onMember() ? new Term.Holder(reference.type(), member, null) : at;
    }
    Expression index = new Expression.Whole(position);
    return new Members(
        from,
        element,
        index,
        listed.indexed() ? index : null,
        key == null ? null : key.attribute(),
        keyHolder);
  }

  private static Members linked(
      Term.Holder holder, Attribute.Linked linked, String name, boolean optional, Binding binding) {
    EntityType type = linked.target().get();
    Variable variable = binding.variable(type.kind(), name, optional);
    Term.Instance member = Term.Instance.of(type, variable);
    From from =
        Paths.extent(type, true, variable).and(link(holder, linked.link(), member, variable));
    String position = linked.position();
    Attribute.MapKey key = linked.key();
    return new Members(
        from,
        member,
        member.reference(),
        position == null ? null : new Property(variable, position),
        key == null ? null : key.attribute(),
        new Term.Holder(type, variable, null));
  }

  private static Condition link(
      Term.Holder holder, Attribute.Link link, Term.Instance member, Variable variable) {
    if (link instanceof Attribute.Referrers referrers) {
      Property back = new Property(variable, referrers.property());
      Expression wanted = holder.instance().reference();
      return referrers.many()
          ? new Condition.MemberOf(wanted, back, Logic.THREE_VALUED)
          : Condition.equal(back, wanted);
    }
    Attribute.Children children = (Attribute.Children) link;
    Condition owned =
        Condition.equal(
            new Expression.ParentOf(variable, holder.type().kind(), children.belongs()),
            new KeyOf(holder.entity()));
    String shared = children.shared();
    return shared == null
        ? owned
        : Condition.any(
            List.of(
                owned,
                new Condition.MemberOf(
                    member.reference(),
                    new Property(holder.entity(), shared),
                    Logic.THREE_VALUED)));
  }
}
