package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Ways of writing entities that the specification leaves open, and that Hibernate accepts. */
class ApplicationHabitsTest {
  @Entity
  static class Invoice {
    @Id @GeneratedValue Long id = 0L;
    @Version long version = 1;

    @ManyToMany Set<Tag> tags = new HashSet<>();

    @OneToMany(cascade = CascadeType.ALL)
    @JoinColumn(name = "invoice_id")
    List<Line> lines = new ArrayList<>();

    @OneToMany(cascade = CascadeType.ALL)
    @JoinColumn(name = "invoice_id")
    List<Payment> payments = new ArrayList<>();
  }

  @Entity
  static class Tag {
    @Id long id;
  }

  @Entity
  static class Line {
    @Id @GeneratedValue int id = -1;

    @Column(name = "invoice_id", insertable = false, updatable = false)
    Long invoiceId;

    @ManyToOne
    @JoinColumn(name = "invoice_id", insertable = false, updatable = false)
    Invoice invoice;
  }

  @Entity
  static class Payment {
    @Id @GeneratedValue Long id;

    @Column(name = "invoice_id")
    Long invoiceId;

    @ManyToOne
    @JoinColumn(name = "invoice_id", insertable = false, updatable = false)
    Invoice invoice;
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Invoice.class);

  @BeforeEach
  void store() {
    Invoice invoice = new Invoice();
    invoice.lines.add(new Line());
    invoice.payments.add(new Payment());
    factory.runInTransaction(manager -> manager.persist(invoice));
  }

  private List<?> column(String query) {
    return factory.callInTransaction(manager -> manager.createQuery(query).getResultList());
  }

  @Test
  void aConstructorMayGiveAPlaceholderIdAndAFirstVersion() {
    factory.runInTransaction(manager -> manager.merge(new Invoice()));
    assertThat(column("select id from Invoice order by id")).isEqualTo(List.of(1L, 2L));
    assertThat(column("select id from Line")).isEqualTo(List.of(1));
    assertThat(column("select version from Invoice")).isEqualTo(List.of(1L, 1L));
  }

  @Test
  void threeFieldsOnOneJoinColumnAgree() {
    Payment late = new Payment();
    late.invoiceId = 1L;
    factory.runInTransaction(manager -> manager.persist(late));
    assertThat(column("select invoiceId + invoice.id from Line")).isEqualTo(List.of(2L));
    assertThat(column("select invoiceId + invoice.id from Payment")).isEqualTo(List.of(2L, 2L));
    assertThat(column("select size(payments) from Invoice")).isEqualTo(List.of(2));
  }

  @Test
  void aSetStoresAMemberOnceAlthoughCopiesOfItAreAdded() {
    factory.runInTransaction(manager -> manager.persist(new Tag()));
    for (boolean load : List.of(false, false, true)) {
      factory.runInTransaction(
          manager -> {
            Set<Tag> tags = manager.find(Invoice.class, 1L).tags;
            if (load) {
              assertThat(tags).hasSize(1);
            }
            tags.add(new Tag());
          });
      assertThat(column("select size(tags) from Invoice")).isEqualTo(List.of(1));
    }
  }
}
