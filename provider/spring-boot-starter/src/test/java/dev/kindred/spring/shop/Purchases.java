package dev.kindred.spring.shop;

import java.time.LocalDate;
import java.util.List;
import org.springframework.data.jpa.repository.EntityGraph;
import org.springframework.data.jpa.repository.JpaRepository;

public interface Purchases extends JpaRepository<Purchase, Long> {
  List<Purchase> findByCustomerNameAndDayAfter(String name, LocalDate day);

  @EntityGraph(attributePaths = "product")
  List<Purchase> findByQuantity(int quantity);

  long deleteByCustomerId(long id);
}
