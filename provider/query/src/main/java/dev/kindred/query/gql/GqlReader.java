package dev.kindred.query.gql;

import dev.kindred.datastore.query.Filter;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.function.Aggregator;
import dev.kindred.query.gql.grammar.GqlLexer;
import dev.kindred.query.gql.grammar.GqlParser;
import dev.kindred.query.syntax.Places;
import dev.kindred.query.syntax.QueryText;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Operator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the clauses of one statement. */
final class GqlReader {
  private final Places places = new Places();
  private final QueryText text;
  private final GqlValues values;
  private final Set<String> qualifiers = new HashSet<>();

  GqlReader(String source) {
    this.text = new QueryText(source, places);
    this.values = new GqlValues(text);
  }

  GqlStatement statement() {
    GqlParser.StatementContext tree;
    try {
      tree = text.parse(GqlLexer::new, GqlParser::new, GqlParser::statement);
    } catch (InvalidQueryException e) {
      throw notGql(String.valueOf(e.getMessage()));
    }
    GqlParser.DeleteContext delete = tree.delete();
    if (delete != null) {
      Syntax.Name kind = kind(delete.kind(), delete.alias());
      Syntax where = where(delete.disjunction());
      return new GqlStatement(
          true,
          kind,
          List.of(),
          List.of(),
          List.of(),
          where,
          Statement.Page.ALL,
          values.parameters(),
          places);
    }
    return tree.select() != null
        ? select(tree.select(), List.of())
        : select(tree.aggregation().select(), tree.aggregation().item());
  }

  static InvalidQueryException notGql(String problem) {
    return new InvalidQueryException(
        "Kindred runs GQL, not SQL; write joins, grouping, functions and updates in JPQL or JDOQL. "
            + problem);
  }

  private GqlStatement select(GqlParser.SelectContext select, List<GqlParser.ItemContext> over) {
    Syntax.Name kind = select.kind() == null ? null : kind(select.kind(), select.alias());
    if (select.IDENTIFIER() != null && !qualifiers.contains(select.IDENTIFIER().getText())) {
      throw text.at(
          select.IDENTIFIER().getSymbol(),
          InvalidQueryException.unknown(
              "kind or alias", select.IDENTIFIER().getText(), qualifiers));
    }
    boolean aggregatesItself =
        over.isEmpty() && select.item().stream().anyMatch(item -> item.function != null);
    List<GqlStatement.Column> columns =
        aggregatesItself ? List.of() : select.item().stream().map(this::column).toList();
    List<GqlStatement.Aggregate> aggregates = aggregates(aggregatesItself ? select.item() : over);
    if (aggregatesItself
        && (select.DISTINCT() != null || select.limit() != null || select.offset() != null)) {
      throw text.at(
          select.getStart(),
          new InvalidQueryException(
              "An aggregation has no DISTINCT, LIMIT or OFFSET; write AGGREGATE ... OVER (SELECT ...) to apply them first"));
    }
    List<Syntax.Name> distinctOn =
        select.DISTINCT() == null
            ? List.of()
            : select.ON() == null
                ? columns.stream().map(GqlStatement.Column::property).toList()
                : select.distinctOn.stream().map(this::property).toList();
    Syntax where = where(select.disjunction());
    List<Statement.Order> orderBy =
        select.ordering().stream()
            .map(
                order ->
                    new Statement.Order(
                        sorted(property(order.property()), columns), order.DESC() != null, null))
            .toList();
    Statement.Page page = page(orderBy, select.limit(), select.offset());
    return new GqlStatement(
        false, kind, columns, distinctOn, aggregates, where, page, values.parameters(), places);
  }

  private static Syntax.Name sorted(Syntax.Name name, List<GqlStatement.Column> columns) {
    return columns.stream()
        .filter(column -> column.alias().equals(name.name()))
        .map(GqlStatement.Column::property)
        .findFirst()
        .orElse(name);
  }

  private Syntax.Name kind(GqlParser.KindContext tree, GqlParser.@Nullable AliasContext alias) {
    Syntax.Name kind = text.read(tree, () -> new Syntax.Name(GqlValues.kind(tree)));
    qualifiers.add(kind.name());
    if (alias != null) {
      qualifiers.add(alias.IDENTIFIER().getText());
    }
    return kind;
  }

  private Syntax.Name property(GqlParser.PropertyContext tree) {
    return text.read(
        tree,
        () -> {
          List<String> names =
              tree.name().stream().map(name -> GqlValues.unquoted(name.getText())).toList();
          int first = names.size() > 1 && qualifiers.contains(names.get(0)) ? 1 : 0;
          return new Syntax.Name(String.join(".", names.subList(first, names.size())));
        });
  }

  private GqlStatement.Column column(GqlParser.ItemContext item) {
    if (item.function != null) {
      throw text.at(
          item.function,
          new InvalidQueryException("The query within OVER must select entities or properties"));
    }
    Syntax.Name property = property(item.property());
    return new GqlStatement.Column(property, alias(item, property.name()));
  }

  private String alias(GqlParser.ItemContext item, String otherwise) {
    return item.label() == null
        ? otherwise
        : text.read(item.label(), () -> GqlValues.unquoted(item.label().getText()));
  }

  private List<GqlStatement.Aggregate> aggregates(List<GqlParser.ItemContext> items) {
    Map<String, GqlStatement.Aggregate> byAlias = new LinkedHashMap<>();
    int unnamed = 0;
    for (GqlParser.ItemContext item : items) {
      String alias = alias(item, "property_" + (item.label() == null ? ++unnamed : 0));
      if (byAlias.put(alias, text.read(item, () -> aggregate(item, alias))) != null) {
        throw text.at(
            item.getStart(), new InvalidQueryException("The alias " + alias + " is used twice"));
      }
    }
    return List.copyOf(byAlias.values());
  }

  private GqlStatement.Aggregate aggregate(GqlParser.ItemContext item, String alias) {
    String name = item.function == null ? "" : item.function.getText().toUpperCase(Locale.ROOT);
    if (name.equals("COUNT_UP_TO") && item.INTEGER() != null) {
      return new GqlStatement.Aggregate(
          Aggregator.COUNT, null, GqlValues.whole(item.INTEGER().getText()), alias);
    }
    for (Aggregator function : Aggregator.values()) {
      if (function.name().equals(name)
          && (item.property() != null || function == Aggregator.COUNT)) {
        return new GqlStatement.Aggregate(
            function,
            item.property() == null ? null : property(item.property()),
            Long.MAX_VALUE,
            alias);
      }
    }
    throw notGql(
        "A query selects either properties, or some of COUNT(*), COUNT_UP_TO(n), and the COUNT, SUM, AVG, MIN or MAX of a property");
  }

  private Statement.Page page(
      List<Statement.Order> orderBy,
      GqlParser.@Nullable LimitContext limit,
      GqlParser.@Nullable OffsetContext offset) {
    List<GqlParser.PositionContext> ends = limit == null ? List.of() : limit.position();
    if (limit == null || limit.skipped == null) {
      Syntax end = position(ends);
      return new Statement.Page(
          orderBy, position(offset == null ? List.of() : offset.position()), end);
    } else if (offset != null) {
      throw text.at(
          offset.getStart(), new InvalidQueryException("LIMIT has given the offset already"));
    }
    return new Statement.Page(orderBy, position(ends.subList(0, 1)), position(ends.subList(1, 2)));
  }

  private @Nullable Syntax position(List<GqlParser.PositionContext> parts) {
    return parts.isEmpty()
        ? null
        : text.read(
            parts.get(0),
            () ->
                new Syntax.Position(
                    parts.stream()
                        .map(
                            part ->
                                part.INTEGER() == null
                                    ? values.parameter(part.getStart())
                                    : new Syntax.Constant(GqlValues.whole(part.getText())))
                        .toList()));
  }

  private Syntax where(GqlParser.@Nullable DisjunctionContext tree) {
    if (tree == null) {
      return new Syntax.And(List.of());
    }
    List<Syntax> alternatives = new ArrayList<>();
    for (GqlParser.ConjunctionContext conjunction : tree.conjunction()) {
      // Inequalities within one AND are met by one value of a list, whatever their parentheses.
      List<Syntax> parts = new ArrayList<>();
      for (GqlParser.ConditionContext condition : conjunction.condition()) {
        Syntax part = text.read(condition, () -> condition(condition));
        parts.addAll(part instanceof Syntax.And and ? and.parts() : List.of(part));
      }
      alternatives.add(new Syntax.And(parts));
    }
    return alternatives.size() == 1 ? alternatives.get(0) : new Syntax.Or(alternatives);
  }

  private Syntax condition(GqlParser.ConditionContext tree) {
    if (tree instanceof GqlParser.ParenthesizedContext inner) {
      return where(inner.disjunction());
    }
    Syntax.Name property = property(tree.getRuleContext(GqlParser.PropertyContext.class, 0));
    List<Syntax> operands =
        tree.getRuleContexts(GqlParser.ValueContext.class).stream().map(values::value).toList();
    if (tree instanceof GqlParser.IsNullContext test) {
      return new Syntax.Compare(
          property,
          test.NOT() == null ? Operator.EQUAL : Operator.NOT_EQUAL,
          new Syntax.Constant(null));
    } else if (tree instanceof GqlParser.ForwardContext test) {
      return new Syntax.Compare(property, operator(test.comparator()), operands.get(0));
    } else if (tree instanceof GqlParser.BackwardContext test) {
      return new Syntax.Compare(property, operator(test.comparator()).mirrored(), operands.get(0));
    } else if (tree instanceof GqlParser.AmongContext test) {
      Syntax in =
          new Syntax.In(
              property,
              test.PARAMETER() == null
                  ? operands
                  : List.of(values.parameter(test.PARAMETER().getSymbol())));
      return test.NOT() == null ? in : new Syntax.Not(in);
    } else if (tree instanceof GqlParser.BetweenContext) {
      Syntax.And both = (Syntax.And) Syntax.between(property, operands.get(0), operands.get(1));
      both.parts().forEach(part -> places.markLike(part, property));
      return both;
    } else if (tree instanceof GqlParser.LikeContext) {
      return new Syntax.Like(property, operands.get(0), new Syntax.Constant("\\"));
    } else if (!property.name().equals(Filter.KEY)) {
      throw new InvalidQueryException("Only " + Filter.KEY + " has ancestors");
    }
    return new Syntax.Compare(property, Operator.UNDER, operands.get(0));
  }

  /** A list meets an equality if any of its values does, which is all that CONTAINS says. */
  private static Operator operator(GqlParser.@Nullable ComparatorContext comparator) {
    String symbol = comparator == null ? "=" : comparator.getText().replace("!=", "<>");
    return Stream.of(Operator.values())
        .filter(operator -> operator.toString().equals(symbol))
        .findAny()
        .orElseThrow();
  }
}
