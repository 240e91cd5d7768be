package dev.kindred.plugin.gql;

import dev.kindred.Key;
import dev.kindred.datastore.query.Filter;
import dev.kindred.plugin.context.MappedStore;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.gql.GqlStatement;
import dev.kindred.query.syntax.Places;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.syntax.Syntax.Aspect;
import dev.kindred.query.tree.Operator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns GQL's properties and conditions into those of one mapped class.
 *
 * @param alias what the binder calls its entities
 */
record GqlTerms(MappedStore shared, EntityMapping mapping, Places places, String alias) {
  private static final Syntax.Name MEMBER = new Syntax.Name("member");

  Statement.Source source() {
    return new Statement.Source(new Syntax.Extent(mapping.type(), true), alias);
  }

  /**
   * Returns a property as a result. A collection gives one for each element, and a relation its id.
   */
  Syntax selected(Syntax property) {
    Tables.Column column = column(property);
    if (column != null
        && column.toCollection() > 0
        && (column.toCollection() < column.path().size()
            || column.field() instanceof RelationField)) {
      throw places.locate(
          property,
          InvalidQueryException.unsupported(
              "selecting from a collection of objects in GQL", "join it in JPQL or JDOQL"));
    }
    return places.markLike(value(column, 0, false), property);
  }

  /** Returns a property that must have one value. */
  Syntax single(Syntax property) {
    Tables.Column column = column(property);
    if (column != null && column.toCollection() > 0) {
      throw places.locate(
          property,
          InvalidQueryException.unsupported(
              "sorting objects by a collection",
              "run the query through Kindred.datastore(factory)"));
    }
    return selected(property);
  }

  /** Returns the column of a property, or null for the key. */
  private Tables.@Nullable Column column(Syntax property) {
    String name = ((Syntax.Name) property).name();
    return name.equals(Filter.KEY) ? null : places.at(property, () -> Tables.column(mapping, name));
  }

  /**
   * Returns the value of a column.
   *
   * @param skipped how many fields of its path lead to {@link #MEMBER}
   * @param asIdentity whether an id is to be compared with keys and objects as well as ids
   */
  private Syntax value(Tables.@Nullable Column column, int skipped, boolean asIdentity) {
    Syntax entity = new Syntax.Name(alias);
    Aspect id = asIdentity ? Aspect.OBJECT_ID : Aspect.ID;
    if (column == null || column.field() == null) {
      return new Syntax.AspectOf(column == null ? Aspect.ENTITY_KEY : id, entity);
    }
    Syntax value =
        path(skipped == 0 ? entity : MEMBER, column.path().subList(skipped, column.path().size()));
    return column.field() instanceof RelationField ? new Syntax.AspectOf(id, value) : value;
  }

  private static Syntax path(Syntax start, List<FieldMapping> fields) {
    Syntax path = start;
    for (FieldMapping field : fields) {
      path = new Syntax.Field(path, field.name());
    }
    return path;
  }

  Syntax condition(Syntax written) {
    if (written instanceof Syntax.Or or) {
      return new Syntax.Or(or.parts().stream().map(this::condition).toList());
    }
    List<Syntax> conditions = new ArrayList<>();
    Map<Tables.Column, List<Syntax>> inequalities = new LinkedHashMap<>();
    for (Syntax part : ((Syntax.And) written).parts()) {
      Tables.Column column = part instanceof Syntax.Or ? null : column(property(part));
      if (column == null || column.toCollection() == 0) {
        conditions.add(part instanceof Syntax.Or ? condition(part) : test(part, column));
      } else if (part instanceof Syntax.In
          || part instanceof Syntax.Compare test && test.operator() == Operator.EQUAL) {
        conditions.add(places.markLike(hasValue(column, part), part));
      } else {
        inequalities.computeIfAbsent(column, unused -> new ArrayList<>()).add(test(part, column));
      }
    }
    inequalities.forEach(
        (column, tests) -> conditions.add(anyMember(column, new Syntax.And(tests))));
    return new Syntax.And(conditions);
  }

  private static Syntax property(Syntax test) {
    return test instanceof Syntax.Not not
        ? property(not.part())
        : test instanceof Syntax.In in
            ? in.value()
            : test instanceof Syntax.Like like ? like.text() : ((Syntax.Compare) test).left();
  }

  /** An empty collection counts as null. */
  private Syntax hasValue(Tables.Column column, Syntax equality) {
    Syntax test = test(equality, column);
    if (test instanceof Syntax.IsNull) {
      return new Syntax.Or(
          List.of(new Syntax.IsEmpty(collection(column)), anyMember(column, test)));
    }
    return test instanceof Syntax.Compare compare && compare.left().equals(MEMBER)
        ? new Syntax.MemberOf(compare.right(), collection(column))
        : anyMember(column, test);
  }

  private Syntax collection(Tables.Column column) {
    return path(new Syntax.Name(alias), column.path().subList(0, column.toCollection()));
  }

  private Syntax anyMember(Tables.Column column, Syntax test) {
    return new Syntax.Exists(
        new Statement.Select(
            List.of(new Statement.Item(new Syntax.Constant(1), null)),
            List.of(new Statement.Source(collection(column), MEMBER.name())),
            test));
  }

  private Syntax test(Syntax written, Tables.@Nullable Column column) {
    int skipped = column == null ? 0 : column.toCollection();
    Syntax test;
    if (written instanceof Syntax.Not not) {
      test = new Syntax.Not(test(not.part(), column));
    } else if (written instanceof Syntax.In in) {
      test =
          new Syntax.In(
              value(column, skipped, true), in.items().stream().map(this::operand).toList());
    } else if (written instanceof Syntax.Like like) {
      test = new Syntax.Like(value(column, skipped, false), like.pattern(), like.escape());
    } else {
      Syntax.Compare compare = (Syntax.Compare) written;
      Operator operator = compare.operator();
      Syntax value = value(column, skipped, !operator.isRange());
      test =
          !compare.right().equals(new Syntax.Constant(null))
                  || operator != Operator.EQUAL && operator != Operator.NOT_EQUAL
              ? new Syntax.Compare(value, operator, operand(compare.right()))
              : operator == Operator.EQUAL
                  ? new Syntax.IsNull(value)
                  : new Syntax.Not(new Syntax.IsNull(value));
    }
    return places.markLike(test, written);
  }

  private Syntax operand(Syntax written) {
    return written instanceof Syntax.Constant constant
            && constant.value() instanceof GqlStatement.KeyLiteral key
        ? places.markLike(
            new Syntax.Constant(ofKinds(key.in(shared.store().settings().namespace()))), written)
        : written;
  }

  /** Replaces the names of tables. Other kinds stay, since an ancestor need not be mapped. */
  private Key ofKinds(Key key) {
    EntityMapping named = Tables.find(shared.mappings(), key.kind());
    String kind = named == null ? key.kind() : named.kind();
    Key parent = key.parent();
    return (key.hasName() ? Key.of(kind, key.name()) : Key.of(kind, key.id()))
        .inNamespace(key.namespace())
        .withParent(parent == null ? null : ofKinds(parent));
  }
}
