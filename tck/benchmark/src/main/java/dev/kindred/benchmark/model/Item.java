package dev.kindred.benchmark.model;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.SequenceGenerator;
import jakarta.persistence.Table;
import java.time.LocalDate;

/** A flat object, with an index for each query. */
@Entity
@Table(indexes = {@Index(columnList = "category"), @Index(columnList = "price")})
@SuppressWarnings("NullAway.Init") // The provider sets the fields.
public class Item {
  @Id
  @GeneratedValue
  @SequenceGenerator(allocationSize = 1000)
  public Long id;

  public String name;
  public int category;
  public long price;
  public int stock;
  public int shelf;
  public LocalDate added;

  /** For the provider. */
  protected Item() {}

  /** Makes the item with a number. Each category has ten, and no two share a price. */
  public Item(int number) {
    name = "Item number " + number;
    category = number / 10;
    price = priceOf(number);
    shelf = number % 100;
    added = LocalDate.ofEpochDay(number % 10_000);
  }

  /** Returns a price that scatters consecutive items over the index. */
  public static long priceOf(int number) {
    return Integer.toUnsignedLong(number * 0x9E3779B1);
  }

  /** Adds one to the stock. EclipseLink notices only the changes that a class makes itself. */
  public void restock() {
    stock++;
  }
}
