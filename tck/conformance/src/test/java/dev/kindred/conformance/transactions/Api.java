package dev.kindred.conformance.transactions;

import dev.kindred.Kindred;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.Retrying;
import jakarta.persistence.EntityManager;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.jdo.PersistenceManager;

/** The ways to a transaction. */
enum Api {
  JPA,
  JDO,
  NATIVE;

  /** Begins a transaction, with the unit's isolation if none is given. */
  Teller begin(Bank bank, Isolation isolation) {
    return switch (this) {
      case JPA -> {
        EntityManager manager = bank.jpa().createEntityManager();
        if (isolation != null) {
          Kindred.setIsolation(manager, isolation);
        }
        manager.getTransaction().begin();
        yield new Teller.Jpa(manager);
      }
      case JDO -> {
        PersistenceManager manager = bank.jdo().getPersistenceManager();
        if (isolation != null) {
          Kindred.setIsolation(manager, isolation);
        }
        manager.currentTransaction().begin();
        yield new Teller.Jdo(manager);
      }
      case NATIVE ->
          new Teller.Native(
              isolation == null ? bank.datastore().begin() : bank.datastore().begin(isolation));
    };
  }

  void run(Bank bank, Consumer<Teller> work) {
    run(bank, retrying -> retrying, work);
  }

  /** Runs work through the API's retry helper. */
  void run(Bank bank, UnaryOperator<Retrying<?>> options, Consumer<Teller> work) {
    switch (this) {
      case JPA -> run(Kindred.retrying(bank.jpa()), options, Teller.Jpa::new, work);
      case JDO -> run(Kindred.retrying(bank.jdo()), options, Teller.Jdo::new, work);
      case NATIVE -> run(bank.datastore().retrying(), options, Teller.Native::new, work);
    }
  }

  @SuppressWarnings("unchecked")
  private static <M> void run(
      Retrying<M> retrying,
      UnaryOperator<Retrying<?>> options,
      Function<M, Teller> teller,
      Consumer<Teller> work) {
    ((Retrying<M>) options.apply(retrying)).run(manager -> work.accept(teller.apply(manager)));
  }
}
