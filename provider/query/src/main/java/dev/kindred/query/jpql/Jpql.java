package dev.kindred.query.jpql;

import dev.kindred.datastore.store.Catalog;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.MappedQuery;
import dev.kindred.query.jpql.grammar.JpqlLexer;
import dev.kindred.query.jpql.grammar.JpqlParser;
import dev.kindred.query.model.Model;
import dev.kindred.query.syntax.Places;
import dev.kindred.query.syntax.QueryText;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Statement.Join;
import dev.kindred.query.syntax.Statement.Page;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.SetOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a JPQL statement. Every part of it is either kept or refused. */
public final class Jpql {
  private final QueryText text;
  private final JpqlExpressions expressions;

  private Jpql(QueryText text) {
    this.text = text;
    this.expressions = new JpqlExpressions(text, this);
  }

  /**
   * Compiles a statement.
   *
   * @throws InvalidQueryException with the position, if it is wrong
   */
  public static MappedQuery compile(
      String jpql, Supplier<? extends Model> models, Catalog catalog) {
    Places places = new Places();
    QueryText text = new QueryText(jpql, places);
    JpqlParser.StatementContext statement =
        text.parse(JpqlLexer::new, JpqlParser::new, JpqlParser::statement);
    return new MappedQuery(
        text.read(statement, () -> new Jpql(text).statement(statement)),
        places,
        Logic.THREE_VALUED,
        models,
        catalog);
  }

  private Statement statement(JpqlParser.StatementContext statement) {
    JpqlParser.UpdateContext update = statement.update();
    if (update != null) {
      List<Statement.Assignment> assignments =
          update.assignment().stream()
              .map(
                  each ->
                      text.read(
                          each,
                          () ->
                              new Statement.Assignment(
                                  expressions.path(each.path()),
                                  expressions.expression(each.expression()))))
              .toList();
      return new Statement.Update(
          root(update.root()), update.VERSIONED() != null, assignments, where(update.where()));
    }
    return statement.delete() == null
        ? query(statement.query())
        : new Statement.Delete(root(statement.delete().root()), where(statement.delete().where()));
  }

  private Statement.Query query(JpqlParser.QueryContext query) {
    return combined(term(query.queryTerm()), query.setOperation(), query.page());
  }

  Statement.Query subquery(JpqlParser.SubqueryContext query) {
    return combined(select(query.select()), query.setOperation(), query.page());
  }

  private Statement.Query term(JpqlParser.QueryTermContext term) {
    return term.select() != null ? select(term.select()) : query(term.query());
  }

  /** INTERSECT binds more tightly than UNION and EXCEPT. */
  private Statement.Query combined(
      Statement.Query first,
      List<JpqlParser.SetOperationContext> operations,
      JpqlParser.PageContext page) {
    List<Statement.Query> operands = new ArrayList<>(List.of(first));
    List<JpqlParser.SetOperationContext> loose = new ArrayList<>();
    for (JpqlParser.SetOperationContext operation : operations) {
      Statement.Query next = term(operation.queryTerm());
      if (operation.INTERSECT() != null) {
        next = compound(operands.remove(operands.size() - 1), operation, next);
      } else {
        loose.add(operation);
      }
      operands.add(next);
    }
    Statement.Query whole = operands.get(0);
    for (int i = 0; i < loose.size(); i++) {
      whole = compound(whole, loose.get(i), operands.get(i + 1));
    }
    return page.getChildCount() == 0 ? whole : paged(whole, page);
  }

  private Statement.Query compound(
      Statement.Query left, JpqlParser.SetOperationContext operation, Statement.Query right) {
    SetOperator operator =
        SetOperator.valueOf(operation.getStart().getText().toUpperCase(Locale.ROOT));
    return text.read(
        operation,
        () -> new Statement.Compound(operator, operation.ALL() != null, left, right, Page.ALL));
  }

  private Statement.Query paged(Statement.Query query, JpqlParser.PageContext page) {
    return text.read(
        page,
        () -> {
          if (!query.page().equals(Page.ALL)) {
            throw new InvalidQueryException(
                "The query in parentheses has an order or a limit already; keep one");
          } else if (page.limit() != null && page.fetchFirst() != null) {
            throw text.at(
                page.fetchFirst().getStart(),
                new InvalidQueryException("Use LIMIT or FETCH, not both"));
          }
          List<Statement.Order> orderBy =
              page.orderBy() == null
                  ? List.of()
                  : page.orderBy().orderItem().stream()
                      .map(
                          item ->
                              new Statement.Order(
                                  expressions.expression(item.expression()),
                                  item.DESC() != null,
                                  item.NULLS() == null ? null : item.FIRST() != null))
                      .toList();
          Syntax limit =
              page.limit() != null
                  ? rows(page.limit().rowCount())
                  : page.fetchFirst() != null ? rows(page.fetchFirst().rowCount()) : null;
          return query.paged(
              new Page(
                  orderBy, page.offset() == null ? null : rows(page.offset().rowCount()), limit));
        });
  }

  private Syntax rows(JpqlParser.RowCountContext count) {
    return text.read(
        count,
        () ->
            count.parameter() != null
                ? expressions.parameter(count.parameter())
                : JpqlLiterals.number(count.getText()));
  }

  private Statement.Query select(JpqlParser.SelectContext select) {
    JpqlParser.SelectClauseContext clause = select.selectClause();
    List<Statement.Item> items = clause == null ? List.of() : items(clause.selectItem());
    List<Statement.Source> from = new ArrayList<>();
    for (JpqlParser.SourceContext source :
        select.sources() == null
            ? List.<JpqlParser.SourceContext>of()
            : select.sources().source()) {
      refuse(source.derived());
      from.add(
          source.root() != null
              ? root(source.root())
              : text.read(
                  source,
                  () ->
                      new Statement.Source(
                          Join.INNER,
                          false,
                          expressions.expression(source.expression()),
                          alias(source.alias()),
                          null)));
      source.join().forEach(join -> from.add(text.read(join.joined(), () -> join(join))));
    }
    Syntax where = where(select.where());
    List<Syntax> groupBy =
        select.groupBy() == null
            ? List.of()
            : select.groupBy().expression().stream().map(expressions::expression).toList();
    Syntax having =
        select.having() == null ? null : expressions.expression(select.having().expression());
    return text.read(
        select,
        () ->
            new Statement.Select(
                clause != null && clause.DISTINCT() != null,
                items,
                from,
                where,
                groupBy,
                having,
                Page.ALL));
  }

  private List<Statement.Item> items(List<JpqlParser.SelectItemContext> items) {
    return items.stream()
        .map(
            item ->
                text.read(
                    item.getStop(),
                    () ->
                        new Statement.Item(
                            item.constructor() == null
                                ? expressions.expression(item.expression())
                                : construction(item.constructor()),
                            alias(item.alias()))))
        .toList();
  }

  private Syntax construction(JpqlParser.ConstructorContext call) {
    return text.read(
        call,
        () -> new Syntax.New(expressions.name(call.qualifiedName()), items(call.selectItem())));
  }

  private Statement.Source root(JpqlParser.RootContext root) {
    return text.read(
        root,
        () -> new Statement.Source(expressions.name(root.qualifiedName()), alias(root.alias())));
  }

  private void refuse(JpqlParser.@Nullable DerivedContext derived) {
    if (derived != null) {
      throw text.at(
          derived.getStart(),
          InvalidQueryException.unsupported("a subquery in FROM", "put it in WHERE or SELECT"));
    }
  }

  private Statement.Source join(JpqlParser.JoinContext join) {
    refuse(join.joined().derived());
    Join type =
        join.LEFT() != null
            ? Join.LEFT
            : join.RIGHT() != null ? Join.RIGHT : join.FULL() != null ? Join.FULL : Join.INNER;
    return new Statement.Source(
        type,
        join.FETCH() != null,
        expressions.joined(join.joined()),
        alias(join.alias()),
        join.expression() == null ? null : expressions.expression(join.expression()));
  }

  private @Nullable Syntax where(JpqlParser.@Nullable WhereContext where) {
    return where == null ? null : expressions.expression(where.expression());
  }

  private static @Nullable String alias(JpqlParser.@Nullable AliasContext alias) {
    return alias == null ? null : alias.getStop().getText();
  }
}
