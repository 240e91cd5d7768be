package dev.kindred.conformance.transactions;

import dev.kindred.Kindred;
import dev.kindred.ShardedCounter;
import dev.kindred.conformance.Units;
import dev.kindred.datastore.Datastore;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.PostLoad;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.jdo.PersistenceManagerFactory;

/** One model, and its store through each API. */
record Bank(EntityManagerFactory jpa, PersistenceManagerFactory jdo, Datastore datastore) {
  static Bank open(Units units, Map<String, String> properties) {
    EntityManagerFactory jpa =
        units.jpa(
            properties,
            Account.class,
            Branch.class,
            Vault.class,
            Box.class,
            Label.class,
            Receipt.class);
    String url = String.valueOf(jpa.getProperties().get("jakarta.persistence.jdbc.url"));
    Map<String, String> forJdo = new HashMap<>(properties);
    forJdo.remove("jakarta.persistence.jdbc.url");
    forJdo.put("javax.jdo.option.ConnectionURL", url);
    return new Bank(jpa, units.jdo(forJdo), Kindred.datastore(jpa));
  }

  @Entity(name = "Account")
  static class Account {
    @Id long id;
    long balance;

    @Column(unique = true)
    String handle;

    static Account of(long id, long balance) {
      Account account = new Account();
      account.id = id;
      account.balance = balance;
      return account;
    }
  }

  @Entity(name = "Branch")
  static class Branch {
    @Id long id;
    @ShardedCounter long visits;

    @OneToMany(mappedBy = "branch", cascade = CascadeType.ALL)
    List<Vault> vaults = new ArrayList<>();

    transient boolean loaded;

    static Branch of(long id) {
      Branch branch = new Branch();
      branch.id = id;
      return branch;
    }

    @PostLoad
    void loaded() {
      loaded = true;
    }
  }

  @Entity(name = "Vault")
  static class Vault {
    @Id long id;
    long level;

    @ManyToOne(optional = false)
    Branch branch;

    @OneToMany(mappedBy = "vault", cascade = CascadeType.ALL)
    List<Box> boxes = new ArrayList<>();

    static Vault in(Branch branch, long id) {
      Vault vault = new Vault();
      vault.id = id;
      vault.branch = branch;
      branch.vaults.add(vault);
      return vault;
    }
  }

  @Entity(name = "Box")
  static class Box {
    @Id long id;
    long weight;

    @ManyToOne(optional = false)
    Vault vault;

    @ManyToOne Label label;

    static Box in(Vault vault, long id, Label label) {
      Box box = new Box();
      box.id = id;
      box.vault = vault;
      box.label = label;
      vault.boxes.add(box);
      return box;
    }
  }

  @Entity(name = "Label")
  static class Label {
    @Id long id;
    long edition;

    static Label of(long id) {
      Label label = new Label();
      label.id = id;
      return label;
    }
  }

  /** What one commit of a history did to the accounts and to the counter. */
  @Entity(name = "Receipt")
  static class Receipt {
    @Id long id;
    long operation;
    long payer;
    long payee;
    long amount;
    long visits;
  }
}
