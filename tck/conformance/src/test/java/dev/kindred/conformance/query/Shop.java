package dev.kindred.conformance.query;

import dev.kindred.ShardedCounter;
import dev.kindred.Unindexed;
import dev.kindred.conformance.Units;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.LockModeType;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.NamedQuery;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A small JPA model with a field of each sort that queries use, and five clients. */
final class Shop {
  private Shop() {}

  enum Tier {
    BASIC,
    SILVER,
    GOLD
  }

  @Embeddable
  static class Address {
    String city;
    Integer zip;
  }

  public static class YesNo implements AttributeConverter<Boolean, String> {
    @Override
    public String convertToDatabaseColumn(Boolean value) {
      return value == null ? null : value ? "Y" : "N";
    }

    @Override
    public Boolean convertToEntityAttribute(String stored) {
      return stored == null ? null : stored.equals("Y");
    }
  }

  @Entity(name = "Client")
  @NamedQuery(name = "Client.byName", query = "select c from Client c where c.name = :name")
  @NamedQuery(
      name = "Client.locked",
      query = "from Client where id = 1",
      lockMode = LockModeType.OPTIMISTIC_FORCE_INCREMENT)
  @NamedQuery(name = "Client.names", query = "select c.name from Client c order by c.id")
  static class Client {
    @Id long id;
    @Version int version;
    String name;
    Integer age;
    float rating;
    double share;
    BigDecimal balance;
    boolean active;
    char grade = 'a';
    LocalDate since;
    LocalDateTime seen;
    Date created;
    Tier tier;

    @Column(unique = true)
    String email;

    @Unindexed String note;
    @ShardedCounter long visits;
    @Embedded Address address;
    @ElementCollection Set<String> tags = new HashSet<>();
    @ManyToOne Agent agent;
    @ManyToMany Set<Agent> advisers = new HashSet<>();

    @Convert(converter = YesNo.class)
    Boolean member;

    @OneToMany(mappedBy = "client", cascade = CascadeType.ALL)
    List<Contract> contracts = new ArrayList<>();

    Client() {}

    Client(long id, String name, Integer age) {
      this.id = id;
      this.name = name;
      this.age = age;
    }

    Contract sign(long contractId, long amount) {
      Contract contract = new Contract();
      contract.id = contractId;
      contract.amount = amount;
      contract.client = this;
      contracts.add(contract);
      return contract;
    }
  }

  @Entity(name = "Contract")
  static class Contract {
    @Id long id;
    long amount;
    @ManyToOne Client client;

    @OneToMany(mappedBy = "contract", cascade = CascadeType.ALL)
    List<Order> orders = new ArrayList<>();
  }

  @Entity(name = "Order")
  static class Order {
    @Id long id;
    String desc;
    @ManyToOne Contract contract;
  }

  @Entity(name = "Agent")
  static class Agent {
    @Id String code;
    String city;
  }

  static EntityManagerFactory open(Units units, String indexes) {
    return units.jpa(
        Map.of("kindred.indexes", indexes), Client.class, Contract.class, Order.class, Agent.class);
  }

  static EntityManagerFactory filled(Units units) {
    EntityManagerFactory factory = open(units, "auto");
    factory.runInTransaction(Shop::fill);
    return factory;
  }

  private static void fill(EntityManager manager) {
    Agent agent = new Agent();
    agent.code = "x";
    manager.persist(agent);
    List<Client> clients =
        List.of(
            new Client(1, "Ann", 30),
            new Client(2, "Bob", 25),
            new Client(3, "O'Neil", null),
            new Client(4, "An%a_", 30),
            new Client(5, null, 41));
    for (Client client : clients.subList(0, 3)) {
      int n = (int) client.id;
      client.rating = new float[] {0.1f, 0.2f, 0.3f}[n - 1];
      client.share = new double[] {0.1, 0.2, 0.3}[n - 1];
      client.balance = BigDecimal.valueOf(n * 10L, 2);
      client.active = n != 2;
      client.member = n == 2;
      client.grade = (char) ('a' + n);
      client.since = LocalDate.of(2020, n, 1);
      client.seen = client.since.atTime(12, 0);
      client.created = java.sql.Timestamp.valueOf(client.seen);
      client.tier = Tier.values()[n - 1];
      client.email = "c" + n;
      client.note = "note" + n;
      client.address = new Address();
      client.address.city = n == 2 ? "Rome" : "Oslo";
    }
    Client ann = clients.get(0);
    Client bob = clients.get(1);
    ann.tags.addAll(List.of("red", "blue"));
    bob.tags.add("blue");
    bob.agent = agent;
    ann.advisers.add(agent);
    Order order = new Order();
    order.id = 7;
    order.desc = "first";
    order.contract = ann.sign(30, 100);
    order.contract.orders.add(order);
    ann.sign(20, 300);
    bob.sign(10, 200);
    clients.forEach(manager::persist);
  }
}
