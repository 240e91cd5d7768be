package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Version;
import jakarta.persistence.metamodel.Attribute;
import jakarta.persistence.metamodel.Attribute.PersistentAttributeType;
import jakarta.persistence.metamodel.EntityType;
import jakarta.persistence.metamodel.ListAttribute;
import jakarta.persistence.metamodel.Metamodel;
import jakarta.persistence.metamodel.StaticMetamodel;
import jakarta.persistence.metamodel.Type.PersistenceType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MetamodelTest {
  @MappedSuperclass
  static class Base<I> {
    @Id I id;
    @Version int version;
  }

  @Embeddable
  record Money(long cents) {}

  @Entity(name = "Store")
  static class Shop extends Base<UUID> {
    @Column(nullable = false)
    String name;

    Money rent;
    byte[] logo;
    @ElementCollection Map<String, Money> prices;

    @OneToMany(mappedBy = "shop")
    List<Seat> seats;
  }

  @Entity
  static class Kiosk extends Shop {
    @ManyToMany Set<Shop> rivals;
  }

  record SeatId(int row, UUID shop) {}

  @Entity
  @IdClass(SeatId.class)
  static class Seat {
    @Id int row;
    @Id @ManyToOne Shop shop;
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Kiosk.class);
  private final Metamodel model = factory.getMetamodel();

  @Test
  void typesFormTheirHierarchy() {
    EntityType<Kiosk> kiosk = model.entity(Kiosk.class);
    assertThat(model.getManagedTypes())
        .extracting(type -> type.getJavaType().getSimpleName())
        .containsExactlyInAnyOrder("Base", "Money", "Shop", "Kiosk", "Seat");
    assertThat(kiosk.getSupertype()).isSameAs(model.entity("Store"));
    assertThat(kiosk.getSupertype().getSupertype().getPersistenceType())
        .isEqualTo(PersistenceType.MAPPED_SUPERCLASS);
    assertThat(kiosk.getDeclaredAttributes())
        .extracting(Attribute::getName)
        .containsExactly("rivals");
    assertThat(kiosk.getIdType().getJavaType()).isEqualTo(UUID.class);
    assertThat(kiosk.getId(UUID.class).getDeclaringType().getJavaType()).isEqualTo(Base.class);
    assertThat(kiosk.getVersion(Object.class).getName()).isEqualTo("version");
  }

  @Test
  void attributesTellWhatTheyHold() {
    EntityType<Shop> shop = model.entity(Shop.class);
    assertThat(
            Stream.of("logo", "rent", "prices", "seats")
                .map(name -> shop.getAttribute(name).getPersistentAttributeType()))
        .containsExactly(
            PersistentAttributeType.BASIC,
            PersistentAttributeType.EMBEDDED,
            PersistentAttributeType.ELEMENT_COLLECTION,
            PersistentAttributeType.ONE_TO_MANY);
    assertThat(shop.getMap("prices", String.class, Money.class).getElementType())
        .isSameAs(model.embeddable(Money.class));
    assertThat(shop.getSingularAttribute("name").isOptional()).isFalse();
    assertThat(model.entity(Seat.class).getIdClassAttributes())
        .extracting(Attribute::getName)
        .containsExactly("row", "shop");
    assertThat(model.entity(Seat.class).getIdType().getJavaType()).isEqualTo(SeatId.class);
  }

  @Test
  void whatIsNotThereIsRefused() {
    EntityType<Shop> shop = model.entity(Shop.class);
    Stream.<Runnable>of(
            () -> shop.getSet("seats"),
            () -> shop.getList("seats", String.class),
            () -> shop.getDeclaredId(UUID.class),
            shop::getIdClassAttributes,
            () -> model.entity(Money.class),
            () -> model.managedType(String.class))
        .forEach(
            call -> assertThatThrownBy(call::run).isInstanceOf(IllegalArgumentException.class));
  }

  @Test
  void staticMetamodelsAreFilledWhenTheFactoryStarts() throws ReflectiveOperationException {
    Class<?> generated = Class.forName(Shop.class.getName() + "_");
    assertThat(generated.getDeclaredField("seats").get(null))
        .isSameAs(model.entity(Shop.class).getList("seats"));
    assertThat(generated.getDeclaredField("class_").get(null)).isSameAs(model.entity(Shop.class));
  }

  @StaticMetamodel(Shop.class)
  static class Shop_ {
    static volatile ListAttribute<Shop, Seat> seats;
    static volatile EntityType<Shop> class_;
  }
}
