package dev.kindred.plugin.gql;

import dev.kindred.plugin.context.MappedStore;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.query.MappedModels;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.QueryCache;
import dev.kindred.query.bind.MappedQuery;
import dev.kindred.query.function.ScalarFunction;
import dev.kindred.query.gql.GqlStatement;
import dev.kindred.query.syntax.Places;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Logic;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compiles GQL over mapped classes. It goes through the binder of JPQL rather than the native
 * query, since a column may be an id, an owner or a counter, which are not properties. Safe for
 * many threads.
 */
public final class MappedGql {
  private final QueryCache<Source, Compiled> compiled = new QueryCache<>();
  private final MappedStore shared;
  private final MappedModels models;

  private record Source(String text, boolean asEntities) {}

  /**
   * A statement that is ready to run.
   *
   * @param parameters their labels, as they first appear
   */
  public record Compiled(MappedQuery query, List<String> parameters) {}

  /** Compiles for the classes of one factory. */
  public MappedGql(MappedStore shared, MappedModels models) {
    this.shared = shared;
    this.models = models;
  }

  /**
   * Compiles a statement. If the results are to be of an entity class, a list of columns selects
   * their entities.
   *
   * @throws InvalidQueryException with the position, if it is wrong
   */
  public Compiled compile(@Nullable String text, Class<?> resultClass) {
    if (text == null) {
      throw new IllegalArgumentException("The query is null.");
    }
    return compiled.get(
        new Source(text, models.get().entity(resultClass) != null),
        source -> {
          GqlStatement written = GqlStatement.parse(source.text);
          Syntax.Name kind = written.kind();
          if (kind == null) {
            throw new InvalidQueryException(
                    "A query for mapped objects needs FROM; run one over every kind through Kindred.datastore(factory)")
                .at(text, 0);
          }
          EntityMapping mapping =
              written.places().at(kind, () -> Tables.require(shared.mappings(), kind.name()));
          Statement statement = statement(written, mapping, source.asEntities);
          return new Compiled(
              new MappedQuery(
                  statement, written.places(), Logic.THREE_VALUED, models, models.catalog()),
              written.parameters());
        });
  }

  private Statement statement(GqlStatement written, EntityMapping mapping, boolean asEntities) {
    GqlTerms terms = new GqlTerms(shared, mapping, written.places(), "this");
    if (written.deletes()) {
      return new Statement.Delete(terms.source(), terms.condition(written.where()));
    } else if (written.aggregates().isEmpty()) {
      List<Statement.Item> items = items(written, terms);
      return select(written, terms, asEntities ? List.of() : items);
    }
    Syntax where = terms.condition(written.where());
    Statement.Page page = written.page();
    page.orderBy().forEach(order -> terms.single(order.value()));
    items(written, terms);
    if (page.limit() != null || page.offset() != null || !written.distinctOn().isEmpty()) {
      Statement.Select inner =
          select(written, new GqlTerms(shared, mapping, written.places(), "counted"), List.of());
      where = new Syntax.In(new Syntax.Name("this"), List.of(new Syntax.Subquery(inner)));
    }
    return new Statement.Select(
        written.aggregates().stream()
            .map(each -> aggregate(each, terms, written.places()))
            .toList(),
        List.of(terms.source()),
        where);
  }

  private static List<Statement.Item> items(GqlStatement written, GqlTerms terms) {
    Set<String> aliases = new HashSet<>();
    return written.columns().stream()
        .map(
            column ->
                new Statement.Item(
                    terms.selected(column.property()),
                    aliases.add(column.alias().toLowerCase(Locale.ROOT)) ? column.alias() : null))
        .toList();
  }

  private static Statement.Item aggregate(
      GqlStatement.Aggregate written, GqlTerms terms, Places places) {
    Syntax.Name property = written.property();
    Syntax total =
        places.markLike(
            new Syntax.Aggregate(
                written.function(), false, property == null ? null : terms.selected(property)),
            written);
    return new Statement.Item(
        written.most() == Long.MAX_VALUE
            ? total
            : new Syntax.Call(ScalarFunction.LEAST, total, new Syntax.Constant(written.most())),
        written.alias());
  }

  private static Statement.Select select(
      GqlStatement written, GqlTerms terms, List<Statement.Item> items) {
    boolean distinct =
        !items.isEmpty()
            && written
                .distinctOn()
                .equals(written.columns().stream().map(GqlStatement.Column::property).toList());
    Set<Syntax> unsorted = new LinkedHashSet<>();
    if (!distinct) {
      written.distinctOn().forEach(property -> unsorted.add(terms.single(property)));
    }
    List<Statement.Order> orderBy = new ArrayList<>();
    for (Statement.Order order : written.page().orderBy()) {
      Syntax value = terms.single(order.value());
      boolean differs = unsorted.remove(value);
      if (!differs && !unsorted.isEmpty()) {
        throw written
            .places()
            .locate(
                order.value(),
                new InvalidQueryException("The distinct properties must come first in the order"));
      }
      orderBy.add(
          new Statement.Order(
              differs ? new Syntax.DistinctOn(value) : value, order.descending(), null));
    }
    unsorted.forEach(
        value -> orderBy.add(new Statement.Order(new Syntax.DistinctOn(value), false, null)));
    return new Statement.Select(
        distinct,
        items,
        List.of(terms.source()),
        terms.condition(written.where()),
        List.of(),
        null,
        new Statement.Page(orderBy, written.page().offset(), written.page().limit()));
  }
}
