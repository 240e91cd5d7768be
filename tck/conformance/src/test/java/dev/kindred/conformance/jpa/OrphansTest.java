package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrphansTest {
  @Entity
  static class Topic implements Serializable {
    private static final long serialVersionUID = 1L;
    @Id long id;

    @OneToMany(cascade = CascadeType.ALL, orphanRemoval = true)
    List<Post> posts = new ArrayList<>();
  }

  @Entity
  static class Post implements Serializable {
    private static final long serialVersionUID = 1L;
    @Id long id;

    static Post of(long id) {
      Post post = new Post();
      post.id = id;
      return post;
    }
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Topic.class);
  private final Topic topic = new Topic();

  @BeforeEach
  void fill() {
    topic.posts.addAll(List.of(Post.of(1), Post.of(2), Post.of(3)));
  }

  private List<Long> storedPosts() {
    return factory.callInTransaction(
        manager -> manager.createQuery("select id from Post", Long.class).getResultList());
  }

  @Test
  void aChildThatLeavesBeforeTheFirstFlushIsNotStored() {
    factory.runInTransaction(
        manager -> {
          manager.persist(topic);
          topic.posts.remove(0);
        });
    assertThat(storedPosts()).containsExactlyInAnyOrder(2L, 3L);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aMergeRemovesWhatWasTakenOutAndKeepsWhatOthersAdded(boolean serialized) {
    factory.runInTransaction(manager -> manager.persist(topic));
    Topic detached = serialized ? Units.serialized(topic) : topic;
    factory.runInTransaction(manager -> manager.find(Topic.class, 0L).posts.add(Post.of(4)));
    detached.posts.remove(1);
    factory.runInTransaction(manager -> manager.merge(detached));
    assertThat(storedPosts()).containsExactlyInAnyOrder(1L, 3L, 4L);
  }

  @Test
  void aRemovalThatWasRolledBackCanBeMergedAgain() {
    factory.runInTransaction(manager -> manager.persist(topic));
    EntityManager manager = factory.createEntityManager();
    manager.getTransaction().begin();
    Topic found = manager.find(Topic.class, 0L);
    found.posts.remove(0);
    manager.flush();
    manager.getTransaction().rollback();
    factory.runInTransaction(retry -> retry.merge(found));
    assertThat(storedPosts()).containsExactlyInAnyOrder(2L, 3L);
  }
}
