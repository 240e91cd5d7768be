package dev.kindred.conformance.jdoql;

import dev.kindred.conformance.Units;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.annotations.FetchGroup;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.Persistent;
import javax.jdo.annotations.PrimaryKey;
import javax.jdo.annotations.Query;

/** Two teams and four people, one of whom has nothing but an id. */
final class Company {
  private Company() {}

  enum Grade {
    A,
    B
  }

  @PersistenceCapable
  static class Team {
    @PrimaryKey long id;
    String name;

    @Persistent(mappedBy = "team")
    Set<Person> members = new HashSet<>();

    Team(long id, String name) {
      this.id = id;
      this.name = name;
    }
  }

  @PersistenceCapable(detachable = "true")
  @Query(name = "older", value = "SELECT WHERE age > :age ORDER BY id")
  @FetchGroup(name = "team", members = @Persistent(name = "team"))
  static class Person {
    @PrimaryKey long id;
    String name;
    Integer age;
    char initial = 'z';
    double score;
    BigDecimal pay;
    Grade grade;
    Date hired;
    Team team;
    List<String> skills = new ArrayList<>();
    Map<String, Integer> phones = new HashMap<>();

    Person(long id) {
      this.id = id;
    }

    Person described(String fullName, int years, Team ownTeam, String... known) {
      name = fullName;
      age = years;
      initial = fullName.charAt(0);
      score = years / 4.0;
      pay = BigDecimal.valueOf(years * 10L);
      grade = years < 35 ? Grade.A : Grade.B;
      hired = new Date(years * 1_000L);
      team = ownTeam;
      team.members.add(this);
      skills.addAll(List.of(known));
      phones.put("home", years);
      return this;
    }

    long id() {
      return id;
    }

    Team team() {
      return team;
    }

    String name() {
      return name;
    }

    void rename(String other) {
      name = other;
    }
  }

  @PersistenceCapable
  static class Boss extends Person {
    int bonus = 5;

    Boss(long id) {
      super(id);
    }
  }

  /** Stores the company, and returns a manager in a new transaction. */
  static PersistenceManager open(Units units) {
    PersistenceManagerFactory factory = units.jdo();
    Team red = new Team(1, "red");
    Team blue = new Team(2, "blue");
    Units.run(
        factory,
        manager ->
            manager.makePersistentAll(
                new Person(1).described("ann", 30, red, "java", "sql"),
                new Person(2).described("o'b\\\"\n", 40, red, "sql"),
                new Boss(3).described("cy", 50, blue),
                new Person(4)));
    PersistenceManager manager = factory.getPersistenceManager();
    manager.currentTransaction().begin();
    return manager;
  }

  static List<Long> ids(Object people) {
    return ((List<?>) people).stream().map(person -> ((Person) person).id()).toList();
  }
}
