package dev.kindred.sample;

import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** A client. The cascade makes it the owner of its contracts, so their keys lie under its own. */
@Entity
@SuppressWarnings("NullAway.Init") // The provider sets the fields.
public class Client {
  @Id private String name;

  @OneToMany(mappedBy = "client", cascade = CascadeType.ALL, orphanRemoval = true)
  @OrderBy("signed")
  private final List<Contract> contracts = new ArrayList<>();

  /** For the provider. */
  protected Client() {}

  Client(String name) {
    this.name = name;
  }

  Client sign(String title, int amount, LocalDate signed) {
    contracts.add(new Contract(this, title, amount, signed));
    return this;
  }

  List<Contract> contracts() {
    return contracts;
  }
}
