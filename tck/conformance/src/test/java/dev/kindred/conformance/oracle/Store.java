package dev.kindred.conformance.oracle;

import dev.kindred.Parent;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Convert;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MapKey;
import jakarta.persistence.MapsId;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.Version;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** A web shop's model, with the ids, value types and nestings that {@link Company} lacks. */
public final class Store {
  static final List<Class<?>> CLASSES =
      List.of(
          Country.class,
          Buyer.class,
          Profile.class,
          Purchase.class,
          Line.class,
          Article.class,
          Category.class,
          Review.class,
          Stock.class);
  static final Instant START = Instant.parse("2024-01-31T10:15:30Z");

  private Store() {}

  public enum Status {
    OPEN,
    PAID,
    SENT
  }

  public record Email(String text) implements Serializable {}

  public static class EmailText implements AttributeConverter<Email, String> {
    @Override
    public String convertToDatabaseColumn(Email email) {
      return email == null ? null : email.text();
    }

    @Override
    public Email convertToEntityAttribute(String text) {
      return text == null ? null : new Email(text);
    }
  }

  public static class YesNo implements AttributeConverter<Boolean, String> {
    @Override
    public String convertToDatabaseColumn(Boolean truth) {
      return truth == null ? null : truth ? "Y" : "N";
    }

    @Override
    public Boolean convertToEntityAttribute(String text) {
      return text == null ? null : text.equals("Y");
    }
  }

  @Entity(name = "Country")
  public static class Country {
    @Id String code;
    String name;
  }

  @Embeddable
  public static class Address {
    String city;
    @ManyToOne Country country;

    @Override
    public String toString() {
      return "Address " + city;
    }
  }

  @Embeddable
  public record Phone(String kind, String digits) {}

  @Entity(name = "Buyer")
  public static class Buyer {
    @Id UUID id;
    String name;

    @Convert(converter = EmailText.class)
    Email email;

    @Convert(converter = YesNo.class)
    Boolean vip;

    boolean active;
    LocalDate born;
    Address address;
    @ElementCollection List<Phone> phones = new ArrayList<>();

    @ElementCollection
    @Enumerated(EnumType.STRING)
    Set<Status> alerts = new HashSet<>();

    @ElementCollection Map<String, String> settings = new HashMap<>();

    @OneToOne(mappedBy = "buyer", cascade = CascadeType.ALL)
    Profile profile;

    @OneToMany(mappedBy = "buyer", cascade = CascadeType.ALL)
    List<Purchase> purchases = new ArrayList<>();
  }

  @Entity(name = "Profile")
  public static class Profile {
    @Id UUID id;
    @MapsId @OneToOne Buyer buyer;
    String bio;
  }

  @Entity(name = "Purchase")
  public static class Purchase {
    @Id Long id;
    @Version int version;
    @ManyToOne Buyer buyer;

    @Enumerated(EnumType.STRING)
    Status status;

    Status previous;
    BigDecimal total;
    Instant created;
    Date paid;
    OffsetDateTime sent;
    LocalDateTime due;
    Duration grace;

    @OneToMany(mappedBy = "purchase", cascade = CascadeType.ALL)
    Set<Line> lines = new HashSet<>();
  }

  @Embeddable
  public record LineId(Long purchaseId, Integer place) implements Serializable {}

  @Entity(name = "Line")
  public static class Line {
    @EmbeddedId LineId id;

    @MapsId("purchaseId")
    @ManyToOne
    Purchase purchase;

    @ManyToOne Article article;
    int quantity;
  }

  @Entity(name = "Article")
  public static class Article {
    @Id String sku;
    String name;
    double price;
    @ManyToOne Category category;
    @ElementCollection @OrderColumn List<String> tags = new ArrayList<>();
    @ManyToMany Map<String, Country> origins = new HashMap<>();

    @OneToMany(mappedBy = "article")
    @MapKey(name = "title")
    Map<String, Review> reviews = new HashMap<>();
  }

  @Entity(name = "Category")
  public static class Category {
    @Id Integer id;
    String name;
    @Parent @ManyToOne Category parent;

    @OneToMany(mappedBy = "parent", cascade = CascadeType.ALL)
    List<Category> children = new ArrayList<>();
  }

  public record ReviewId(String article, UUID buyer) implements Serializable {}

  @Entity(name = "Review")
  @IdClass(ReviewId.class)
  public static class Review {
    @Id @ManyToOne Article article;
    @Id @ManyToOne Buyer buyer;
    String title;
    Short stars;
  }

  public record StockId(String depot, int shelf) implements Serializable {}

  @Entity(name = "Stock")
  @IdClass(StockId.class)
  public static class Stock {
    @Id String depot;
    @Id int shelf;
    @ManyToOne Article article;
    long units;
  }

  static UUID buyerId(int number) {
    return new UUID(0x3000_0000_0000_0000L * number, number);
  }

  static void fill(EntityManager manager) {
    List<Country> countries = new ArrayList<>();
    for (String name : List.of("Norway", "Chile")) {
      Country country = new Country();
      country.code = name.substring(0, 2);
      country.name = name;
      manager.persist(country);
      countries.add(country);
    }
    List<Article> articles = articles(manager, countries);
    for (int i = 0; i < 5; i++) {
      Buyer buyer = buyer(i, countries);
      for (int j = 0; j < i % 4; j++) {
        buyer.purchases.add(purchase(buyer, 10 * i + j, articles));
      }
      manager.persist(buyer);
      for (int j = 0; j < i % 3; j++) {
        Review review = new Review();
        review.article = articles.get(j);
        review.buyer = buyer;
        review.title = "t" + i;
        review.stars = i == 4 ? null : Short.valueOf((short) (i + j));
        review.article.reviews.put(review.title, review);
        manager.persist(review);
      }
    }
  }

  private static List<Article> articles(EntityManager manager, List<Country> countries) {
    List<Category> categories = new ArrayList<>();
    List<Article> articles = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      Category category = new Category();
      category.id = 9 - i;
      category.name = "c" + i;
      if (i > 0) {
        category.parent = categories.get((i - 1) / 2);
        category.parent.children.add(category);
      }
      categories.add(category);
      manager.persist(category);
      Article article = new Article();
      article.sku = "a" + i;
      article.name = List.of("Tea", "tea pot", "100% wool", "Cup_s", "Mug").get(i);
      article.price = 2.5 * i;
      article.category = i == 2 ? null : category;
      article.tags.addAll(List.of("new", "sale", "eco").subList(0, i % 4));
      countries.subList(0, i % 3).forEach(each -> article.origins.put("from" + each.code, each));
      manager.persist(article);
      articles.add(article);
      Stock stock = new Stock();
      stock.depot = i < 3 ? "north" : "south";
      stock.shelf = 8 + i;
      stock.article = articles.get(i / 2);
      stock.units = 7L * i;
      manager.persist(stock);
    }
    return articles;
  }

  private static Buyer buyer(int i, List<Country> countries) {
    Buyer buyer = new Buyer();
    buyer.id = buyerId(i);
    buyer.name = List.of("Ann", "Bob", "Cy", "Di", "Ed").get(i);
    buyer.active = i % 2 == 0;
    if (i != 3) {
      buyer.email = new Email(buyer.name + "@shop.test");
      buyer.vip = i < 2;
      buyer.born = LocalDate.of(1990 + i, 1 + i, 31 - 3 * i);
      buyer.address = new Address();
      buyer.address.city = i < 2 ? "Oslo" : "Arica";
      buyer.address.country = i == 4 ? null : countries.get(i / 2);
    }
    for (int j = 0; j < i % 3; j++) {
      buyer.phones.add(new Phone(j == 0 ? "home" : "work", "55" + i + j));
      buyer.alerts.add(Status.values()[j]);
      buyer.settings.put("k" + j, "v" + i);
    }
    if (i % 2 == 1) {
      buyer.profile = new Profile();
      buyer.profile.buyer = buyer;
      buyer.profile.bio = "bio" + i;
    }
    return buyer;
  }

  private static Purchase purchase(Buyer buyer, int id, List<Article> articles) {
    Purchase purchase = new Purchase();
    purchase.id = (long) id;
    purchase.buyer = buyer;
    purchase.status = Status.values()[id % 3];
    purchase.previous = id == 20 ? null : Status.values()[id % 2];
    purchase.total = BigDecimal.valueOf(id * 125L, 2);
    purchase.created = START.plus(Duration.ofHours(31L * id));
    purchase.paid = id == 21 ? null : Date.from(START.plus(Duration.ofDays(2L * id)));
    purchase.sent = purchase.created.plusSeconds(5000).atOffset(ZoneOffset.UTC);
    purchase.due = LocalDateTime.of(2024, 1, 31, 23, 30).plusDays(id - 10).plusMinutes(id);
    purchase.grace = Duration.ofHours(id);
    for (int place = 0; place < id % 4; place++) {
      Line line = new Line();
      line.id = new LineId(purchase.id, 9 + place);
      line.purchase = purchase;
      line.article = articles.get((id + place) % 5);
      line.quantity = 1 + place;
      purchase.lines.add(line);
    }
    return purchase;
  }
}
