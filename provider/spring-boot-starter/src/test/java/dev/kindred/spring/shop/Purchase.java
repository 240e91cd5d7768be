package dev.kindred.spring.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.time.LocalDate;

@Entity
public class Purchase {
  @Id @GeneratedValue public Long id;
  @ManyToOne public Customer customer;

  @ManyToOne(fetch = FetchType.LAZY)
  public Product product;

  public int quantity;
  public LocalDate day;
}
