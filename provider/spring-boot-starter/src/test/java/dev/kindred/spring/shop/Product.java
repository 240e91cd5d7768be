package dev.kindred.spring.shop;

import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.math.BigDecimal;

@Entity
public class Product {
  /** Not a bean, but autowired like one. */
  public record Noted(Shop.Journal journal) implements AttributeConverter<String, String> {
    @Override
    public String convertToDatabaseColumn(String note) {
      journal.lines().add("Converted " + note);
      return note;
    }

    @Override
    public String convertToEntityAttribute(String note) {
      return note;
    }
  }

  @Id public Long id;
  public String name;
  public BigDecimal price;

  @Convert(converter = Noted.class)
  public String note;
}
