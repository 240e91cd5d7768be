package dev.kindred.sample;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.time.LocalDate;

/** A contract, which keeps its plain id although its key has a parent. */
@Entity
@SuppressWarnings("NullAway.Init") // The provider sets the fields.
public class Contract {
  @Id @GeneratedValue private Long id;
  @ManyToOne private Client client;
  private String title;
  private int amount;
  private LocalDate signed;

  /** For the provider. */
  protected Contract() {}

  Contract(Client client, String title, int amount, LocalDate signed) {
    this.client = client;
    this.title = title;
    this.amount = amount;
    this.signed = signed;
  }

  @Override
  public String toString() {
    return "%s, %d, signed %s".formatted(title, amount, signed);
  }
}
