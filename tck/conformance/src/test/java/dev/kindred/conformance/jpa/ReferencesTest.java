package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OrderBy;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReferencesTest {
  @Entity
  static class Post {
    @Id long id;

    @ManyToOne(cascade = CascadeType.PERSIST)
    Post previous;

    @ManyToMany
    @OrderBy("name")
    Set<Label> labels = new LinkedHashSet<>();

    @Version int version;

    Post(long id, Label... labels) {
      this.id = id;
      this.labels = new LinkedHashSet<>(List.of(labels));
    }
  }

  @Entity
  static class Label {
    @Id String name;

    @ManyToMany(mappedBy = "labels")
    List<Post> posts = new ArrayList<>();

    Label(String name) {
      this.name = name;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Label label && label.name.equals(name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Post.class, Label.class);

  @BeforeEach
  void storeTwoPosts() {
    Label red = new Label("red");
    Label blue = new Label("blue");
    factory.runInTransaction(
        em -> List.of(red, blue, new Post(1, red, blue), new Post(2, red)).forEach(em::persist));
  }

  private List<Long> postsOf(String label) {
    return factory.callInTransaction(
        em -> em.find(Label.class, label).posts.stream().map(post -> post.id).toList());
  }

  @Test
  void manyToManyLoadsFromBothSidesWithoutAWrite() {
    factory.runInTransaction(
        em ->
            assertThat(em.find(Post.class, 1L).labels)
                .extracting(label -> label.name)
                .containsExactly("blue", "red"));
    assertThat(postsOf("red")).containsExactly(1L, 2L);
    factory.runInTransaction(em -> assertThat(em.find(Post.class, 1L).version).isZero());
  }

  @Test
  void onlyTheSideThatHoldsTheRelationChangesIt() {
    factory.runInTransaction(em -> em.find(Label.class, "red").posts.clear());
    assertThat(postsOf("red")).containsExactly(1L, 2L);
    factory.runInTransaction(
        em -> em.find(Post.class, 1L).labels.removeIf(label -> label.name.equals("red")));
    assertThat(postsOf("red")).containsExactly(2L);
  }

  @Test
  void anObjectThatIsReferredToCannotBeRemoved() {
    assertThatThrownBy(
            () -> factory.runInTransaction(em -> em.remove(em.find(Label.class, "blue"))))
        .hasMessageContainingAll("/Label:\"blue\"", "/Post:1");
  }

  @Test
  void aDetachedMemberIsAcceptedAndANewOneIsNot() {
    factory.runInTransaction(em -> em.persist(new Post(3, new Label("blue"))));
    assertThat(postsOf("blue")).containsExactly(1L, 3L);
    assertThatThrownBy(
            () ->
                factory.runInTransaction(
                    em -> {
                      em.persist(new Post(4, new Label("green")));
                      em.flush();
                    }))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("Post.labels");
  }

  @Test
  void aLongEagerChainNeedsNoStack() {
    Post last = null;
    for (int id = 10; id <= 30_000; id++) {
      Post post = new Post(id);
      post.previous = last;
      last = post;
    }
    Post head = last;
    factory.runInTransaction(em -> em.persist(head));
    Post found = factory.callInTransaction(em -> em.find(Post.class, 30_000L));
    assertThat(Stream.iterate(found, Objects::nonNull, post -> post.previous).count())
        .isEqualTo(29_991);
  }
}
