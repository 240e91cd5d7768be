package dev.kindred.conformance.transactions;

import dev.kindred.Key;
import dev.kindred.conformance.transactions.Bank.Account;
import dev.kindred.conformance.transactions.Bank.Receipt;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Transaction;
import dev.kindred.datastore.query.Filter;
import dev.kindred.datastore.query.Query;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import java.util.List;
import javax.jdo.JDOObjectNotFoundException;
import javax.jdo.PersistenceManager;

/** Work on the accounts, in an active transaction of any API. */
interface Teller {
  /** Returns a balance, or null if there is no such account. */
  Long balance(long id);

  /** Reads a balance, and stores it with an amount added. */
  void add(long id, long amount);

  void open(long id, long balance);

  void file(Receipt receipt);

  /** Locks an account exclusively. */
  void lock(long id);

  /** Returns the balances from a least one on, in order, as a query sees them. */
  List<Long> balancesFrom(long least);

  /** Makes the writes so far known to the transaction's session. */
  void flush();

  void commit();

  void rollback();

  /** A teller that has objects. */
  interface OfObjects extends Teller {
    <T> T find(Class<T> type, long id);

    void persist(Object object);

    void remove(Object object);

    @Override
    default Long balance(long id) {
      Account account = find(Account.class, id);
      return account == null ? null : account.balance;
    }

    @Override
    default void add(long id, long amount) {
      find(Account.class, id).balance += amount;
    }

    @Override
    default void open(long id, long balance) {
      persist(Account.of(id, balance));
    }

    @Override
    default void file(Receipt receipt) {
      persist(receipt);
    }
  }

  record Jpa(EntityManager manager) implements OfObjects {
    @Override
    public <T> T find(Class<T> type, long id) {
      return manager.find(type, id);
    }

    @Override
    public void persist(Object object) {
      manager.persist(object);
    }

    @Override
    public void remove(Object object) {
      manager.remove(object);
    }

    @Override
    public void lock(long id) {
      manager.find(Account.class, id, LockModeType.PESSIMISTIC_WRITE);
    }

    @Override
    public List<Long> balancesFrom(long least) {
      return manager
          .createQuery(
              "select balance from Account where balance >= ?1 order by balance", Long.class)
          .setParameter(1, least)
          .getResultList();
    }

    @Override
    public void flush() {
      manager.flush();
    }

    @Override
    public void commit() {
      manager.getTransaction().commit();
    }

    @Override
    public void rollback() {
      manager.getTransaction().rollback();
    }
  }

  record Jdo(PersistenceManager manager) implements OfObjects {
    @Override
    public <T> T find(Class<T> type, long id) {
      try {
        return manager.getObjectById(type, id);
      } catch (JDOObjectNotFoundException e) {
        return null;
      }
    }

    @Override
    public void persist(Object object) {
      manager.makePersistent(object);
    }

    @Override
    public void remove(Object object) {
      manager.deletePersistent(object);
    }

    @Override
    public void lock(long id) {
      manager.newQuery(Account.class, "id == :id").serializeRead(true).execute(id);
    }

    @Override
    public List<Long> balancesFrom(long least) {
      return List.copyOf(
          manager
              .newQuery(Account.class, "balance >= :least")
              .result("balance")
              .orderBy("balance")
              .setParameters(least)
              .executeResultList(Long.class));
    }

    @Override
    public void flush() {
      manager.flush();
    }

    @Override
    public void commit() {
      manager.currentTransaction().commit();
    }

    @Override
    public void rollback() {
      manager.currentTransaction().rollback();
    }
  }

  record Native(Transaction transaction) implements Teller {
    @Override
    public Long balance(long id) {
      Entity account = transaction.get(Key.of("Account", id));
      return account == null ? null : account.require("balance", Long.class);
    }

    @Override
    public void add(long id, long amount) {
      Entity account = transaction.get(Key.of("Account", id));
      transaction.put(
          account.toBuilder()
              .set("balance", account.require("balance", Long.class) + amount)
              .build());
    }

    @Override
    public void open(long id, long balance) {
      transaction.put(Entity.builder(Key.of("Account", id)).set("balance", balance).build());
    }

    @Override
    public void file(Receipt receipt) {
      transaction.put(
          Entity.builder(Key.of("Receipt", receipt.id))
              .set("operation", receipt.operation)
              .set("payer", receipt.payer)
              .set("payee", receipt.payee)
              .set("amount", receipt.amount)
              .set("visits", receipt.visits)
              .build());
    }

    @Override
    public List<Long> balancesFrom(long least) {
      return transaction
          .query(Query.kind("Account").filter(Filter.ge("balance", least)).orderBy("balance"))
          .toList()
          .stream()
          .map(account -> account.require("balance", Long.class))
          .toList();
    }

    @Override
    public void lock(long id) {
      transaction.lock(Key.of("Account", id));
    }

    @Override
    public void flush() {}

    @Override
    public void commit() {
      transaction.commit();
    }

    @Override
    public void rollback() {
      transaction.rollback();
    }
  }
}
