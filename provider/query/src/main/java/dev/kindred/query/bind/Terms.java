package dev.kindred.query.bind;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.model.DataType;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.model.Model;
import dev.kindred.query.result.Output;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Computed;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Binds the expressions of one query. */
record Terms(Scope scope) {
  Term bind(Syntax syntax) {
    return scope.binding.part(
        syntax, () -> syntax instanceof Syntax.Call call ? call(call) : resolve(syntax));
  }

  Condition condition(Syntax syntax) {
    return scope.binding.part(
        syntax,
        () ->
            isJunction(syntax)
                ? junction(syntax)
                : new Predicates(scope).condition(resolve(syntax)));
  }

  private static boolean isJunction(Syntax syntax) {
    return syntax instanceof Syntax.And || syntax instanceof Syntax.Or;
  }

  /**
   * Junctions and calls nest the deepest, so they keep clear of the large stack frame of resolve.
   */
  private Condition junction(Syntax syntax) {
    return syntax instanceof Syntax.And and
        ? Condition.all(conditions(and.parts()))
        : Condition.any(conditions(((Syntax.Or) syntax).parts()));
  }

  private Term call(Syntax.Call call) {
    return new Calls(scope).call(call.function(), bindAll(call.arguments()));
  }

  /** Returns the entity class that a name or an extent stands for. */
  EntityType entityType(Syntax syntax) {
    return scope.binding.part(
        syntax,
        () -> {
          Model model = scope.binding.model;
          String name =
              syntax instanceof Syntax.Extent extent
                  ? extent.type().getName()
                  : String.valueOf(syntax.qualifiedName());
          EntityType type =
              syntax instanceof Syntax.Extent extent
                  ? model.entity(extent.type())
                  : model.entity(name);
          if (type == null) {
            throw InvalidQueryException.unknown("entity", name, model.entityNames());
          }
          return type;
        });
  }

  private List<Term> bindAll(List<Syntax> parts) {
    List<Term> terms = new ArrayList<>(parts.size());
    for (Syntax part : parts) {
      terms.add(bind(part));
    }
    return terms;
  }

  private List<Condition> conditions(List<Syntax> parts) {
    List<Condition> conditions = new ArrayList<>(parts.size());
    for (Syntax part : parts) {
      conditions.add(condition(part));
    }
    return conditions;
  }

  private Term resolve(Syntax syntax) {
    Binding binding = scope.binding;
    if (syntax instanceof Syntax.Constant constant) {
      return new Term.Constant(constant.value(), null);
    } else if (syntax instanceof Syntax.Decimal decimal) {
      return new Term.Constant(decimal.value(), Types.EXACT_DOUBLE);
    } else if (syntax instanceof Syntax.Parameter parameter) {
      return binding.arguments.parameter(parameter.label(), parameter.type());
    } else if (syntax instanceof Syntax.Name || syntax instanceof Syntax.Field) {
      return path(syntax);
    } else if (syntax instanceof Syntax.Call call) {
      return call(call);
    } else if (syntax instanceof Syntax.Aggregate aggregate) {
      Syntax argument = aggregate.argument();
      return new Calls(scope)
          .aggregate(
              aggregate.function(),
              aggregate.distinct(),
              argument == null ? null : () -> bind(argument));
    } else if (syntax instanceof Syntax.Now now) {
      DataType type = binding.types.of(now.type());
      return new Term.Value(binding.arguments.now(type), type, Condition.ALWAYS);
    } else if (syntax instanceof Syntax.Cast cast) {
      Term value = bind(cast.value());
      return value instanceof Term.Embedded object
          ? new Paths(scope).treat(object, cast.type())
          : new Calls(scope).cast(value, cast.type());
    } else if (syntax instanceof Syntax.Case choice) {
      List<Condition> conditions =
          conditions(choice.branches().stream().map(Syntax.When::condition).toList());
      List<Term> results =
          bindAll(
              Stream.concat(
                      choice.branches().stream().map(Syntax.When::result),
                      Stream.of(choice.otherwise()))
                  .toList());
      return new Calls(scope).choice(results, values -> new Computed.Case(conditions, values));
    } else if (syntax instanceof Syntax.Coalesce coalesce) {
      return new Calls(scope).choice(bindAll(coalesce.values()), Computed.Coalesce::new);
    } else if (syntax instanceof Syntax.Treat treat) {
      return treat(bind(treat.entity()), entityType(treat.type()));
    } else if (syntax instanceof Syntax.AspectOf aspect) {
      return new Aspects(scope).of(aspect.aspect(), bind(aspect.subject()));
    } else if (syntax instanceof Syntax.ElementAt element) {
      return elementAt(element);
    } else if (syntax instanceof Syntax.Tuple tuple) {
      return new Term.Composite(Object[].class, bindAll(tuple.values()), Output.Maker.ARRAY);
    } else if (syntax instanceof Syntax.Overloaded method) {
      Term subject = bind(method.subject());
      DataType type = subject instanceof Term.Plural ? null : binding.types.natural(subject);
      return bind(
          type != null && Types.isText(type.javaClass())
              ? method.ofString()
              : method.ofCollection());
    } else if (syntax instanceof Syntax.New call) {
      return new Outputs(scope).construction(call);
    } else if (syntax instanceof Syntax.Subquery subquery) {
      BoundSelect select = subquery(subquery.query());
      Term.Value value = binding.types.value(select.onlyResult());
      Expression scalar =
          binding.subquery(Subquery.Form.SCALAR, select.withColumns(List.of(value.expression())));
      return binding.types.entityOrValue(
          new Term.Value(scalar, value.type(), Condition.ALWAYS), select.results());
    }
    return new Term.Test(test(syntax));
  }

  private Term elementAt(Syntax.ElementAt element) {
    Term member = scope.elements.get(element);
    if (member == null) {
      member = new Aspects(scope).elementAt(bind(element.collection()), bind(element.position()));
      scope.elements.put(element, member);
    }
    return member;
  }

  private Term treat(Term term, EntityType type) {
    return term instanceof Term.Parameter || term instanceof Term.Constant
        ? Arguments.derived(
            term,
            type.name(),
            type.javaClass(),
            value -> type.javaClass().isInstance(value) ? value : null)
        : new Paths(scope).treat(Aspects.entity(term), type);
  }

  private Condition test(Syntax syntax) {
    Predicates predicates = new Predicates(scope);
    if (isJunction(syntax)) {
      return junction(syntax);
    } else if (syntax instanceof Syntax.Not not) {
      return scope.binding.logic == Logic.JAVA
          ? new JavaRules(scope).negated(not.part())
          : Predicates.not(condition(not.part()));
    } else if (syntax instanceof Syntax.Compare compare) {
      return compare(bind(compare.left()), compare.operator(), compare.right());
    } else if (syntax instanceof Syntax.In in) {
      Term value = bind(in.value());
      return in.items().size() == 1 && in.items().get(0) instanceof Syntax.Subquery values
          ? predicates.any(value, Operator.EQUAL, subquery(values.query()))
          : predicates.in(value, bindAll(in.items()));
    } else if (syntax instanceof Syntax.Like like) {
      return predicates.like(
          bind(like.text()),
          bind(like.pattern()),
          like.escape() == null ? null : bind(like.escape()));
    } else if (syntax instanceof Syntax.IsNull test) {
      Term value = bind(test.value());
      return Predicates.guarded(predicates.isNull(value), value);
    } else if (syntax instanceof Syntax.IsEmpty test) {
      return predicates.isEmpty(bind(test.collection()));
    } else if (syntax instanceof Syntax.MemberOf member) {
      return predicates.memberOf(bind(member.element()), bind(member.collection()));
    } else if (syntax instanceof Syntax.InstanceOf test) {
      Term entity = bind(test.entity());
      if (entity instanceof Term.Embedded object && test.type() instanceof Syntax.Extent named) {
        Term treated = new Paths(scope).treat(object, named.type());
        return Predicates.guarded(Predicates.not(predicates.isNull(object)), treated);
      }
      EntityType type = entityType(test.type());
      return entity instanceof Term.Instance instance
          ? Predicates.guarded(new Paths(scope).isInstance(instance, type), entity)
          : Predicates.not(predicates.isNull(treat(entity, type)));
    } else if (syntax instanceof Syntax.Exists exists) {
      BoundSelect select = subquery(exists.query());
      return new Condition.Exists(
          scope.binding.subquery(
              Subquery.Form.EXISTS,
              select.withColumns(new Outputs(scope).storedValues(select.results()))));
    }
    throw new InvalidQueryException(
        syntax instanceof Syntax.Quantified
            ? "ALL, ANY and SOME belong after a comparison"
            : "A class is no value");
  }

  /** What holds for all values has no value for which it fails. */
  private Condition compare(Term left, Operator operator, Syntax right) {
    Predicates predicates = new Predicates(scope);
    if (!(right instanceof Syntax.Quantified values)) {
      return predicates.compare(left, operator, bind(right));
    }
    Condition any =
        predicates.any(
            left, values.all() ? operator.negated() : operator, subquery(values.query()));
    return values.all() ? new Condition.Not(any) : any;
  }

  private BoundSelect subquery(Statement.Query query) {
    return new SelectBinder(scope.inner()).bind(query);
  }

  /** A name is a variable, a result, a field, an entity class, or else a Java constant. */
  private Term path(Syntax syntax) {
    if (syntax instanceof Syntax.Field field) {
      Term holder = bind(field.holder());
      boolean qualifies =
          holder instanceof Term.Name
              || holder instanceof Term.Constant constant && constant.value() instanceof Class;
      return qualifies
          ? constant(
              String.valueOf(syntax.qualifiedName()),
              holder instanceof Term.Name name ? name.unknown() : unknown(syntax, field.name()))
          : new Paths(scope).field(holder, field.name());
    }
    String name = ((Syntax.Name) syntax).name();
    Term declared = scope.variable(name);
    declared = declared != null ? declared : scope.result(name);
    Term.Instance holder = declared != null ? null : scope.holderOf(name);
    return declared != null
        ? declared
        : holder != null
            ? new Paths(scope).field(holder, name)
            : constant(name, unknown(syntax, name));
  }

  private InvalidQueryException unknown(Syntax syntax, String name) {
    return scope.binding.places.locate(
        syntax, InvalidQueryException.unknown("variable or field", name, scope.names()));
  }

  private Term constant(String name, InvalidQueryException unknown) {
    Model model = scope.binding.model;
    EntityType entity = model.entity(name);
    if (entity != null) {
      return new Term.Constant(entity.javaClass(), null);
    }
    int dot = name.lastIndexOf('.');
    Class<?> holder =
        dot < 0 || model.classNamed(name) != null ? null : model.classNamed(name.substring(0, dot));
    return holder == null
        ? new Term.Name(name, unknown)
        : new Term.Constant(StaticFields.read(holder, name.substring(dot + 1)), null);
  }
}
