package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.Converter;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Lob;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.Temporal;
import jakarta.persistence.TemporalType;
import jakarta.persistence.Transient;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@SuppressWarnings("deprecation")
class FieldTypesTest {
  enum Size {
    SMALL,
    LARGE
  }

  record Money(long cents) {}

  @Converter(autoApply = true)
  public static class MoneyConverter implements AttributeConverter<Money, Long> {
    @Override
    public Long convertToDatabaseColumn(Money money) {
      return money == null ? null : money.cents();
    }

    @Override
    public Money convertToEntityAttribute(Long cents) {
      return cents == null ? null : new Money(cents);
    }
  }

  @Embeddable
  static class Point {
    double x;
    double y;
  }

  @Embeddable
  static class Address {
    String city;
    @Embedded Point location;
  }

  @Entity
  static class Sample {
    @Id @GeneratedValue UUID id;
    boolean flag;
    byte tiny;
    short small;
    int number;
    Long boxed;
    float ratio;
    double amount;
    char letter;
    String text;
    @Lob String essay;
    byte[] bytes;
    BigDecimal decimal;
    BigInteger huge;
    Size ordinal;

    @Enumerated(EnumType.STRING)
    Size named;

    Instant instant;
    LocalDate day;
    LocalTime time;
    LocalDateTime local;
    OffsetDateTime offset;
    OffsetTime offsetTime;
    ZonedDateTime zoned;
    Duration duration;
    Period period;
    Year year;
    YearMonth month;
    MonthDay birthday;
    ZoneId zone;
    Date date;

    @Temporal(TemporalType.DATE)
    Date dayOnly;

    Timestamp timestamp;
    java.sql.Date sqlDate;
    Time sqlTime;
    Calendar calendar;
    Locale locale;
    Currency currency;
    URI uri;
    Key key;
    Money price;
    Address home;
    @Embedded Address work;
    @ElementCollection List<String> tags = new ArrayList<>();

    @ElementCollection
    @Enumerated(EnumType.STRING)
    Set<Size> sizes = new HashSet<>();

    @ElementCollection Map<String, Integer> scores = new HashMap<>();
    @Transient String scratch;
    @Version long version;
  }

  @Entity
  static class Bean {
    private Integer key;
    private String hidden;
    private List<Bean> friends = new ArrayList<>();

    @Id
    @GeneratedValue
    public Integer getId() {
      return key;
    }

    public void setId(Integer id) {
      key = id;
    }

    public String getName() {
      return hidden;
    }

    public void setName(String name) {
      hidden = name;
    }

    @ManyToMany(cascade = CascadeType.PERSIST)
    public List<Bean> getFriends() {
      return friends;
    }

    public void setFriends(List<Bean> friends) {
      this.friends = friends;
    }
  }

  @Entity(name = "Item")
  static class OldItem {
    @Id long id;
    int count;
    String title;
  }

  @Entity(name = "Item")
  static class NewItem {
    @Id long id;
    BigDecimal count;

    @Column(name = "title")
    String heading;

    int added;
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory =
      units.jpa(Sample.class, Bean.class, MoneyConverter.class);

  private Sample roundTrip(Sample sample) {
    factory.runInTransaction(em -> em.persist(sample));
    return reload(sample);
  }

  private Sample reload(Sample sample) {
    return factory.callInTransaction(em -> em.find(Sample.class, sample.id));
  }

  private static Sample filled() {
    Sample sample = new Sample();
    sample.flag = true;
    sample.tiny = -3;
    sample.small = Short.MIN_VALUE;
    sample.number = 7;
    sample.boxed = Long.MAX_VALUE;
    sample.ratio = 1.1f;
    sample.amount = -0.25;
    sample.letter = 'é';
    sample.text = "é".repeat(1000);
    sample.essay = "x".repeat(100_000);
    sample.bytes = new byte[] {0, -1};
    sample.decimal = new BigDecimal("19.990");
    sample.huge = BigInteger.TEN.pow(30);
    sample.ordinal = Size.LARGE;
    sample.named = Size.LARGE;
    sample.instant = Instant.parse("2024-02-29T10:15:30.123456789Z");
    sample.zone = ZoneId.of("Europe/Berlin");
    sample.zoned = sample.instant.atZone(sample.zone);
    sample.day = sample.zoned.toLocalDate();
    sample.time = sample.zoned.toLocalTime();
    sample.local = sample.zoned.toLocalDateTime();
    sample.offset = sample.zoned.toOffsetDateTime();
    sample.offsetTime = sample.offset.toOffsetTime();
    sample.duration = Duration.ofNanos(-1);
    sample.period = Period.of(1, 2, 3);
    sample.year = Year.of(1999);
    sample.month = YearMonth.of(1999, 12);
    sample.birthday = MonthDay.of(2, 29);
    sample.date = new Date(1_234_567_890_123L);
    sample.dayOnly = new Date(124, 1, 29);
    sample.timestamp = Timestamp.from(sample.instant);
    sample.sqlDate = java.sql.Date.valueOf(sample.day);
    sample.sqlTime = Time.valueOf("10:15:30");
    sample.calendar = Calendar.getInstance();
    sample.locale = Locale.UK;
    sample.currency = Currency.getInstance("EUR");
    sample.uri = URI.create("urn:kindred:sample");
    sample.key = Key.of("Client", "Bob").child("Contract", 1);
    sample.price = new Money(1999);
    sample.home = new Address();
    sample.home.city = "Bonn";
    sample.home.location = new Point();
    sample.home.location.x = 7.1;
    sample.tags.addAll(Arrays.asList("b", null, "a", "b"));
    sample.sizes.add(Size.SMALL);
    sample.scores.put("math", 1);
    return sample;
  }

  @Test
  void everyTypeComesBackExactlyAndUnchanged() {
    Sample sample = filled();
    assertThat(roundTrip(sample))
        .usingRecursiveComparison()
        .withEqualsForType(Object::equals, Calendar.class)
        .isEqualTo(sample);
    assertThat(reload(sample).version).isZero();
  }

  @Test
  void nullAndEmptyDiffer() {
    Sample sample = new Sample();
    sample.text = "";
    sample.home = new Address();
    assertThat(roundTrip(sample)).usingRecursiveComparison().isEqualTo(sample);
  }

  @Test
  void propertiesAreReadableThroughTheNativeApi() {
    Sample sample = roundTrip(filled());
    assertThat(Kindred.datastore(factory).get(Key.of("Sample", sample.id.toString())).properties())
        .containsEntry("ordinal", 1L)
        .containsEntry("named", "LARGE")
        .containsEntry("price", 1999L)
        .containsEntry("home.city", "Bonn")
        .containsEntry("home.location.x", 7.1)
        .containsEntry("sizes", List.of("SMALL"))
        .doesNotContainKeys("id", "scratch");
  }

  @Test
  void changesInsideMutableValuesAreStored() {
    Sample sample = roundTrip(filled());
    List<Consumer<Sample>> changes =
        List.of(
            found -> found.bytes[0] = 9,
            found -> found.date.setTime(5),
            found -> found.home.location.y = 2,
            found -> found.tags.subList(0, 2).clear(),
            found -> found.scores.merge("math", 4, Integer::sum),
            found -> found.home = null);
    for (Consumer<Sample> change : changes) {
      factory.runInTransaction(em -> change.accept(em.find(Sample.class, sample.id)));
      change.accept(sample);
      sample.version++;
      assertThat(reload(sample))
          .usingRecursiveComparison()
          .withEqualsForType(Object::equals, Calendar.class)
          .isEqualTo(sample);
    }
  }

  @Test
  void propertyAccessGoesThroughGettersAndSetters() {
    Bean bean = new Bean();
    bean.getFriends().add(new Bean());
    bean.getFriends().get(0).setName("Friend");
    factory.runInTransaction(em -> em.persist(bean));
    factory.runInTransaction(em -> em.getReference(Bean.class, bean.getId()).setName("Renamed"));
    factory.runInTransaction(
        em -> {
          Bean found = em.find(Bean.class, bean.getId());
          assertThat(found.getName()).isEqualTo("Renamed");
          assertThat(found.getFriends()).extracting(Bean::getName).containsExactly("Friend");
        });
  }

  @Test
  void aRenamedClassWithWiderFieldsKeepsItsData() {
    OldItem old = new OldItem();
    old.count = 3;
    old.title = "Kept";
    units.jpa(OldItem.class).runInTransaction(em -> em.persist(old));
    NewItem item = units.jpa(NewItem.class).callInTransaction(em -> em.find(NewItem.class, 0L));
    assertThat(item)
        .extracting("count", "heading", "added")
        .containsExactly(BigDecimal.valueOf(3), "Kept", 0);
  }

  @Test
  void aValueThatTheFieldCannotHoldNamesTheFieldAndTheKey() {
    EntityManagerFactory items = units.jpa(OldItem.class);
    Kindred.datastore(items)
        .put(
            dev.kindred.datastore.Entity.builder(Key.of("Item", 1)).set("count", 1L << 40).build());
    assertThatThrownBy(() -> items.runInTransaction(em -> em.find(OldItem.class, 1L)))
        .isInstanceOf(PersistenceException.class)
        .hasMessageContainingAll("OldItem.count", "/Item:1");
  }
}
