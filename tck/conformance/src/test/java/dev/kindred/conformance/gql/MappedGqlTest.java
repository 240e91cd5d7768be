package dev.kindred.conformance.gql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.ShardedCounter;
import dev.kindred.conformance.Units;
import dev.kindred.datastore.query.Cursor;
import jakarta.persistence.CascadeType;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.NamedNativeQuery;
import jakarta.persistence.OneToMany;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.Query;
import jakarta.persistence.Table;
import jakarta.persistence.Tuple;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.jdo.JDOUserException;
import javax.jdo.annotations.PersistenceCapable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** GQL, and the SQL that is also GQL, as the native queries of JPA and JDO. */
class MappedGqlTest {
  @RegisterExtension final Units units = new Units();

  private EntityManager manager;

  @Entity(name = "Owner")
  @Table(name = "owners")
  @NamedNativeQuery(
      name = "inCity",
      query = "select * from owners where city = :city",
      resultClass = Owner.class)
  @NamedNativeQuery(name = "mapped", query = "select * from owners", resultSetMapping = "rows")
  static class Owner {
    @Id long id;
    String lastName;

    @Column(name = "town")
    String city;

    @ShardedCounter long visits;

    @ElementCollection
    @CollectionTable(name = "owner_scores")
    List<Integer> scores = new ArrayList<>();

    @OneToMany(mappedBy = "owner", cascade = CascadeType.ALL)
    List<Pet> pets = new ArrayList<>();

    Owner() {}

    Owner(long id, String lastName, String city, Integer... scores) {
      this.id = id;
      this.lastName = lastName;
      this.city = city;
      this.visits = id;
      this.scores.addAll(List.of(scores));
    }
  }

  @Entity(name = "Pet")
  @Table(name = "pets")
  static class Pet {
    @Id long id;
    LocalDate born;
    double weight;
    @ManyToOne Owner owner;

    Pet() {}

    Pet(long id, Owner owner, double weight) {
      this.id = id;
      this.owner = owner;
      this.weight = weight;
      this.born = LocalDate.of(2020, 1, (int) id);
      owner.pets.add(this);
    }
  }

  @PersistenceCapable(table = "notes")
  static class Note {
    String text;

    Note(String text) {
      this.text = text;
    }
  }

  @BeforeEach
  void fill() {
    manager = units.jpa(Owner.class, Pet.class).createEntityManager();
    manager.getTransaction().begin();
    List<Owner> owners =
        List.of(
            new Owner(1, "Davis", "Oslo", 1, 9),
            new Owner(2, "Davis", "Rome", 5),
            new Owner(3, "Black", null));
    new Pet(8, owners.get(0), 0.1);
    new Pet(7, owners.get(1), 2);
    owners.forEach(manager::persist);
    manager.getTransaction().commit();
    manager.getTransaction().begin();
  }

  @AfterEach
  void close() {
    manager.getTransaction().rollback();
  }

  private static String rows(Query query) {
    return Arrays.deepToString(query.getResultList().toArray());
  }

  @Test
  void tablesAndColumnsAreAliases() {
    String cases =
        """
        select id from OWNERS where last_name = 'Davis' order by id desc => [2, 1]
        select o.id, o.town from owners o where o.lastName like '%ac%' => [[3, null]]
        select id from Owner where city <> 'Oslo' => [2]
        select id from Owner where town = null or visits = 2 order by id => [2, 3]
        select count(*) from owners => [3]
        select sum(visits), avg(id), count_up_to(2) from owners => [[6, 2.0, 2]]
        aggregate sum(id) over (select * from owners order by id desc limit 2) => [5]
        aggregate count(*) over (select distinct last_name from owners) => [2]
        select distinct last_name as name from owners order by name => [Black, Davis]
        select distinct last_name as "name" from owners order by name => [Black, Davis]
        select distinct on (last_name) id from owners order by last_name, id desc => [3, 2]
        select id from owners where scores = 1 and scores contains 9 => [1]
        select id from owners where scores > 2 and scores < 8 => [2]
        select id from owners where scores is null => [3]
        select id from owners where pets = 7 => [2]
        select id, owner_id from pets order by id => [[7, 2], [8, 1]]
        select id from pets where id > 7 and weight = 0.1 and born = '2020-01-08' => [8]
        select id from pets where owner_id in (2, 3) and born < date '2021-01-01' => [7]
        select id from pets where owner = key(Owner, 1) => [8]
        select __key__ from pets where __key__ has ancestor key(owners, 2) => [/Owner:2/Pet:7]
        select id from pets where __key__ = key(Owner, 1, Pet, 8) => [8]""";
    for (String line : cases.lines().toList()) {
      String[] parts = line.split(" => ");
      assertThat(rows(manager.createNativeQuery(parts[0]))).as(parts[0]).isEqualTo(parts[1]);
    }
  }

  @Test
  void entitiesAreManagedObjects() {
    Owner first = manager.find(Owner.class, 1L);
    assertThat(
            manager
                .createNativeQuery("select * from owners where id = ?1")
                .setParameter(1, 1)
                .getSingleResult())
        .isSameAs(first);
    assertThat(
            manager
                .createNativeQuery("select id, town from owners where town = ?", Owner.class)
                .setParameter(1, "Oslo")
                .getSingleResult())
        .isSameAs(first);
    assertThat(
            manager
                .createNamedQuery("inCity", Owner.class)
                .setParameter("city", "Oslo")
                .getResultList())
        .containsExactly(first);
    manager
        .getEntityManagerFactory()
        .addNamedQuery(
            "first",
            manager.createNativeQuery("select * from owners order by id").setMaxResults(1));
    assertThat(manager.createNamedQuery("first").getSingleResult()).isSameAs(first);
    Tuple tuple =
        (Tuple)
            manager
                .createNativeQuery("select last_name from owners where id = 3", Tuple.class)
                .getSingleResult();
    assertThat(tuple.get("last_name")).isEqualTo("Black");
    for (Object owner : List.of(first, 1, Key.of("Owner", 1))) {
      Query pets =
          manager
              .createNativeQuery("select id from pets where owner_id = @owner")
              .setParameter("owner", owner);
      assertThat(rows(pets)).isEqualTo("[8]");
      assertThat(Kindred.explain(pets).toString()).contains("AncestorScan");
    }
    Query below =
        manager
            .createNativeQuery("select id from pets where __key__ has ancestor :key")
            .setParameter("key", Key.of("Owner", 2));
    assertThat(rows(below)).isEqualTo("[7]");
    assertThat(Kindred.explain(below).toString()).contains("AncestorScan");
  }

  @Test
  void cursorsComeAsBindingsOrHints() {
    String all = "select id from owners order by last_name ";
    Query page = manager.createNativeQuery(all + "limit 2 offset :after").setParameter("after", "");
    assertThat(rows(page)).isEqualTo("[3, 1]");
    Cursor cursor = Kindred.cursor(page);
    assertThat(rows(page.setParameter("after", cursor))).isEqualTo("[2]");
    assertThat(rows(manager.createNativeQuery(all + "limit ?").setParameter(1, cursor)))
        .isEqualTo("[3, 1]");
    assertThat(rows(manager.createNativeQuery(all).setHint("kindred.cursor", cursor)))
        .isEqualTo("[2]");
  }

  @Test
  void deletesFollowTheRulesOfJpql() {
    assertThat(
            manager
                .createNativeQuery("DELETE FROM Pets WHERE weight > ?")
                .setParameter(1, 1)
                .executeUpdate())
        .isEqualTo(1);
    assertThat(manager.createNativeQuery("delete from owners where id <> 1").executeUpdate())
        .isEqualTo(2);
    assertThatThrownBy(manager.createNativeQuery("delete from owners")::executeUpdate)
        .isInstanceOf(PersistenceException.class);
  }

  @Test
  void mistakesNameTheirPlaceAndRemedy() {
    String cases =
        """
        select * from onwers => 'owners'. At line 1, column 15
        delete from owners where lats_name = 'x' => 'lastName'. At line 1, column 26
        select * from pets where born = 5 => cannot be compared
        delete from owner_scores => within the entities of Owner
        select * where __key__ has ancestor key(Owner, 1) => Kindred.datastore
        insert into owners values (1) => GQL, not SQL""";
    for (String line : cases.lines().toList()) {
      String[] parts = line.split(" => ");
      assertThatThrownBy(() -> manager.createNativeQuery(parts[0]), parts[0])
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining(parts[1]);
    }
    assertThatThrownBy(() -> manager.createNamedQuery("mapped")).hasMessageContaining("rows");
  }

  @Test
  void jdoRunsGqlAsSql() {
    Units.run(
        units.jdo(),
        jdo -> {
          Note kept = jdo.makePersistent(new Note("kept"));
          jdo.makePersistent(new Note("gone"));
          assertThat(jdo.newQuery("GQL", "delete from notes where text = :text").execute("gone"))
              .isEqualTo(1L);
          javax.jdo.Query<?> query =
              jdo.newQuery(javax.jdo.Query.SQL, "select * from NOTES where text = ? and id > ?");
          assertThat(query.execute("kept", 0)).isEqualTo(List.of(kept));
          assertThat(jdo.newQuery(query).executeWithMap(Map.of(1, "kept", 2, 0)))
              .isEqualTo(List.of(kept));
          assertThat(jdo.newQuery("GQL", "select count(*) from Note").execute())
              .isEqualTo(List.of(1L));
          query.setFilter("text == null");
          assertThatThrownBy(() -> query.execute("kept", 0))
              .isInstanceOf(JDOUserException.class)
              .hasMessageContaining("text alone");
        });
  }
}
