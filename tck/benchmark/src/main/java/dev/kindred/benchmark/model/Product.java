package dev.kindred.benchmark.model;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** The far side of a join. */
@Entity
public class Product {
  @Id public long id;
  public long price;

  /** For the provider. */
  protected Product() {}

  /** Makes the product with a number. */
  public Product(int number) {
    id = number;
    price = Item.priceOf(number) % 1000;
  }
}
