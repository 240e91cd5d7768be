package dev.kindred.conformance.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.ShardedCounter;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.query.Filter;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.Session;
import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Store;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.PersistenceConfiguration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Transactions whose effects follow from their number, so that a lost or partial one shows. Step n
 * of a teller moves one unit and a card between two accounts, changes a unique value, adds to two
 * counters, writes a receipt and removes an old one.
 */
final class Bank implements AutoCloseable {
  static final int TELLERS = 4;

  private static final int KEPT_RECEIPTS = 20;

  @jakarta.persistence.Entity(name = "Account")
  static class Account {
    @Id long id;
    long balance;

    @Column(unique = true)
    String alias;

    @ShardedCounter long steps;

    @OneToMany(mappedBy = "account", cascade = CascadeType.ALL)
    List<Card> cards = new ArrayList<>();
  }

  @jakarta.persistence.Entity(name = "Card")
  static class Card {
    @Id long id;
    @ManyToOne Account account;
  }

  @jakarta.persistence.Entity(name = "Receipt")
  static class Receipt {
    @Id @GeneratedValue long id;
    long step;
    byte[] scan;
    @ManyToOne Account payer;
  }

  final EntityManagerFactory factory;
  final Datastore datastore;
  final Store store;

  Bank(String url, Map<String, String> properties) {
    factory =
        new PersistenceConfiguration("bank")
            .property(PersistenceConfiguration.JDBC_URL, url)
            .properties(properties)
            .property("jakarta.persistence.validation.mode", "none")
            .managedClass(Account.class)
            .managedClass(Card.class)
            .managedClass(Receipt.class)
            .createEntityManagerFactory();
    datastore = Kindred.datastore(factory);
    store = Store.open(url, Settings.from(properties));
  }

  private static long payer(int teller) {
    return 2L * teller + 1;
  }

  private static long cardHolder(int teller, long step) {
    return payer(teller) + step % 2;
  }

  void openAccounts() {
    factory.runInTransaction(
        manager -> {
          for (long id = 1; id <= 2 * TELLERS; id++) {
            Account account = new Account();
            account.id = id;
            if (id % 2 == 1) {
              Card card = new Card();
              card.id = id;
              card.account = account;
              account.cards.add(card);
              account.alias = id + "-0";
            }
            manager.persist(account);
          }
        });
  }

  long steps(int teller) {
    return -datastore.get(Key.of("Account", payer(teller))).require("balance", Long.class);
  }

  /**
   * Commits a teller's next step, and returns the id of its receipt. Odd tellers do without JPA.
   */
  long step(int teller, int scanBytes) {
    byte[] scan = StoreFiles.noise(scanBytes, teller);
    return teller % 2 == 0 ? stepThroughJpa(teller, scan) : stepNatively(teller, scan);
  }

  private long stepThroughJpa(int teller, byte[] scan) {
    Receipt receipt = new Receipt();
    factory.runInTransaction(
        manager -> {
          Account payer = manager.find(Account.class, payer(teller));
          long step = -(--payer.balance);
          manager.find(Account.class, payer.id + 1).balance++;
          payer.alias = payer.id + "-" + step;
          payer.steps++;
          Card card = manager.find(Card.class, payer.id);
          card.account.cards.remove(card);
          card.account = manager.find(Account.class, cardHolder(teller, step));
          card.account.cards.add(card);
          manager
              .createQuery("from Receipt where payer = ?1 and step = ?2", Receipt.class)
              .setParameter(1, payer)
              .setParameter(2, step - KEPT_RECEIPTS)
              .getResultList()
              .forEach(manager::remove);
          receipt.step = step;
          receipt.scan = scan;
          receipt.payer = payer;
          manager.persist(receipt);
        });
    return receipt.id;
  }

  private long stepNatively(int teller, byte[] scan) {
    Key receipt = datastore.allocateKey("Receipt");
    long step = steps(teller) + 1;
    Key payer = Key.of("Account", payer(teller));
    List<Key> expired =
        datastore.query(receiptsOf(teller).filter(Filter.eq("step", step - KEPT_RECEIPTS))).keys();
    try (Session session = store.begin(Isolation.SERIALIZABLE)) {
      session.put(
          session.get(payer).toBuilder()
              .set("balance", -step)
              .set("alias", payer.id() + "-" + step)
              .build());
      session.put(
          session.get(Key.of("Account", payer.id() + 1)).toBuilder().set("balance", step).build());
      Entity card = session.locate(Key.of("Card", payer.id()));
      session.move(card, card.withKey(cardKey(teller, step)));
      session.counters().add(CounterId.field(payer, "steps"), 20, 1);
      session.counters().add(CounterId.named("", "native steps"), 20, 1);
      expired.forEach(session::delete);
      session.insert(
          Entity.builder(receipt).set("step", step).set("scan", scan).set("payer", payer).build());
      session.commit();
    }
    return receipt.id();
  }

  private static Query receiptsOf(int teller) {
    return Query.kind("Receipt").filter(Filter.eq("payer", Key.of("Account", payer(teller))));
  }

  private static Key cardKey(int teller, long step) {
    return Key.of("Account", cardHolder(teller, step)).child("Card", payer(teller));
  }

  /** Checks that every step is there whole or not at all, and returns each teller's steps. */
  long[] audit() {
    long[] steps = IntStream.range(0, TELLERS).mapToLong(this::steps).toArray();
    for (int teller = 0; teller < TELLERS; teller++) {
      long step = steps[teller];
      try (EntityManager manager = factory.createEntityManager()) {
        Account payer = manager.find(Account.class, payer(teller));
        assertThat(payer.alias).isEqualTo(payer.id + "-" + step);
        assertThat(payer.steps).isEqualTo(step);
        assertThat(manager.find(Account.class, payer.id + 1).balance).isEqualTo(step);
        assertThat(Kindred.keyOf(manager, manager.find(Card.class, payer.id)))
            .isEqualTo(cardKey(teller, step));
      }
      assertThat(datastore.query(receiptsOf(teller)).toList())
          .extracting(receipt -> receipt.require("step", Long.class))
          .containsExactlyElementsOf(
              LongStream.rangeClosed(Math.max(1, step - KEPT_RECEIPTS + 1), step).boxed().toList());
    }
    assertThat(datastore.counter("native steps").get()).isEqualTo(steps[1] + steps[3]);
    assertThat(datastore.maintenance().verify().problems()).isEmpty();
    return steps;
  }

  @Override
  public void close() {
    store.close();
    factory.close();
  }
}
