package dev.kindred.conformance.jdo;

import static dev.kindred.conformance.Units.call;
import static dev.kindred.conformance.Units.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.jdo.JDOUserException;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.Persistent;
import javax.jdo.annotations.PrimaryKey;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A change to one side of a new object's relation has one result, flushed before or not. */
class JdoEarlyChangesTest {
  @PersistenceCapable
  static class Team {
    @PrimaryKey long id;

    @Persistent(mappedBy = "team")
    List<Player> players = new ArrayList<>();

    @Persistent(mappedBy = "employer", dependentElement = "true")
    List<Player> staff = new ArrayList<>();

    @Persistent(mappedBy = "favourites")
    Set<Player> fans = new HashSet<>();

    @Persistent(mappedBy = "captainOf")
    Player captain;

    Team(long id) {
      this.id = id;
    }
  }

  @PersistenceCapable
  static class Player {
    @PrimaryKey long id;
    @Persistent Team team;
    @Persistent Team employer;
    @Persistent Team captainOf;
    @Persistent Set<Team> favourites = new HashSet<>();
  }

  @RegisterExtension final Units units = new Units();
  private final PersistenceManagerFactory factory = units.jdo();
  private final Team first = new Team(1);
  private final Team second = new Team(2);
  private final Player player = new Player();

  private void persistThen(boolean flushed, Runnable change) {
    run(
        factory,
        manager -> {
          manager.makePersistentAll(first, second, player);
          if (flushed) {
            manager.flush();
          }
          change.run();
        });
  }

  private void check(Consumer<Player> stored) {
    run(factory, manager -> stored.accept(manager.getObjectById(Player.class, 0L)));
  }

  private static Team team(PersistenceManager manager, long id) {
    return manager.getObjectById(Team.class, id);
  }

  private List<Integer> sizes() {
    return call(
        factory,
        manager ->
            Stream.of(team(manager, 1), team(manager, 2))
                .map(team -> team.players.size() + team.staff.size() + team.fans.size())
                .toList());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aChildMovesByItsOwnSide(boolean flushed) {
    first.players.add(player);
    player.team = first;
    persistThen(flushed, () -> player.team = second);
    assertThat(sizes()).containsExactly(0, 1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDependentChildThatOnlyItsOwnerNamedMovesByItsOwnSide(boolean flushed) {
    first.staff.add(player);
    persistThen(flushed, () -> player.employer = second);
    assertThat(sizes()).containsExactly(0, 1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aChildLeavesByItsOwnSide(boolean flushed) {
    first.players.add(player);
    player.team = first;
    persistThen(flushed, () -> player.team = null);
    assertThat(sizes()).containsExactly(0, 0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aChildMovesByTheCollections(boolean flushed) {
    first.players.add(player);
    player.team = first;
    persistThen(flushed, () -> second.players.add(first.players.remove(0)));
    assertThat(sizes()).containsExactly(0, 1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aManyToManyLinkIsCutFromOneSide(boolean flushed) {
    first.fans.add(player);
    player.favourites.add(first);
    persistThen(flushed, () -> player.favourites.clear());
    assertThat(sizes()).containsExactly(0, 0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aOneToOneLinkMovesByOneSide(boolean flushed) {
    first.captain = player;
    player.captainOf = first;
    persistThen(flushed, () -> player.captainOf = second);
    check(stored -> assertThat(stored.captainOf.id).isEqualTo(2));
    run(factory, manager -> assertThat(team(manager, 1).captain).isNull());
  }

  @Test
  void aChildThatIsOnlyReachedMovesByItsOwnSide() {
    first.players.add(player);
    run(
        factory,
        manager -> {
          manager.makePersistent(first);
          player.team = second;
          manager.flush();
          assertThat(first.players).isEmpty();
          assertThat(second.players).containsExactly(player);
        });
    assertThat(sizes()).containsExactly(0, 1);
  }

  @Test
  void sidesThatDisagreeWhenTheyArePersistedAreRefused() {
    first.players.add(player);
    player.team = second;
    assertThatThrownBy(() -> persistThen(false, () -> {}))
        .isInstanceOf(JDOUserException.class)
        .hasMessageContaining("agree");
  }
}
