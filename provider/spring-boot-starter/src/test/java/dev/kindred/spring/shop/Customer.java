package dev.kindred.spring.shop;

import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.NamedAttributeNode;
import jakarta.persistence.NamedEntityGraph;
import jakarta.persistence.NamedQuery;
import jakarta.persistence.OneToMany;
import jakarta.persistence.PostPersist;
import jakarta.persistence.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.data.annotation.CreatedBy;
import org.springframework.data.annotation.CreatedDate;
import org.springframework.data.annotation.LastModifiedDate;
import org.springframework.data.jpa.domain.support.AuditingEntityListener;

@Entity
@EntityListeners({AuditingEntityListener.class, Customer.Welcome.class})
@NamedQuery(
    name = "Customer.elders",
    query = "select c from Customer c where c.age > 70 order by c.age")
@NamedEntityGraph(name = "Customer.purchases", attributeNodes = @NamedAttributeNode("purchases"))
public class Customer {
  public enum Tier {
    BASIC,
    GOLD
  }

  @Embeddable
  public record Address(String city, String postcode) {}

  /** A bean that needs a repository, and so the factory that calls it. */
  public record Welcome(Shop.Journal journal, Products products) {
    @PostPersist
    void welcome(Customer customer) {
      journal.lines().add("Welcome, " + customer.name);
    }
  }

  @Id @GeneratedValue public Long id;
  @Version public Integer version;

  @Column(nullable = false)
  public String name;

  @Column(unique = true)
  public String email;

  public int age;

  @Enumerated(EnumType.STRING)
  public Tier tier;

  @Embedded public Address address;
  @ElementCollection public Set<String> tags = new HashSet<>();

  @OneToMany(mappedBy = "customer", cascade = CascadeType.ALL, orphanRemoval = true)
  public List<Purchase> purchases = new ArrayList<>();

  @CreatedDate public Instant created;
  @CreatedBy public String creator;
  @LastModifiedDate public Instant modified;

  public Customer(String name) {
    this.name = name;
    this.email = name + "@example.com";
  }

  public String getName() {
    return name;
  }
}
