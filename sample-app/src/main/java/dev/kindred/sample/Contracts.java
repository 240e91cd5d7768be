package dev.kindred.sample;

import dev.kindred.Kindred;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.TypedQuery;
import java.io.PrintStream;
import java.time.LocalDate;

/** The JPA half of the demo: clients, their contracts and a JPQL query. */
record Contracts(EntityManagerFactory factory, PrintStream out) {
  void storeUnlessFound() {
    factory.runInTransaction(
        manager -> {
          long stored =
              manager.createQuery("select count(c) from Client c", Long.class).getSingleResult();
          if (stored > 0) {
            out.printf("Found %d clients from an earlier run.%n", stored);
            return;
          }
          manager.persist(
              new Client("Bob")
                  .sign("Roof", 12_000, LocalDate.of(2024, 3, 1))
                  .sign("Garden", 800, LocalDate.of(2025, 6, 9)));
          manager.persist(new Client("Alice").sign("Kitchen", 7_500, LocalDate.of(2025, 1, 20)));
          out.println("Stored 2 clients. Run the demo again to find them.");
        });
  }

  void printKeyTree() {
    out.printf("%nKey tree%n");
    try (EntityManager manager = factory.createEntityManager()) {
      for (Client client :
          manager.createQuery("select c from Client c", Client.class).getResultList()) {
        out.printf("  %s%n", Kindred.keyOf(manager, client));
        for (Contract contract : client.contracts()) {
          out.printf("    %-28s %s%n", Kindred.keyOf(manager, contract), contract);
        }
      }
    }
  }

  void printLargeContracts() {
    String jpql = "select c from Contract c where c.amount >= :least order by c.amount desc";
    out.printf("%nJPQL: %s%n", jpql);
    try (EntityManager manager = factory.createEntityManager()) {
      TypedQuery<Contract> query =
          manager.createQuery(jpql, Contract.class).setParameter("least", 1_000);
      query.getResultList().forEach(contract -> out.printf("  %s%n", contract));
      out.print(Kindred.explain(query).toString().indent(2));
    }
  }
}
