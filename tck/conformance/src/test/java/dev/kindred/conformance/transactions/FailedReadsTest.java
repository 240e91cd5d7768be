package dev.kindred.conformance.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import dev.kindred.conformance.transactions.Bank.Box;
import dev.kindred.conformance.transactions.Bank.Branch;
import dev.kindred.conformance.transactions.Bank.Label;
import dev.kindred.conformance.transactions.Bank.Vault;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.DatastoreTimeoutException;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.testing.Fault;
import dev.kindred.datastore.testing.FaultInjector;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.persistence.PersistenceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.StreamSupport;
import javax.jdo.JDOException;
import javax.jdo.JDOHelper;
import javax.jdo.PersistenceManager;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Times out each read of one transaction in turn. The call throws its API's exception. Then either
 * the transaction is doomed and stores nothing, or repeating the call goes on as if nothing had
 * happened.
 */
class FailedReadsTest {
  @RegisterExtension final Units units = new Units();

  private record Script(List<Supplier<Object>> steps, BooleanSupplier doomed) {}

  @ParameterizedTest
  @EnumSource(names = {"JPA", "JDO"})
  void everyReadCanFail(Api api) {
    int stores = 0;
    List<Object> expected = run(api, open(stores++), Fault.readTimeout().times(0));
    int survived = 0;
    for (int spared = 0; ; spared++) {
      Bank bank = open(stores++);
      List<Object> seen = run(api, bank, Fault.readTimeout().after(spared).times(1));
      if (seen == null) {
        continue;
      } else if (!seen.remove("failed")) {
        break;
      }
      assertThat(seen).as("after read %d", spared).isEqualTo(expected);
      survived++;
    }
    assertThat(survived).isGreaterThan(10);
  }

  private Bank open(int number) {
    Bank bank =
        Bank.open(units, Map.of("jakarta.persistence.jdbc.url", units.url() + "-" + number));
    bank.jpa()
        .runInTransaction(
            manager -> {
              for (long id = 1; id <= 4; id++) {
                Box box = Box.in(Vault.in(Branch.of(id), id), id, Label.of(id));
                box.vault.branch.visits = 10 * id;
                manager.persist(box.label);
                manager.persist(box.vault.branch);
              }
            });
    return bank;
  }

  /** Returns what the steps gave and then what is stored, or null if the transaction was doomed. */
  private static List<Object> run(Api api, Bank bank, Fault fault) {
    Object before = stored(bank);
    Teller teller = api.begin(bank, null);
    Script script =
        teller instanceof Teller.Jpa jpa
            ? jpa(jpa.manager())
            : jdo(((Teller.Jdo) teller).manager());
    List<Object> seen = new ArrayList<>();
    try (FaultInjector faults = FaultInjector.on(bank.datastore()).inject(fault)) {
      for (Supplier<Object> step : script.steps) {
        try {
          seen.add(step.get());
        } catch (RuntimeException e) {
          assertThat(e)
              .isInstanceOf(api == Api.JPA ? PersistenceException.class : JDOException.class);
          assertThat(DatastoreException.causing(e)).isInstanceOf(DatastoreTimeoutException.class);
          assertThat(faults.strikes()).isOne();
          if (script.doomed.getAsBoolean()) {
            assertThat(stored(bank)).isEqualTo(before);
            return null;
          }
          seen.add("failed");
          seen.add(step.get());
        }
      }
      assertThat(seen.contains("failed"))
          .as("the fault was reported")
          .isEqualTo(faults.strikes() > 0);
    }
    seen.add(stored(bank));
    return seen;
  }

  private static Object stored(Bank bank) {
    return List.of(
        bank.datastore().query(Query.anyKind()).toList().stream()
            .map(entity -> entity.toBuilder().remove("__incarnation__").build())
            .toList(),
        bank.jpa()
            .callInTransaction(
                manager ->
                    manager.createQuery("select visits from Branch order by id").getResultList()));
  }

  private static Supplier<Object> step(Runnable action) {
    return () -> {
      action.run();
      return "done";
    };
  }

  private static String describe(Box box) {
    return box.id + " " + box.label.edition + " " + box.vault.level + " " + box.vault.branch.visits;
  }

  private static Script jpa(EntityManager manager) {
    return new Script(
        List.of(
            () -> manager.find(Box.class, 1L).vault.branch.loaded,
            () -> describe(manager.find(Box.class, 1L)),
            () -> manager.getReference(Branch.class, 2L).vaults.size(),
            () -> manager.createQuery("select count(b) from Box b").getSingleResult(),
            () ->
                manager
                    .createQuery("from Box where id = 3", Box.class)
                    .getResultStream()
                    .map(FailedReadsTest::describe)
                    .toList(),
            () ->
                manager
                    .createQuery("from Vault v join fetch v.boxes order by v.id", Vault.class)
                    .getResultList()
                    .stream()
                    .map(vault -> describe(vault.boxes.get(0)) + vault.branch.loaded)
                    .toList(),
            () -> manager.find(Label.class, 2L, LockModeType.PESSIMISTIC_WRITE).edition = 7,
            step(() -> manager.refresh(manager.find(Box.class, 2L))),
            () -> manager.find(Branch.class, 1L).visits += 1,
            () -> manager.merge(Label.of(9)).id,
            () -> (manager.find(Box.class, 1L).vault = manager.find(Vault.class, 2L)).id,
            step(manager::flush),
            () -> Kindred.keyOf(manager, manager.find(Box.class, 1L)),
            step(() -> manager.remove(manager.find(Branch.class, 3L))),
            () -> manager.createQuery("update Box set weight = weight + 1").executeUpdate(),
            step(manager.getTransaction()::commit)),
        () -> !manager.getTransaction().isActive() || manager.getTransaction().getRollbackOnly());
  }

  private static Script jdo(PersistenceManager manager) {
    Supplier<Branch> third = () -> manager.getObjectById(Branch.class, 3L);
    return new Script(
        List.of(
            () -> describe(manager.getObjectById(Box.class, 1L)),
            () -> manager.getObjectById(Branch.class, 2L).vaults.size(),
            () ->
                manager.getObjectsById(
                        manager.newObjectIdInstance(Label.class, 2L),
                        manager.newObjectIdInstance(Label.class, 3L))
                    .length,
            () -> manager.newQuery(Box.class).result("count(this)").executeResultUnique(),
            () -> describe(manager.newQuery(Box.class, "id == 2").executeUnique()),
            () ->
                StreamSupport.stream(manager.getExtent(Vault.class).spliterator(), false)
                    .mapToLong(vault -> vault.id)
                    .sum(),
            () -> manager.detachCopy(manager.getObjectById(Box.class, 4L)).label.id,
            step(() -> manager.retrieve(manager.getObjectById(Vault.class, 4L))),
            step(() -> manager.refresh(manager.getObjectById(Box.class, 2L))),
            step(() -> manager.makeTransactional(manager.getObjectById(Label.class, 4L))),
            () -> manager.getObjectById(Branch.class, 1L).visits += 1,
            () -> manager.makePersistent(Label.of(9)).id,
            () ->
                (manager.getObjectById(Box.class, 1L).vault =
                        manager.getObjectById(Vault.class, 2L))
                    .id,
            step(manager::flush),
            () -> Kindred.keyOf(manager, manager.getObjectById(Box.class, 1L)),
            step(() -> manager.deletePersistent(third.get())),
            () -> JDOHelper.isDeleted(third.get()),
            step(manager.currentTransaction()::commit)),
        () -> !manager.currentTransaction().isActive() || rolledBack(manager));
  }

  private static boolean rolledBack(PersistenceManager manager) {
    boolean doomed = manager.currentTransaction().getRollbackOnly();
    if (doomed) {
      manager.currentTransaction().rollback();
    }
    return doomed;
  }
}
