package dev.kindred.benchmark.model;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;

/** Refers to a customer and a product, neither of which owns it. */
@Entity
@Table(indexes = @Index(columnList = "customer"))
@SuppressWarnings("NullAway.Init") // The provider sets the fields.
public class Purchase {
  @Id public long id;

  @ManyToOne(fetch = FetchType.LAZY)
  @JoinColumn(name = "customer")
  public Customer customer;

  @ManyToOne(fetch = FetchType.LAZY)
  public Product product;

  public int quantity;

  /** For the provider. */
  protected Purchase() {}

  /** Makes the purchase with a number. */
  public Purchase(int number, Customer customer, Product product) {
    this.id = number;
    this.customer = customer;
    this.product = product;
    this.quantity = 1 + number % 7;
  }
}
