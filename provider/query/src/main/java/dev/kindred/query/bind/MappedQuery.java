package dev.kindred.query.bind;

import dev.kindred.datastore.store.Catalog;
import dev.kindred.query.model.Model;
import dev.kindred.query.syntax.Places;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.tree.Logic;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A statement over mapped classes, which is bound anew when they change. Safe for many threads. */
public final class MappedQuery {
  private final Statement statement;
  private final Places places;
  private final Logic logic;
  private final Supplier<? extends Model> models;
  private final Catalog catalog;
  private volatile BoundQuery plain;
  private volatile @Nullable BoundQuery underAncestor;

  /**
   * Binds a statement.
   *
   * @param logic the language's rules for null
   * @param models gives the same model until a class or the layout of a relation changes
   * @throws InvalidQueryException if the statement is wrong
   */
  public MappedQuery(
      Statement statement,
      Places places,
      Logic logic,
      Supplier<? extends Model> models,
      Catalog catalog) {
    this.statement = statement;
    this.places = places;
    this.logic = logic;
    this.models = models;
    this.catalog = catalog;
    this.plain = bind(models.get(), false);
  }

  /** Returns the statement as it is bound now, or as it is with its first source under a key. */
  public BoundQuery bound(boolean withAncestor) {
    Model model = models.get();
    BoundQuery bound = withAncestor ? underAncestor : plain;
    if (bound == null || bound.model != model) {
      bound = bind(model, withAncestor);
      if (withAncestor) {
        underAncestor = bound;
      } else {
        plain = bound;
      }
    }
    return bound;
  }

  private BoundQuery bind(Model model, boolean withAncestor) {
    return places.at(
        statement,
        () -> new BoundQuery(statement, new Binding(model, logic, places), catalog, withAncestor));
  }
}
