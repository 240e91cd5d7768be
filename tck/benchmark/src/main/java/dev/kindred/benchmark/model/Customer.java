package dev.kindred.benchmark.model;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.Table;

/** The selective side of a join. */
@Entity
@Table(indexes = @Index(columnList = "name"))
@SuppressWarnings("NullAway.Init") // The provider sets the fields.
public class Customer {
  @Id public long id;
  public String name;

  /** For the provider. */
  protected Customer() {}

  /** Makes the customer with a number. */
  public Customer(int number) {
    id = number;
    name = nameOf(number);
  }

  /** Returns the name of the customer with a number. */
  public static String nameOf(int number) {
    return "Customer " + number;
  }
}
