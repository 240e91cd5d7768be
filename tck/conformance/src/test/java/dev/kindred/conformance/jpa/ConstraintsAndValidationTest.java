package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityExistsException;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.RollbackException;
import jakarta.persistence.Table;
import jakarta.persistence.UniqueConstraint;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.Valid;
import jakarta.validation.constraints.AssertFalse;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.PrimaryKey;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ConstraintsAndValidationTest {
  private static final Class<?> STORE_REFUSAL =
      dev.kindred.datastore.ConstraintViolationException.class;

  interface Removal {}

  @Embeddable
  static class Contact {
    @Size(max = 5)
    String phone;
  }

  @Entity
  @Table(uniqueConstraints = @UniqueConstraint(columnNames = {"team", "shirt"}))
  static class Player {
    @Id long id;

    @NotBlank
    @Column(unique = true)
    String name;

    @Column(nullable = false)
    String team = "red";

    Integer shirt;
    @Valid @Embedded Contact contact;

    @AssertFalse(groups = Removal.class)
    boolean captain;

    @ManyToOne Player mentor;

    @OneToMany(mappedBy = "player", cascade = CascadeType.ALL)
    List<Goal> goals = new ArrayList<>();

    static Player of(long id, String name) {
      Player player = new Player();
      player.id = id;
      player.name = name;
      return player;
    }
  }

  @Entity
  static class Goal {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    @Valid
    @ManyToOne(optional = false)
    Player player;

    @NotBlank String kind = "header";
  }

  @PersistenceCapable
  static class Ticket {
    @PrimaryKey long id;
    @NotBlank String seat = "A1";

    @AssertFalse(groups = Removal.class)
    boolean sold;
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory =
      units.jpa(
          Map.of("jakarta.persistence.validation.group.pre-remove", Removal.class.getName()),
          Player.class);

  @BeforeEach
  void store() {
    factory.runInTransaction(
        manager -> {
          Player ann = Player.of(1, "Ann");
          Player bea = Player.of(2, "Bea");
          ann.shirt = 9;
          bea.mentor = ann;
          bea.captain = true;
          manager.persist(ann);
          manager.persist(bea);
        });
  }

  /** Returns what the work or the flush after it throws, which must doom the transaction. */
  private Throwable refusal(Consumer<EntityManager> work) {
    try (EntityManager manager = factory.createEntityManager()) {
      manager.getTransaction().begin();
      Throwable failure = catchThrowable(() -> work.andThen(EntityManager::flush).accept(manager));
      assertThatThrownBy(manager.getTransaction()::commit).isInstanceOf(RollbackException.class);
      return failure;
    }
  }

  @Test
  void theStoresConstraintsFailTheFlushWithOneKindOfCause() {
    Map<String, Consumer<EntityManager>> breaches =
        Map.of(
            "name", manager -> manager.persist(Player.of(3, "Ann")),
            "shirt", manager -> manager.find(Player.class, 2L).shirt = 9,
            "team", manager -> manager.find(Player.class, 2L).team = null,
            "Player.team",
                manager -> manager.createQuery("update Player set team = null").executeUpdate(),
            "Goal.player", manager -> manager.persist(new Goal()),
            "mentor", manager -> manager.remove(manager.find(Player.class, 1L)),
            "/Player:7",
                manager ->
                    manager.find(Player.class, 1L).mentor = manager.getReference(Player.class, 7L));
    breaches.forEach(
        (named, breach) ->
            assertThat(refusal(breach))
                .as(named)
                .isInstanceOf(PersistenceException.class)
                .hasMessageContaining(named)
                .cause()
                .isInstanceOf(STORE_REFUSAL));
    assertThat(refusal(manager -> manager.persist(Player.of(1, "Cleo"))))
        .isInstanceOf(EntityExistsException.class);
  }

  @Test
  void aBulkDeleteCannotStrandAChildOfTheSameTransaction() {
    assertThat(
            refusal(
                manager -> {
                  Goal goal = new Goal();
                  goal.player = Player.of(3, "Cleo");
                  goal.player.goals.add(goal);
                  manager.persist(goal.player);
                  manager.flush();
                  manager.createQuery("delete from Player where id = 3").executeUpdate();
                }))
        .hasMessageContaining("/Goal:1");
  }

  @Test
  void uniqueValuesMaySwapAndNullsMayRepeat() {
    factory.runInTransaction(
        manager -> {
          manager.find(Player.class, 1L).name = "Bea";
          manager.find(Player.class, 2L).name = "Ann";
          manager.persist(Player.of(3, "Cleo"));
        });
    factory.runInTransaction(
        manager ->
            assertThat(
                    manager
                        .createQuery("select name from Player order by id", String.class)
                        .getResultList())
                .containsExactly("Bea", "Ann", "Cleo"));
  }

  @Test
  void jpaValidatesOnPersistUpdateAndRemove() {
    assertThat(refusal(manager -> manager.persist(Player.of(3, " "))))
        .isInstanceOf(ConstraintViolationException.class);
    assertThat(
            refusal(
                manager -> {
                  Contact contact = new Contact();
                  contact.phone = "too long";
                  manager.find(Player.class, 1L).contact = contact;
                }))
        .isInstanceOf(ConstraintViolationException.class)
        .hasMessageContaining("contact.phone");
    assertThat(refusal(manager -> manager.remove(manager.find(Player.class, 2L))))
        .isInstanceOf(ConstraintViolationException.class)
        .hasMessageContaining("captain");
  }

  @Test
  void anObjectWithAnIdentityIdIsValidatedByPersistItself() {
    Goal goal = new Goal();
    goal.kind = "";
    assertThatThrownBy(() -> factory.runInTransaction(manager -> manager.persist(goal)))
        .isInstanceOf(ConstraintViolationException.class);
    goal.kind = "volley";
    goal.player = Player.of(3, null);
    factory.runInTransaction(
        manager -> {
          manager.persist(goal);
          goal.player.name = "Cleo";
          manager.persist(goal.player);
        });
  }

  @Test
  void jdoValidatesOnPersistUpdateAndRemoveUnlessToldNotTo() {
    PersistenceManagerFactory jdo =
        units.jdo(Map.of("datanucleus.validation.group.pre-remove", Removal.class.getName()));
    Ticket blank = new Ticket();
    blank.id = 1;
    blank.seat = "";
    Units.run(jdo, manager -> manager.makePersistent(new Ticket()).sold = true);
    assertThatThrownBy(() -> Units.run(jdo, manager -> manager.makePersistent(blank)))
        .isInstanceOf(ConstraintViolationException.class);
    assertThatThrownBy(
            () -> Units.run(jdo, manager -> manager.getObjectById(Ticket.class, 0L).seat = " "))
        .isInstanceOf(ConstraintViolationException.class);
    assertThatThrownBy(
            () ->
                Units.run(
                    jdo,
                    manager -> manager.deletePersistent(manager.getObjectById(Ticket.class, 0L))))
        .isInstanceOf(ConstraintViolationException.class);
    Units.run(
        units.jdo(Map.of("datanucleus.validation.mode", "none")),
        manager -> manager.makePersistent(blank));
  }
}
