package dev.kindred.conformance.jpa;

import static jakarta.persistence.CascadeType.ALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import jakarta.persistence.PrimaryKeyJoinColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SharedColumnsTest {
  @Entity
  static class Team {
    @Id long id;

    @OneToMany(mappedBy = "team")
    List<Fan> fans;

    @OneToMany
    @JoinColumn(name = "team_id", insertable = false, updatable = false)
    List<Ticket> tickets;

    @OneToMany(cascade = ALL)
    @JoinColumn(name = "team_id")
    List<Shirt> shirts = new ArrayList<>();

    @OneToMany
    @JoinColumn(name = "team_id")
    List<Coach> coaches = new ArrayList<>();

    @OneToMany
    @JoinColumn(name = "team_id")
    List<Flag> flags = new ArrayList<>();

    @OneToMany
    @JoinColumn(name = "team_id")
    List<Song> songs = new ArrayList<>();

    @OneToOne @PrimaryKeyJoinColumn Player captain;
  }

  @Entity
  static class Player {
    @Id long id;
    @ManyToOne Team team;

    @Column(name = "team_id", insertable = false, updatable = false)
    Long teamId;

    @Column(insertable = false)
    String rating;
  }

  @Entity
  static class Fan {
    @Id long id;

    @Column(name = "team_id")
    Integer teamId;

    @ManyToOne
    @JoinColumn(name = "team_id", insertable = false, updatable = false)
    Team team;
  }

  @Entity
  static class Ticket {
    @Id long id;
    Long teamId;
  }

  @Entity
  static class Shirt {
    @Id long id;

    @ManyToOne
    @JoinColumn(name = "team_id", insertable = false, updatable = false)
    Team team;
  }

  @Entity
  static class Coach {
    @Id long id;
    @ManyToOne Team team;
  }

  @Entity
  static class Flag {
    @Id long id;

    @Column(name = "team_id", insertable = false, updatable = false)
    Long teamId;
  }

  @Entity
  static class Song {
    @Id long id;
    Long teamId;
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Team.class);

  @BeforeEach
  void storeTwoTeams() {
    Team second = new Team();
    second.id = 2;
    factory.runInTransaction(em -> List.of(new Team(), second).forEach(em::persist));
  }

  @Test
  void aPlainFieldShowsARelationsId() {
    factory.runInTransaction(
        em -> {
          Player player = new Player();
          player.team = em.find(Team.class, 2L);
          player.teamId = 99L;
          em.persist(player);
        });
    factory.runInTransaction(
        em -> {
          Player player =
              em.createQuery("select p from Player p where p.teamId = 2", Player.class)
                  .getSingleResult();
          assertThat(player.teamId).isEqualTo(2);
          player.team = null;
        });
    factory.runInTransaction(em -> assertThat(em.find(Player.class, 0L).teamId).isNull());
  }

  @Test
  void relationsFollowAPlainField() {
    Fan fan = new Fan();
    fan.teamId = 2;
    Ticket ticket = new Ticket();
    ticket.teamId = 2L;
    factory.runInTransaction(em -> List.of(fan, ticket).forEach(em::persist));
    factory.runInTransaction(
        em -> {
          Team team = em.find(Fan.class, 0L).team;
          assertThat(team.tickets).hasSize(1);
          team.fans.get(0).teamId = 0;
        });
    factory.runInTransaction(em -> assertThat(em.find(Team.class, 0L).fans).hasSize(1));
    assertThatThrownBy(() -> factory.runInTransaction(em -> em.find(Fan.class, 0L).teamId = 5))
        .hasMessageContaining("/Team:5");
  }

  @Test
  void membersFollowACollectionThatWritesTheirColumn() {
    factory.runInTransaction(
        em -> {
          Team team = em.find(Team.class, 2L);
          team.shirts.add(new Shirt());
          team.coaches.add(new Coach());
          team.flags.add(new Flag());
          team.songs.add(new Song());
          List.of(team.coaches.get(0), team.flags.get(0), team.songs.get(0)).forEach(em::persist);
        });
    factory.runInTransaction(
        em -> {
          Team team = em.find(Shirt.class, 0L).team;
          assertThat(em.find(Coach.class, 0L).team).isSameAs(team).isNotNull();
          assertThat(List.of(em.find(Flag.class, 0L).teamId, em.find(Song.class, 0L).teamId))
              .containsOnly(2L);
          List.of(team.coaches, team.flags, team.songs).forEach(List::clear);
        });
    factory.runInTransaction(
        em ->
            assertThat(
                    Arrays.asList(
                        em.find(Coach.class, 0L).team,
                        em.find(Flag.class, 0L).teamId,
                        em.find(Song.class, 0L).teamId))
                .containsOnlyNulls());
  }

  @Test
  void aSharedPrimaryKeyFindsItsPartnerIfThereIsOne() {
    factory.runInTransaction(em -> em.persist(new Player()));
    factory.runInTransaction(
        em -> {
          assertThat(em.find(Team.class, 0L).captain).isSameAs(em.find(Player.class, 0L));
          assertThat(em.find(Team.class, 2L).captain).isNull();
        });
  }

  @Test
  void aFieldThatIsNotInsertableIsWrittenOnlyOnceItChanges() {
    Player player = new Player();
    player.rating = "new";
    factory.runInTransaction(
        em -> {
          em.persist(player);
          em.flush();
        });
    factory.runInTransaction(
        em -> {
          assertThat(em.find(Player.class, 0L).rating).isNull();
          em.find(Player.class, 0L).rating = "good";
        });
    factory.runInTransaction(em -> assertThat(em.find(Player.class, 0L).rating).isEqualTo("good"));
  }
}
