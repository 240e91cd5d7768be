package dev.kindred.query.jdoql;

import static java.util.Objects.requireNonNull;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.jdoql.grammar.JdoqlParser;
import dev.kindred.query.jdoql.grammar.JdoqlParser.ExpressionContext;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/**
 * A filter, whose variables mean "there is one such that". Each is given the smallest part of the
 * filter that holds its uses, so that a negation around that part means "there is none".
 */
final class JdoqlFilter {
  private static final Set<String> CONTAINS = Set.of("contains", "containsValue", "containsKey");

  private enum Form {
    AND,
    OR,
    NOT,
    TEST
  }

  /**
   * A part of the filter.
   *
   * @param variables those that it names
   * @param test the condition of a part that has no others
   * @param range what it gives a variable to range over, or null
   */
  private record Part(
      Form form,
      List<Part> parts,
      Set<String> variables,
      @Nullable Syntax test,
      @Nullable Range range) {
    Part(Form form, List<Part> parts) {
      this(
          form,
          parts,
          parts.stream()
              .flatMap(part -> part.variables.stream())
              .collect(Collectors.toCollection(LinkedHashSet::new)),
          null,
          null);
    }

    List<Part> conjuncts() {
      return form == Form.AND
          ? parts.stream().flatMap(part -> part.conjuncts().stream()).toList()
          : List.of(this);
    }

    boolean binds(String variable) {
      return range != null && range.variable.equals(variable);
    }
  }

  /** The members, or the keys, of a collection whose path names some variables. */
  private record Range(String variable, Syntax collection, boolean keys, Set<String> needs) {}

  private final Frame frame;
  private final Part whole;

  JdoqlFilter(Frame frame, @Nullable Clause<ExpressionContext> filter) {
    this.frame = frame;
    this.whole =
        filter == null
            ? new Part(Form.AND, List.of())
            : part(filter.tree(), new JdoqlExpressions(frame, filter.text()));
  }

  /**
   * A name that is nothing else, and that a collection is said to contain, is a variable, unless
   * the query declares its variables.
   */
  static void declareImplicitVariables(ParseTree filter, Frame frame) {
    if (!frame.variables.isEmpty()) {
      return;
    }
    for (Deque<ParseTree> pending = new ArrayDeque<>(List.of(filter)); !pending.isEmpty(); ) {
      ParseTree node = pending.remove();
      String name = node instanceof JdoqlParser.MemberContext call ? containedName(call) : null;
      if (name != null && !frame.declares(name) && !frame.names().contains(name)) {
        frame.variables.put(name, Object.class);
      }
      for (int i = 0;
          !(node instanceof JdoqlParser.QueryContext) && i < node.getChildCount();
          i++) {
        pending.add(node.getChild(i));
      }
    }
  }

  private static @Nullable String containedName(JdoqlParser.MemberContext call) {
    List<ExpressionContext> arguments =
        call.arguments() == null ? List.of() : call.arguments().expression();
    return CONTAINS.contains(call.name().getText())
            && arguments.size() == 1
            && arguments.get(0) instanceof JdoqlParser.OperandContext operand
            && operand.primary() instanceof JdoqlParser.NamedContext named
        ? named.getText()
        : null;
  }

  private Part part(ExpressionContext tree, JdoqlExpressions expressions) {
    if (tree instanceof JdoqlParser.OperandContext operand
        && operand.primary() instanceof JdoqlParser.ParenthesizedContext inner) {
      return part(inner.expression(), expressions);
    } else if (tree instanceof JdoqlParser.UnaryContext unary && unary.op.getText().equals("!")) {
      return new Part(Form.NOT, List.of(part(unary.expression(), expressions)));
    } else if (tree instanceof JdoqlParser.BinaryContext binary
        && "&|".indexOf(binary.op.getText().charAt(0)) >= 0) {
      List<Part> parts = new ArrayList<>();
      JdoqlExpressions.operands(binary).forEach(operand -> parts.add(part(operand, expressions)));
      return new Part(binary.op.getText().charAt(0) == '&' ? Form.AND : Form.OR, parts);
    }
    Set<String> named = new LinkedHashSet<>();
    Syntax test = frame.tracking(named, () -> expressions.condition(tree));
    Range range = null;
    if (tree instanceof JdoqlParser.MemberContext call
        && containedName(call) != null
        && frame.variables.containsKey(containedName(call))) {
      Set<String> needs = new LinkedHashSet<>();
      Syntax collection = frame.tracking(needs, () -> expressions.value(call.expression()));
      String variable = requireNonNull(containedName(call));
      range =
          collection instanceof Syntax.Field
                  && !needs.contains(variable)
                  && !isOfParameter(collection)
              ? new Range(variable, collection, call.name().getText().equals("containsKey"), needs)
              : null;
    }
    return new Part(Form.TEST, List.of(), named, test, range);
  }

  private static boolean isOfParameter(Syntax path) {
    return path instanceof Syntax.Field field
        ? isOfParameter(field.holder())
        : path instanceof Syntax.Parameter;
  }

  /** Joins the variables that other clauses name, and returns the condition on the rows. */
  Syntax join(Set<String> variables, List<Statement.Source> from) {
    return bind(variables, whole.conjuncts(), Set.of(), from);
  }

  /** Adds sources for some variables, and returns what remains of the conjuncts that bind them. */
  private Syntax bind(
      Set<String> variables, List<Part> conjuncts, Set<String> outer, List<Statement.Source> from) {
    List<Part> remaining = new ArrayList<>(conjuncts);
    Set<String> bound = new HashSet<>(outer);
    variables.forEach(variable -> declare(variable, remaining, bound, new HashSet<>(), from));
    return conjunction(remaining, bound);
  }

  private void declare(
      String variable,
      List<Part> conjuncts,
      Set<String> bound,
      Set<String> underWay,
      List<Statement.Source> from) {
    if (bound.contains(variable)) {
      return;
    }
    underWay.add(variable);
    Part binder =
        conjuncts.stream()
            .filter(
                part ->
                    part.binds(variable)
                        && Collections.disjoint(requireNonNull(part.range).needs, underWay))
            .findFirst()
            .orElse(null);
    Class<?> type = requireNonNull(frame.variables.get(variable));
    Syntax.Extent extent =
        frame.whole.model.entity(type) == null ? null : new Syntax.Extent(type, true);
    if (binder != null) {
      Range range = requireNonNull(binder.range);
      conjuncts.removeIf(part -> part == binder);
      range.needs.forEach(other -> declare(other, conjuncts, bound, underWay, from));
      Syntax members = range.collection;
      if (range.keys) {
        from.add(
            new Statement.Source(
                Statement.Join.INNER, false, members, "entry of " + variable, null));
        members = new Syntax.AspectOf(Syntax.Aspect.KEY, new Syntax.Name("entry of " + variable));
      }
      from.add(
          frame.whole.places.markLike(
              new Statement.Source(
                  Statement.Join.INNER,
                  false,
                  extent == null ? members : new Syntax.Treat(members, extent),
                  variable,
                  null),
              range.collection));
    } else if (extent != null) {
      from.add(new Statement.Source(extent, variable));
    } else {
      throw new InvalidQueryException(
          "The variable "
              + variable
              + " has nothing to range over; say that a field contains it, or declare it with a persistence-capable class");
    }
    underWay.remove(variable);
    bound.add(variable);
  }

  private Syntax condition(Part part, Set<String> bound) {
    return switch (part.form) {
      case OR -> new Syntax.Or(part.parts.stream().map(each -> condition(each, bound)).toList());
      case NOT -> new Syntax.Not(condition(part.parts.get(0), bound));
      case AND, TEST ->
          part.test != null && bound.containsAll(part.variables)
              ? part.test
              : conjunction(part.conjuncts(), bound);
    };
  }

  /** Conjuncts that share a variable, directly or through others, go into one EXISTS. */
  private Syntax conjunction(List<Part> conjuncts, Set<String> bound) {
    List<Syntax> conditions = new ArrayList<>();
    Map<String, Long> uses =
        conjuncts.stream()
            .flatMap(part -> part.variables.stream())
            .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
    for (List<Part> rest = new LinkedList<>(conjuncts); !rest.isEmpty(); ) {
      List<Part> group = new ArrayList<>(List.of(rest.remove(0)));
      Set<String> own = new LinkedHashSet<>();
      for (int i = 0; i < group.size(); i++) {
        Part member = group.get(i);
        member.variables.stream()
            .filter(
                name ->
                    !bound.contains(name)
                        && (member.form == Form.TEST || uses.getOrDefault(name, 0L) > 1))
            .forEach(own::add);
        if (!own.isEmpty()) {
          rest.removeIf(part -> !Collections.disjoint(part.variables, own) && group.add(part));
        }
      }
      conditions.add(own.isEmpty() ? condition(group.get(0), bound) : exists(own, group, bound));
    }
    return conditions.size() == 1 ? conditions.get(0) : new Syntax.And(conditions);
  }

  private Syntax exists(Set<String> variables, List<Part> conjuncts, Set<String> bound) {
    for (String variable : variables) {
      // A variable may be in one collection or another, which gives one EXISTS for each.
      Part choice =
          conjuncts.stream()
              .filter(
                  part ->
                      part.form == Form.OR
                          && part.parts.stream()
                              .allMatch(
                                  branch ->
                                      branch.conjuncts().stream()
                                          .anyMatch(each -> each.binds(variable))))
              .findFirst()
              .orElse(null);
      if (choice != null
          && conjuncts.stream().noneMatch(part -> part.binds(variable))
          && frame.whole.model.entity(requireNonNull(frame.variables.get(variable))) == null) {
        frame.whole.countExpansion();
        return new Syntax.Or(
            choice.parts.stream()
                .map(
                    branch ->
                        conjunction(
                            Stream.concat(
                                    branch.conjuncts().stream(),
                                    conjuncts.stream().filter(part -> part != choice))
                                .toList(),
                            bound))
                .toList());
      }
    }
    List<Statement.Source> from = new ArrayList<>();
    Syntax where = bind(variables, conjuncts, bound, from);
    return new Syntax.Exists(
        new Statement.Select(
            List.of(new Statement.Item(new Syntax.Constant(1), null)), from, where));
  }
}
