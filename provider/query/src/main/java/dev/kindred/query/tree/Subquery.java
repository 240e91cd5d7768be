package dev.kindred.query.tree;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query within another. Each is planned for itself, so two are never equal. */
public final class Subquery implements Expression {
  /** What a subquery evaluates to. */
  public enum Form {
    /** Whether it has a result. */
    EXISTS,
    /** Its one value, or null if it has none. */
    SCALAR,
    /** A {@link ValueSet}. */
    SET
  }

  private final Form form;
  private final Select select;
  private final BitSet outerVariables;
  private final int number;

  /** Makes a subquery, which plans call by a number. */
  public Subquery(Form form, Select select, int number) {
    this.form = form;
    this.select = select;
    this.outerVariables = select.variables();
    this.number = number;
  }

  /** Returns what the subquery evaluates to. */
  public Form form() {
    return form;
  }

  /** Returns what plans call the subquery. */
  public int number() {
    return number;
  }

  /** Returns the query. */
  public Select select() {
    return select;
  }

  /** Returns another query in this one's place. */
  public Subquery with(Select other) {
    return new Subquery(form, other, number);
  }

  /** Tells whether the value depends on the row of the query around it. */
  public boolean isCorrelated() {
    return !outerVariables.isEmpty();
  }

  @Override
  public @Nullable Object evaluate(Row row) {
    return row.environment().subquery(this, row);
  }

  @Override
  public List<Select> children() {
    return List.of(select);
  }

  @Override
  public boolean isConstant() {
    return false;
  }

  @Override
  public void addVariables(BitSet slots) {
    slots.or(outerVariables);
  }

  @Override
  public String toString() {
    return "subquery " + number;
  }
}
