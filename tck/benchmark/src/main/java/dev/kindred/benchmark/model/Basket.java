package dev.kindred.benchmark.model;

import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import java.util.ArrayList;
import java.util.List;

/** An owner of lines. */
@Entity
@SuppressWarnings("NullAway.Init") // The provider sets the fields.
public class Basket {
  @Id public long id;
  public String customer;

  @OneToMany(mappedBy = "basket", cascade = CascadeType.ALL)
  public List<Line> lines = new ArrayList<>();

  /** For the provider. */
  protected Basket() {}

  /** Makes a basket of ten lines. */
  public Basket(int number) {
    id = number;
    customer = "Customer " + number;
    for (int i = 0; i < 10; i++) {
      lines.add(new Line(this, number + i));
    }
  }

  /** Sums the quantities of the lines. */
  public long totalQuantity() {
    long total = 0;
    for (Line line : lines) {
      total += line.quantity;
    }
    return total;
  }
}
