package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderColumn;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A one-to-many with a join column gives each member one holder, even if it does not own them. */
class JoinColumnListsTest {
  @Entity
  static class Team {
    @Id long id;

    @OneToMany(cascade = CascadeType.PERSIST)
    @JoinColumn(name = "team")
    @OrderColumn
    List<Player> players = new ArrayList<>();
  }

  @Entity
  static class Player {
    @Id long id;
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Team.class);

  @BeforeEach
  void store() {
    Team full = new Team();
    for (long id = 1; id <= 3; id++) {
      Player player = new Player();
      player.id = id;
      full.players.add(player);
    }
    Team empty = new Team();
    empty.id = 1;
    factory.runInTransaction(manager -> List.of(full, empty).forEach(manager::persist));
  }

  private List<Long> playersOf(long team) {
    return factory.callInTransaction(
        manager ->
            manager.find(Team.class, team).players.stream().map(player -> player.id).toList());
  }

  @Test
  void aMemberThatAnotherHolderAddsLeavesTheFirst() {
    factory.runInTransaction(
        manager ->
            manager
                .find(Team.class, 1L)
                .players
                .addAll(
                    List.of(
                        manager.find(Player.class, 3L), manager.getReference(Player.class, 1L))));
    assertThat(playersOf(0)).containsExactly(2L);
    assertThat(playersOf(1)).containsExactly(3L, 1L);
  }

  @Test
  void aRemovedMemberLeavesItsHolder() {
    factory.runInTransaction(manager -> manager.remove(manager.find(Player.class, 2L)));
    assertThat(playersOf(0)).containsExactly(1L, 3L);
  }
}
