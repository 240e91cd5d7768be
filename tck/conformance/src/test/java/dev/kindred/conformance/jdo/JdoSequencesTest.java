package dev.kindred.conformance.jdo;

import static dev.kindred.conformance.Units.call;
import static dev.kindred.conformance.Units.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import java.util.List;
import javax.jdo.JDOFatalUserException;
import javax.jdo.JDOUnsupportedOptionException;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.annotations.DatastoreIdentity;
import javax.jdo.annotations.IdGeneratorStrategy;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.Persistent;
import javax.jdo.annotations.PrimaryKey;
import javax.jdo.annotations.Sequence;
import javax.jdo.annotations.SequenceStrategy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Generated values come from the sequences that they name. */
class JdoSequencesTest {
  @PersistenceCapable
  @Sequence(name = "tickets", strategy = SequenceStrategy.NONCONTIGUOUS, initialValue = 500)
  static class Ticket {
    @PrimaryKey
    @Persistent(valueStrategy = IdGeneratorStrategy.SEQUENCE, sequence = "tickets")
    long id;

    @Persistent(valueStrategy = IdGeneratorStrategy.SEQUENCE, sequence = "undeclared")
    int place;
  }

  @PersistenceCapable
  @Sequence(name = "stubs", strategy = SequenceStrategy.NONCONTIGUOUS, initialValue = 70)
  @DatastoreIdentity(strategy = IdGeneratorStrategy.SEQUENCE, sequence = "stubs")
  static class Stub {
    @Persistent(sequence = "stubs")
    String serial;
  }

  @PersistenceCapable
  @Sequence(name = "passes", strategy = SequenceStrategy.NONCONTIGUOUS, initialValue = 9)
  static class Pass {
    @PrimaryKey
    @Persistent(valueStrategy = IdGeneratorStrategy.SEQUENCE, sequence = "passes")
    Key key;
  }

  @PersistenceCapable
  @Sequence(name = "receipts", strategy = SequenceStrategy.CONTIGUOUS)
  static class Receipt {
    @Persistent(sequence = "receipts")
    long number;
  }

  @PersistenceCapable
  @Sequence(
      name = "coupons",
      strategy = SequenceStrategy.NONCONTIGUOUS,
      factoryClass = Object.class)
  static class Coupon {
    @Persistent(sequence = "coupons")
    long number;
  }

  @RegisterExtension final Units units = new Units();
  private final PersistenceManagerFactory factory = units.jdo();

  private static List<Number> issue(PersistenceManagerFactory through, long id) {
    Ticket ticket = new Ticket();
    ticket.id = id;
    return call(through, manager -> List.of(manager.makePersistent(ticket).id, ticket.place));
  }

  @Test
  void fieldsAndTheApplicationShareASequence() {
    assertThat(issue(factory, 0)).containsExactly(500L, 1);
    run(factory, manager -> assertThat(manager.getSequence("tickets").nextValue()).isEqualTo(501));
    assertThat(issue(units.jdo(), 0)).containsExactly(502L, 2);
  }

  @Test
  void aSequenceSkipsAnIdThatWasSet() {
    issue(factory, 0);
    issue(factory, 501);
    assertThat(issue(factory, 0)).startsWith(502L);
  }

  @Test
  void aDatastoreIdentityAStringAndAKeyDrawOnSequences() {
    run(
        factory,
        manager -> {
          Stub stub = manager.makePersistent(new Stub());
          assertThat(Kindred.keyOf(manager, stub)).isEqualTo(Key.of("Stub", 70));
          assertThat(stub.serial).isEqualTo("71");
          assertThat(manager.makePersistent(new Pass()).key).isEqualTo(Key.of("Pass", 9));
        });
  }

  @Test
  void theCurrentValueIsTheLastThatAnyManagerDrew() {
    run(
        factory,
        manager -> {
          manager.getExtent(Ticket.class);
          assertThat(manager.getSequence("tickets").current()).isNull();
          manager.getSequence("tickets").next();
          assertThat(manager.getSequence("tickets").current()).isEqualTo(500L);
        });
    run(
        factory,
        manager -> assertThat(manager.getSequence("tickets").currentValue()).isEqualTo(500));
  }

  @Test
  void aFieldCannotDrawOnAGaplessSequenceOrOnTheApplicationsOwn() {
    assertThatThrownBy(() -> run(factory, manager -> manager.makePersistent(new Receipt())))
        .isInstanceOf(JDOUnsupportedOptionException.class)
        .hasMessageContaining("receipts");
    assertThatThrownBy(() -> run(factory, manager -> manager.makePersistent(new Coupon())))
        .isInstanceOf(JDOFatalUserException.class)
        .hasMessageContainingAll("Coupon.number", "factory class");
  }
}
