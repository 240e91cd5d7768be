package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.CountedEngines;
import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.PersistenceConfiguration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HugeOwnerTest {
  private static final int CHILDREN = 100_000;

  @Entity
  static class Channel {
    @Id long id;

    @OneToMany(mappedBy = "channel", cascade = CascadeType.ALL, orphanRemoval = true)
    List<Message> messages = new ArrayList<>();

    @OneToMany(cascade = CascadeType.ALL)
    Set<Visit> visits = new HashSet<>();

    void grow() {
      Message message = new Message();
      message.channel = this;
      messages.add(message);
      visits.add(new Visit());
    }
  }

  @Entity
  static class Message {
    @Id @GeneratedValue Long id;
    @ManyToOne Channel channel;

    @Override
    public boolean equals(Object other) {
      return this == other
          || other instanceof Message message && id != null && id.equals(message.id);
    }

    @Override
    public int hashCode() {
      return Message.class.hashCode();
    }
  }

  @Entity
  static class Visit {
    @Id @GeneratedValue Long id;
  }

  @RegisterExtension final Units units = new Units();

  @Test
  void addingAChildNeitherLoadsNorRewritesTheOthers() {
    EntityManagerFactory factory =
        units.jpa(
            Map.of(
                PersistenceConfiguration.JDBC_URL,
                "kindred:counted:huge",
                "jakarta.persistence.validation.mode",
                "none"),
            Channel.class);
    Channel channel = new Channel();
    IntStream.range(0, CHILDREN).forEach(i -> channel.grow());
    factory.runInTransaction(manager -> manager.persist(channel));

    CountedEngines.Cost cost =
        CountedEngines.of(
            () -> factory.runInTransaction(manager -> manager.find(Channel.class, 0L).grow()));

    assertThat(cost.reads).isLessThan(10);
    assertThat(cost.rows).isZero();
    // Each child has a locator, and may need a new block of ids.
    assertThat(cost.writes).isBetween(4, 6);
    factory.runInTransaction(
        manager ->
            assertThat(
                    manager
                        .createQuery(
                            "select size(c.messages), size(c.visits) from Channel c",
                            Object[].class)
                        .getSingleResult())
                .containsExactly(CHILDREN + 1, CHILDREN + 1));
  }
}
