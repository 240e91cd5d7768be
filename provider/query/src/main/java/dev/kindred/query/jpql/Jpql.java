package dev.kindred.query.jpql;

import dev.kindred.datastore.store.Catalog;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.Binder;
import dev.kindred.query.bind.MappedQuery;
import dev.kindred.query.bind.Paths;
import dev.kindred.query.bind.SelectBuilder;
import dev.kindred.query.bind.Term;
import dev.kindred.query.jpql.grammar.JpqlParser;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.model.Model;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Variable;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Compiles a JPQL statement. Every part of it is either bound or refused. */
public final class Jpql {
  private final JpqlText text;
  private final Term.Instance root;
  private final JpqlTerms terms;
  private final SelectBuilder builder;

  /** The selected terms by alias, in lower case. */
  private final Map<String, Term> aliases = new HashMap<>();

  private Jpql(JpqlText text, JpqlParser.RootContext from, Model model) {
    String name = from.qualifiedName().getText();
    EntityType type = model.entity(name);
    if (type == null) {
      throw text.at(
          from.getStart(), InvalidQueryException.unknown("entity", name, model.entityNames()));
    }
    Variable variable = new Variable(0, type.kind());
    Binder binder = new Binder(Logic.THREE_VALUED);
    this.text = text;
    this.root = Paths.root(from.alias() == null ? "this" : name(from.alias()), variable, type);
    this.terms = new JpqlTerms(text, binder, root);
    this.builder = binder.select(variable);
  }

  /**
   * Compiles a statement.
   *
   * @throws InvalidQueryException with the position, if it is wrong or not supported
   */
  public static MappedQuery compile(String jpql, Model model, Catalog catalog) {
    JpqlText text = new JpqlText(jpql);
    JpqlParser.StatementContext statement = text.parse();
    JpqlParser.QueryContext query = statement.query();
    if (query == null) {
      throw text.unsupported(
          statement, "bulk UPDATE and DELETE", "select the objects, and change or remove each");
    }
    JpqlParser.SelectContext select = singleSelect(query, text);
    Jpql compiler = new Jpql(text, select.source(0).root(), model);
    compiler.results(select.selectClause());
    if (select.where() != null) {
      compiler.builder.where(compiler.terms.condition(select.where().expression()));
    }
    if (query.orderBy() != null) {
      query.orderBy().orderItem().forEach(compiler::order);
    }
    compiler.range(query);
    return compiler.builder.build(catalog);
  }

  private static JpqlParser.SelectContext singleSelect(
      JpqlParser.QueryContext query, JpqlText text) {
    JpqlParser.SelectContext select = query.queryTerm().select();
    if (select == null || query.setOperation(0) != null) {
      throw text.unsupported(
          select == null ? query : query.setOperation(0),
          "UNION, INTERSECT, EXCEPT and queries in parentheses",
          "combine the conditions with OR, AND and NOT");
    }
    JpqlParser.SourceContext source = select.source(0);
    ParserRuleContext join =
        source.root() == null ? source : source.join(0) != null ? source.join(0) : select.source(1);
    if (join != null) {
      throw text.unsupported(
          join, "joins", "query one entity, and compare its relations with objects or ids");
    }
    ParserRuleContext grouping = select.groupBy() != null ? select.groupBy() : select.having();
    if (grouping != null) {
      throw text.unsupported(
          grouping, "GROUP BY and HAVING", "select the fields, and group them in Java");
    }
    return select;
  }

  private static String name(JpqlParser.AliasContext alias) {
    return alias.getStop().getText();
  }

  private void results(JpqlParser.@Nullable SelectClauseContext clause) {
    if (clause == null) {
      builder.column(root);
      return;
    }
    for (JpqlParser.SelectItemContext item : clause.selectItem()) {
      Term term = text.binding(item, () -> result(item));
      if (item.alias() != null
          && aliases.put(name(item.alias()).toLowerCase(Locale.ROOT), term) != null) {
        throw text.at(
            item.alias().getStop(), new InvalidQueryException("This alias is used twice"));
      }
    }
    if (clause.DISTINCT() != null) {
      builder.distinct();
    }
  }

  /** Adds a result, and returns what its alias sorts by. */
  private Term result(JpqlParser.SelectItemContext item) {
    if (item.constructor() != null) {
      throw text.unsupported(item, "NEW", "select the fields, and make the objects in Java");
    }
    JpqlParser.FunctionContext count = count(item.expression());
    if (count == null) {
      Term term = terms.term(item.expression());
      builder.column(term);
      return term;
    } else if (count.expression().size() > 1
        || count.getStop().getType() != JpqlParser.CLOSE
        || count.getChild(2) == count.CLOSE()) {
      throw new InvalidQueryException("COUNT takes one argument");
    }
    boolean rows = count.expression().isEmpty() || count.getText().endsWith("(1)");
    builder.count(rows ? root : terms.term(count.expression(0)), count.DISTINCT() != null);

    return root;
  }

  /** Returns the call of COUNT that is the whole of an expression, or null. */
  private static JpqlParser.@Nullable FunctionContext count(ParserRuleContext expression) {
    if (expression instanceof JpqlParser.FunctionContext call) {
      return call.functionName().getText().equalsIgnoreCase("count") ? call : null;
    }
    return expression.getChildCount() == 1
            && expression.getChild(0) instanceof ParserRuleContext only
        ? count(only)
        : null;
  }

  private void order(JpqlParser.OrderItemContext item) {
    Term alias = aliases.get(item.expression().getText().toLowerCase(Locale.ROOT));
    Term term = alias != null ? alias : terms.term(item.expression());
    Boolean nullsFirst = item.NULLS() == null ? null : item.FIRST() != null;
    text.binding(item, () -> builder.orderBy(term, item.DESC() != null, nullsFirst));
  }

  private void range(JpqlParser.QueryContext query) {
    if (query.limit() != null && query.fetchFirst() != null) {
      throw text.at(
          query.fetchFirst().getStart(), new InvalidQueryException("Use LIMIT or FETCH, not both"));
    } else if (query.limit() != null) {
      rows(query.limit().rowCount(), builder::limit);
    } else if (query.fetchFirst() != null) {
      rows(query.fetchFirst().rowCount(), builder::limit);
    }
    if (query.offset() != null) {
      rows(query.offset().rowCount(), builder::offset);
    }
  }

  private void rows(JpqlParser.RowCountContext count, Consumer<Term> clause) {
    text.binding(
        count,
        () ->
            clause.accept(
                count.parameter() != null
                    ? terms.parameter(count.parameter())
                    : new Term.Constant(JpqlLiterals.number(count.getText()))));
  }
}
