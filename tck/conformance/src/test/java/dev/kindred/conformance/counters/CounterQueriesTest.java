package dev.kindred.conformance.counters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Counter;
import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.ShardedCounter;
import dev.kindred.conformance.CountedEngines;
import dev.kindred.conformance.Units;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.query.Filter;
import dev.kindred.datastore.query.Gql;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.query.QueryResults;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.CriteriaUpdate;
import jakarta.persistence.criteria.Root;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each post has its votes twice, as counters and as the plain field {@code plain}. */
class CounterQueriesTest {
  private static final int POSTS = 400;

  @Entity
  static class Blog {
    @Id long id;

    @OneToMany(mappedBy = "blog", cascade = CascadeType.ALL)
    List<Post> posts = new ArrayList<>();
  }

  @Entity
  static class Post {
    @Id long id;
    @ManyToOne Blog blog;
    int topic;
    int plain;

    @ShardedCounter(shards = 2)
    int votes;

    @ShardedCounter(shards = 2)
    Counter views;
  }

  @Entity
  static class Link {
    @Id long id;
    @ManyToOne Post post;
  }

  @RegisterExtension final Units units = new Units();
  private EntityManagerFactory factory;

  @BeforeEach
  void fill() {
    factory = units.jpa(CountedEngines.UNIT, Blog.class, Post.class, Link.class);
    factory.runInTransaction(
        em -> {
          Blog blog = new Blog();
          em.persist(blog);
          for (int id = 0; id < POSTS; id++) {
            Post post = new Post();
            post.id = id;
            post.blog = id % 2 == 0 ? blog : null;
            post.topic = id % 7;
            post.plain = id * 37 % 101;
            post.votes = post.plain;
            post.views = Kindred.counter(post.plain);
            em.persist(post);
            Link link = new Link();
            link.id = id;
            link.post = id % 10 == 0 ? null : post;
            em.persist(link);
          }
        });
  }

  private List<String> rows(Function<EntityManager, List<?>> query) {
    return factory.callInTransaction(query).stream()
        .map(row -> row instanceof Object[] columns ? Arrays.toString(columns) : "" + row)
        .toList();
  }

  private List<String> jpql(String text) {
    return rows(em -> em.createQuery(text).getResultList());
  }

  /** Checks that a query with # for the field gives what the plain one does, in a few batches. */
  private void assertSameInBatches(String text, Function<String, List<?>> run) {
    List<Object> expected = new ArrayList<>();
    int plainReads =
        CountedEngines.of(() -> expected.addAll(run.apply(text.replace("#", "plain")))).reads;
    assertThat(expected).as(text).isNotEmpty();
    for (String counter : List.of("votes", "views")) {
      List<Object> found = new ArrayList<>();
      int reads =
          CountedEngines.of(() -> found.addAll(run.apply(text.replace("#", counter)))).reads;
      assertThat(found).as(text).isEqualTo(expected);
      assertThat(reads - plainReads).as("reads for " + text).isLessThan(POSTS / 10);
    }
  }

  @Test
  void jpqlReadsCountersInEveryClause() {
    Stream.of(
            "select p.id from Post p where p.# > 90 order by p.id",
            "select p.id from Post p where p.# between 3 and 9 or p.topic = 1 order by p.id",
            "select p.id from Post p where p.topic = 2 and p.# in (1, 2, 3, 4, 5) order by p.id",
            "select p.id, p.# from Post p order by p.# desc, p.id",
            "select p.id from Post p order by p.#, p.id limit 5 offset 3",
            "select p.# * 2 from Post p order by p.topic, p.id",
            "select distinct p.# from Post p order by p.#",
            "select sum(p.#), avg(p.#), min(p.#), count(distinct p.#) from Post p",
            "select max(p.#) from Post p",
            "select p.topic, sum(p.#) from Post p group by p.topic having max(p.#) > 99 order by 2, 1",
            "select p.#, count(p) from Post p group by p.# order by p.#",
            "select l.id from Link l where l.post.# < 10 order by l.id",
            "select l.id, p.# from Link l left join l.post p order by l.id",
            "select l.id, p.id from Link l left join l.post p on p.# > 50 order by l.id",
            "select sum(p.#) from Blog b join b.posts p where p.# > 20",
            "select count(a) from Post a, Post b where a.# = b.#",
            "select p.id from Post p where p.# > (select avg(q.#) from Post q) order by p.id",
            "select p.id from Post p where p.id in (select q.# from Post q) order by p.id",
            "select count(l) from Link l where exists (select p from Post p where p = l.post and p.# > 5)")
        .forEach(text -> assertSameInBatches(text, this::jpql));
  }

  @Test
  void criteriaJdoqlAndGqlReadThemToo() {
    assertSameInBatches(
        "#",
        field ->
            rows(
                em -> {
                  CriteriaBuilder builder = em.getCriteriaBuilder();
                  CriteriaQuery<Object[]> query = builder.createQuery(Object[].class);
                  Root<Post> post = query.from(Post.class);
                  query
                      .select(builder.array(post.get("topic"), builder.sumAsLong(post.get(field))))
                      .where(builder.gt(post.get(field), 50))
                      .groupBy(post.get("topic"))
                      .orderBy(
                          builder.desc(builder.sum(post.get(field))),
                          builder.asc(post.get("topic")));
                  return em.createQuery(query).getResultList();
                }));
    for (String gql :
        List.of(
            "SELECT id, # FROM Post WHERE # > 50 ORDER BY # DESC, id", "SELECT SUM(#) FROM Post")) {
      assertSameInBatches(gql, text -> rows(em -> em.createNativeQuery(text).getResultList()));
    }
    var jdo =
        units.jdo(
            Map.of(
                "javax.jdo.option.ConnectionURL", CountedEngines.UNIT.values().iterator().next()));
    String from = " from " + Post.class.getName();
    for (String jdoql :
        List.of(
            "select id, #" + from + " where # > 50 order by # desc, id asc",
            "select topic, sum(#)" + from + " group by topic order by topic asc")) {
      assertSameInBatches(
          jdoql,
          text ->
              rows(
                  em -> Units.call(jdo, pm -> List.copyOf(pm.newQuery(text).executeResultList()))));
    }
  }

  @Test
  void nativeQueriesFilterSortProjectAndAggregate() {
    Datastore datastore = Kindred.datastore(factory);
    for (String gql :
        List.of(
            "SELECT # FROM Post WHERE # > 50 AND # != 60 ORDER BY # DESC, __key__",
            "SELECT # FROM Post WHERE # IN ARRAY(1, 2) AND topic < 5 ORDER BY __key__",
            "SELECT DISTINCT # FROM Post")) {
      assertSameInBatches(
          gql,
          text ->
              datastore.query(Gql.of(text)).toList().stream()
                  .map(post -> post.key() + "=" + post.valueAt(0))
                  .toList());
    }
    assertSameInBatches(
        "SELECT SUM(#), AVG(#), SUM(topic), COUNT(*) FROM Post WHERE # < 50",
        text -> List.copyOf(datastore.aggregate(Gql.of(text)).values()));
    assertSameInBatches(
        "#",
        field -> {
          Query page = Query.kind("Post").filter(Filter.gt(field, 9)).orderBy(field).limit(150);
          QueryResults first = datastore.query(page);
          return Stream.concat(
                  first.toList().stream(),
                  datastore.query(page.startAt(first.cursor())).toList().stream())
              .map(dev.kindred.datastore.Entity::key)
              .toList();
        });
  }

  @Test
  void objectsAndBulkStatementsTakeAFewBatches() {
    Datastore datastore = Kindred.datastore(factory);
    Stream.<Runnable>of(
            () -> jpql("from Post"),
            () -> update("update Post set votes = votes + 1"),
            () -> update("update Post set votes = 0"),
            () ->
                datastore.put(
                    datastore
                        .query(Query.kind("Post").filter(Filter.ge(Filter.KEY, Key.of("Post", 0))))
                        .toList()))
        .forEach(work -> assertThat(CountedEngines.of(work).reads).isLessThan(POSTS / 10));
    update("delete from Link");
    update("delete from Post");
    assertThat(datastore.count(Query.kind("~Counter"))).isZero();
    assertThat(datastore.count(Query.kind("~CounterShard"))).isZero();
  }

  private void update(String text) {
    factory.runInTransaction(em -> em.createQuery(text).executeUpdate());
  }

  @Test
  void aQuerySeesItsOwnChangesAndOneCommittedState() {
    factory.runInTransaction(
        em -> {
          em.find(Post.class, POSTS - 1L).votes += 1000;
          Iterator<Integer> differences =
              em.createQuery("select p.votes - p.plain from Post p order by p.id", Integer.class)
                  .getResultStream()
                  .iterator();
          List<Integer> all = new ArrayList<>(List.of(differences.next()));
          update("update Post set votes = votes + 1");
          differences.forEachRemaining(all::add);
          assertThat(all).hasSize(POSTS).containsOnly(0, 1000).endsWith(0, 1000);
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p.votes + 3",
        "3 + p.votes",
        "p.votes + 5 - 2",
        "p.votes + 3L",
        "p.topic + p.votes + 3",
        "coalesce(p.votes, 0) + 3"
      })
  void aSumWithTheTotalIsADeltaThatNeverConflicts(String value) {
    factory.runInTransaction(
        em -> {
          em.createQuery("update Post p set p.votes = " + value + " where p.id = 0")
              .executeUpdate();
          factory.runInTransaction(
              other -> {
                CriteriaBuilder builder = other.getCriteriaBuilder();
                CriteriaUpdate<Post> update = builder.createCriteriaUpdate(Post.class);
                Root<Post> post = update.from(Post.class);
                update.set(post.<Integer>get("votes"), builder.sum(post.get("votes"), 10));
                other.createQuery(update).executeUpdate();
              });
        });
    assertThat(jpql("select votes from Post where id = 0")).containsExactly("13");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "p.votes * 2", "p.votes + p.votes", "5 - p.votes"})
  void anyOtherAssignmentConflictsWithAnAdd(String value) {
    Counter votes = Kindred.datastore(factory).counter(Key.of("Post", 1), "votes");
    String statement = "update Post p set p.%s = %s where p.id = 1";
    assertThatThrownBy(
            () ->
                factory.runInTransaction(
                    em -> {
                      em.createQuery(statement.formatted("votes", value)).executeUpdate();
                      votes.add(1);
                    }))
        .hasCauseInstanceOf(OptimisticLockException.class);
    votes.add(-1);
    update(statement.formatted("votes", value));
    update(statement.formatted("plain", value.replace("votes", "plain")));
    assertThat(jpql("select votes - plain from Post where id = 1")).containsExactly("0");
  }
}
