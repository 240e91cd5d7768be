package dev.kindred.benchmark.model;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.SequenceGenerator;

/** A child of a basket. */
@Entity
@SuppressWarnings("NullAway.Init") // The provider sets the fields.
public class Line {
  @Id
  @GeneratedValue
  @SequenceGenerator(allocationSize = 1000)
  public Long id;

  @ManyToOne(fetch = FetchType.LAZY)
  public Basket basket;

  public int quantity;

  /** For the provider. */
  protected Line() {}

  Line(Basket basket, int quantity) {
    this.basket = basket;
    this.quantity = quantity;
  }
}
