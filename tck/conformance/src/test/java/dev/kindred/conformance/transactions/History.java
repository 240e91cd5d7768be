package dev.kindred.conformance.transactions;

import dev.kindred.conformance.transactions.Bank.Account;
import dev.kindred.conformance.transactions.Bank.Box;
import dev.kindred.conformance.transactions.Bank.Branch;
import dev.kindred.conformance.transactions.Bank.Label;
import dev.kindred.conformance.transactions.Bank.Receipt;
import dev.kindred.conformance.transactions.Bank.Vault;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.OutcomeUnknownException;
import jakarta.persistence.EntityNotFoundException;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import javax.jdo.JDOObjectNotFoundException;

/** Random transactions on a bank, through every API, and what their callers were told. */
final class History {
  static final int ACCOUNTS = 6;
  static final long OPENING_BALANCE = 20;

  /** The branch that stays, and counts the visits. */
  static final long HEAD_OFFICE = 0;

  /** Receipts of no operation, so many that their indexes are built in the background. */
  private static final int OLD_RECEIPTS = 3000;

  enum Outcome {
    APPLIED,
    REFUSED,
    UNKNOWN
  }

  final Map<Long, Outcome> outcomes = new ConcurrentHashMap<>();

  /** Failures that no race or injected fault explains. */
  final Queue<RuntimeException> surprises = new ConcurrentLinkedQueue<>();

  private final Bank bank;
  private final Isolation isolation;
  private final AtomicLong ids = new AtomicLong(OLD_RECEIPTS);

  History(Bank bank, Isolation isolation) {
    this.bank = bank;
    this.isolation = isolation;
    bank.jpa()
        .runInTransaction(
            manager -> {
              manager.persist(Branch.of(HEAD_OFFICE));
              for (int id = 0; id < ACCOUNTS; id++) {
                manager.persist(Account.of(id, OPENING_BALANCE));
              }
              for (int id = 0; id < OLD_RECEIPTS; id++) {
                Receipt receipt = new Receipt();
                receipt.id = id;
                receipt.operation = -id - 1;
                manager.persist(receipt);
              }
            });
  }

  /** Runs one operation. Each attempt files a receipt of its own, so a repeated commit shows. */
  void step(SplittableRandom random) {
    long operation = ids.incrementAndGet();
    Api api = Api.values()[random.nextInt(3)];
    try {
      api.run(
          bank,
          retrying -> retrying.isolation(isolation).attempts(4),
          teller -> {
            Receipt receipt = new Receipt();
            receipt.id = ids.incrementAndGet();
            receipt.operation = operation;
            if (teller instanceof Teller.OfObjects objects && random.nextInt(8) > 0) {
              change(objects, receipt, random);
            } else {
              transfer(teller, receipt, random);
            }
            teller.file(receipt);
            // Lets the others in between the reads and the commit.
            LockSupport.parkNanos(random.nextInt(300_000));
          });
      outcomes.put(operation, Outcome.APPLIED);
    } catch (EntityNotFoundException | JDOObjectNotFoundException removedMeanwhile) {
      outcomes.put(operation, Outcome.REFUSED);
      if (isolation != Isolation.READ_COMMITTED) {
        surprises.add(removedMeanwhile);
      }
    } catch (RuntimeException e) {
      DatastoreException cause = DatastoreException.causing(e);
      outcomes.put(
          operation, cause instanceof OutcomeUnknownException ? Outcome.UNKNOWN : Outcome.REFUSED);
      if (cause == null || cause instanceof CorruptionException) {
        surprises.add(e);
      }
    }
  }

  /** Accounts come in pairs, and one may be overdrawn by as much as the other holds. */
  private static void transfer(Teller teller, Receipt receipt, SplittableRandom random) {
    receipt.payer = random.nextInt(ACCOUNTS);
    receipt.payee = random.nextInt(ACCOUNTS);
    // Locks in any order, so that some transactions deadlock.
    if (random.nextInt(4) == 0) {
      teller.lock(receipt.payer);
      teller.lock(receipt.payee);
    }
    long covered = teller.balance(receipt.payer) + teller.balance(receipt.payer ^ 1);
    receipt.amount = Math.max(0, Math.min(covered, random.nextInt(60)));
    teller.add(receipt.payer, -receipt.amount);
    if (teller instanceof Teller.Jpa jpa && random.nextBoolean()) {
      jpa.manager()
          .createQuery("update Account set balance = balance + ?1 where id = ?2")
          .setParameter(1, receipt.amount)
          .setParameter(2, receipt.payee)
          .executeUpdate();
    } else {
      teller.add(receipt.payee, receipt.amount);
    }
  }

  private void change(Teller.OfObjects objects, Receipt receipt, SplittableRandom random) {
    long id = 1 + random.nextInt(4);
    switch (random.nextInt(8)) {
      case 0 -> {
        receipt.visits = 1 + random.nextInt(5);
        objects.find(Branch.class, HEAD_OFFICE).visits += receipt.visits;
      }
      case 1 ->
          objects.find(Account.class, random.nextInt(ACCOUNTS)).handle = "h" + random.nextInt(8);
      case 2 -> {
        if (!removed(objects, objects.find(Label.class, id), random)) {
          objects.persist(Label.of(id));
        }
      }
      case 3 -> {
        if (!removed(objects, objects.find(Branch.class, id), random)) {
          objects.persist(Branch.of(id));
        }
      }
      case 4, 5 -> placeVault(objects, id, random);
      default -> placeBox(objects, 1 + random.nextInt(8), random);
    }
  }

  /** Tells whether there was an object, which it then removes now and then. */
  private static boolean removed(Teller.OfObjects objects, Object found, SplittableRandom random) {
    if (found != null && random.nextInt(3) == 0) {
      objects.remove(found);
    }
    return found != null;
  }

  private static void placeVault(Teller.OfObjects objects, long id, SplittableRandom random) {
    Branch branch = objects.find(Branch.class, 1 + random.nextInt(4));
    Vault vault = objects.find(Vault.class, id);
    if (branch != null && vault == null) {
      objects.persist(Vault.in(branch, id));
    } else if (branch != null) {
      vault.branch = branch;
    }
  }

  private static void placeBox(Teller.OfObjects objects, long id, SplittableRandom random) {
    Vault vault = objects.find(Vault.class, 1 + random.nextInt(4));
    Label label = objects.find(Label.class, 1 + random.nextInt(8));
    Box box = objects.find(Box.class, id);
    if (vault != null && box == null) {
      objects.persist(Box.in(vault, id, label));
    } else if (vault != null) {
      box.vault = vault;
      box.label = label;
      box.weight = random.nextInt(5);
    }
  }
}
