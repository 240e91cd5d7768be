package dev.kindred.query.jdoql;

import static java.util.Objects.requireNonNull;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.jdoql.grammar.JdoqlLexer;
import dev.kindred.query.jdoql.grammar.JdoqlParser;
import dev.kindred.query.syntax.Places;
import dev.kindred.query.syntax.QueryText;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Statement.Page;
import dev.kindred.query.syntax.Syntax;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads the clauses of one query or subquery. */
final class JdoqlSelect {
  private final Frame frame;
  private final Jdoql whole;
  private final List<Syntax> restrictions = new ArrayList<>();
  private @Nullable Syntax source;
  private boolean subclasses = true;

  JdoqlSelect(Frame frame) {
    this.frame = frame;
    this.whole = frame.whole;
  }

  Statement.Select outermost(JdoqlClauses clauses) {
    candidateOf(clauses);
    declarations(
        Clause.parse(
            clauses.parameters(),
            whole.places,
            parser -> parser.wholeParameters().parameters().declaration()),
        (name, type) -> {
          whole.declareParameter(name, type);
          frame.substitutes.put(name, () -> new Syntax.Parameter(":" + name, type));
        });
    if (clauses.amongCandidates()) {
      restrictions.add(
          new Syntax.In(
              frame.self(), List.of(new Syntax.Parameter(":" + Jdoql.CANDIDATES, Object.class))));
    }
    return body(clauses, Page.ALL);
  }

  /** Reads a subquery that was added through the API, whose arguments belong to the outer query. */
  private Statement.Select added(JdoqlClauses.Added added, Frame outer) {
    JdoqlClauses clauses = added.clauses();
    candidateOf(clauses);
    Function<String, Syntax> ofOuter =
        text -> {
          Clause<JdoqlParser.ExpressionContext> clause =
              requireNonNull(
                  Clause.parse(text, whole.places, parser -> parser.wholeFilter().expression()));
          return new JdoqlExpressions(outer, clause.text()).value(clause.tree());
        };
    if (added.candidates() != null) {
      source =
          new Syntax.Treat(
              ofOuter.apply(added.candidates()),
              new Syntax.Extent(requireNonNull(frame.candidate).javaClass(), true));
    }
    List<String> names = new ArrayList<>();
    declarations(
        Clause.parse(
            clauses.parameters(),
            whole.places,
            parser -> parser.wholeParameters().parameters().declaration()),
        (name, type) -> names.add(name));
    if (names.isEmpty()) {
      Stream.of(clauses.result(), clauses.filter(), clauses.grouping(), clauses.ordering())
          .filter(Objects::nonNull)
          .flatMap(text -> new JdoqlLexer(CharStreams.fromString(text)).getAllTokens().stream())
          .filter(token -> token.getType() == JdoqlLexer.PARAMETER)
          .map(Token::getText)
          .distinct()
          .forEach(names::add);
    }
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i).replace(":", "");
      String argument = added.arguments().getOrDefault(name, added.arguments().get(i));
      frame.substitutes.put(
          names.get(i), () -> argument != null ? ofOuter.apply(argument) : outer.parameter(name));
    }
    return body(clauses, range(added.first(), added.end()));
  }

  Statement.Select inline(JdoqlParser.QueryContext query, QueryText text) {
    if (query.candidate() == null
        || query.UNIQUE() != null
        || query.typeName() != null
        || query.parameters() != null
        || query.imports() != null) {
      throw new InvalidQueryException(
          "A subquery needs FROM, and has no UNIQUE, INTO, PARAMETERS or imports of its own");
    }
    candidate(new Clause<>(text, query.candidate()));
    declarations(
        Clause.of(text, query.variables() == null ? null : query.variables().declaration()),
        frame.variables::put);
    Page page = Page.ALL;
    if (query.range() != null) {
      List<Long> ends =
          query.range().expression().stream()
              .map(end -> text.read(end, () -> Long.valueOf(end.getText())))
              .toList();
      page = range(ends.get(0), ends.get(1));
    }
    return select(
        Clause.of(text, query.result()),
        Clause.of(text, query.expression()),
        Clause.of(text, query.grouping()),
        Clause.of(text, query.ordering()),
        page);
  }

  private static Page range(long first, long end) {
    return new Page(
        List.of(),
        first == 0 ? null : new Syntax.Constant(first),
        end == Long.MAX_VALUE ? null : new Syntax.Constant(Math.max(0, end - first)));
  }

  private void candidateOf(JdoqlClauses clauses) {
    Clause<JdoqlParser.ImportsContext> imports =
        Clause.parse(clauses.imports(), whole.places, parser -> parser.wholeImports().imports());
    if (imports != null) {
      whole.types.add(imports);
    }
    subclasses = clauses.subclasses();
    Clause<JdoqlParser.CandidateContext> from =
        Clause.parse(clauses.from(), whole.places, parser -> parser.wholeCandidate().candidate());
    if (clauses.candidateClass() != null) {
      candidate(clauses.candidateClass());
    } else if (from == null) {
      throw new InvalidQueryException(
          "The query names no class; give it one with FROM or setClass");
    }
    if (from != null) {
      candidate(from);
    }
  }

  private void candidate(Clause<JdoqlParser.CandidateContext> from) {
    JdoqlParser.CandidateContext tree = from.tree();
    frame.writtenAlias = tree.IDENTIFIER() == null ? null : tree.IDENTIFIER().getText();
    subclasses &= tree.EXCLUDE() == null;
    List<String> names =
        tree.THIS() == null
            ? List.of(tree.typeName().getText().split("\\."))
            : tree.name().stream().map(JdoqlParser.NameContext::getText).toList();
    from.text()
        .read(
            tree,
            () -> {
              Syntax start =
                  frame.candidate != null
                      ? null
                      : tree.THIS() != null ? frame.self() : frame.resolve(names.get(0));
              for (String name :
                  start == null
                      ? List.<String>of()
                      : names.subList(tree.THIS() == null ? 1 : 0, names.size())) {
                start = new Syntax.Field(requireNonNull(start), name);
              }
              source = start;
              if (start == null && frame.candidate == null) {
                candidate(whole.types.require(String.join(".", names)));
              }
              return start == null ? tree : start;
            });
  }

  private void candidate(Class<?> type) {
    frame.candidate = whole.model.entity(type);
    if (frame.candidate == null) {
      throw new InvalidQueryException(
          type.getName() + " is not persistence-capable, so it cannot be queried");
    }
    whole.types.addSurroundingsOf(type);
  }

  private void declarations(
      @Nullable Clause<List<JdoqlParser.DeclarationContext>> clause,
      BiConsumer<String, Class<?>> declare) {
    for (JdoqlParser.DeclarationContext each :
        clause == null ? List.<JdoqlParser.DeclarationContext>of() : clause.tree()) {
      requireNonNull(clause)
          .text()
          .read(
              each,
              () -> {
                String name = each.identifier().getText();
                Class<?> type = whole.types.require(each.type().typeName().getText());
                for (int i = 0; i < each.type().array.size(); i++) {
                  type = type.arrayType();
                }
                if (frame.variables.containsKey(name) || frame.substitutes.containsKey(name)) {
                  throw new InvalidQueryException("The name " + name + " is declared twice");
                }
                declare.accept(name, type);
                return each;
              });
    }
  }

  private Statement.Select body(JdoqlClauses clauses, Page page) {
    Places places = whole.places;
    declarations(
        Clause.parse(
            clauses.variables(),
            places,
            parser -> parser.wholeVariables().variables().declaration()),
        frame.variables::put);
    clauses
        .subqueries()
        .forEach(
            (name, added) -> {
              frame.variables.remove(name);
              frame.substitutes.put(
                  name,
                  () ->
                      new Syntax.Subquery(new JdoqlSelect(whole.frame(frame)).added(added, frame)));
            });
    return select(
        Clause.parse(clauses.result(), places, parser -> parser.wholeResult().result()),
        Clause.parse(clauses.filter(), places, parser -> parser.wholeFilter().expression()),
        Clause.parse(clauses.grouping(), places, parser -> parser.wholeGrouping().grouping()),
        Clause.parse(clauses.ordering(), places, parser -> parser.wholeOrdering().ordering()),
        page);
  }

  private Statement.Select select(
      @Nullable Clause<JdoqlParser.ResultContext> result,
      @Nullable Clause<JdoqlParser.ExpressionContext> filter,
      @Nullable Clause<JdoqlParser.GroupingContext> grouping,
      @Nullable Clause<JdoqlParser.OrderingContext> ordering,
      Page range) {
    if (filter != null) {
      JdoqlFilter.declareImplicitVariables(filter.tree(), frame);
    }
    // The clauses are read in the order that gives implicit parameters their positions.
    Set<String> joined = new LinkedHashSet<>();
    List<Statement.Item> items =
        result == null
            ? List.of()
            : frame.tracking(
                joined,
                () -> new JdoqlExpressions(frame, result.text()).items(result.tree().resultItem()));
    JdoqlFilter where = new JdoqlFilter(frame, filter);
    items.stream()
        .map(Statement.Item::alias)
        .filter(Objects::nonNull)
        .forEach(frame.resultAliases::add);
    List<Syntax> groupBy = new ArrayList<>();
    Syntax having =
        grouping == null
            ? null
            : frame
                .<Optional<Syntax>>tracking(
                    joined,
                    () -> {
                      JdoqlExpressions expressions = new JdoqlExpressions(frame, grouping.text());
                      grouping.tree().keys.forEach(key -> groupBy.add(expressions.value(key)));
                      return Optional.ofNullable(grouping.tree().having)
                          .map(expressions::condition);
                    })
                .orElse(null);
    List<Statement.Order> orderBy =
        ordering == null
            ? List.of()
            : frame.tracking(
                joined,
                () ->
                    ordering.tree().orderItem().stream()
                        .map(
                            item ->
                                new Statement.Order(
                                    new JdoqlExpressions(frame, ordering.text())
                                        .value(item.expression()),
                                    item.DESCENDING() != null,
                                    item.NULLS() == null ? null : item.FIRST() != null))
                        .toList());
    List<Statement.Source> from = new ArrayList<>();
    from.add(
        new Statement.Source(
            source != null
                ? source
                : new Syntax.Extent(requireNonNull(frame.candidate).javaClass(), subclasses),
            frame.alias));
    restrictions.add(where.join(joined, from));
    boolean distinct =
        result != null && result.tree().DISTINCT() != null || items.isEmpty() && !joined.isEmpty();
    return new Statement.Select(
        distinct,
        items,
        from,
        new Syntax.And(restrictions),
        groupBy,
        having,
        new Page(orderBy, range.offset(), range.limit()));
  }
}
