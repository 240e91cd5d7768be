package dev.kindred.spring.shop;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.data.domain.AuditorAware;
import org.springframework.data.jpa.repository.config.EnableJpaAuditing;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** The application under test. */
@SpringBootApplication
@EnableJpaAuditing
public class Shop {
  /** What the beans that Kindred calls have seen. */
  public record Journal(List<String> lines) {}

  @Bean
  Journal journal() {
    return new Journal(new CopyOnWriteArrayList<>());
  }

  @Bean
  AuditorAware<String> auditor() {
    return () -> Optional.of("clerk");
  }

  @Bean
  Customer.Welcome welcome(Journal journal, Products products) {
    return new Customer.Welcome(journal, products);
  }

  @RestController
  record Pages(Customers customers) {
    @GetMapping("/customers/{id}/purchases")
    String purchases(@PathVariable long id) {
      return String.valueOf(customers.findById(id).orElseThrow().purchases.size());
    }
  }
}
