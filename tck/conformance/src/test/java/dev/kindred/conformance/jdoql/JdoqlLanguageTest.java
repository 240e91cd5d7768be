package dev.kindred.conformance.jdoql;

import static dev.kindred.conformance.jdoql.Company.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import dev.kindred.conformance.jdoql.Company.Person;
import dev.kindred.conformance.jdoql.Company.Team;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import javax.jdo.JDOUserException;
import javax.jdo.PersistenceManager;
import javax.jdo.Query;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.PrimaryKey;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Variables, methods, subqueries, results and grouping. */
class JdoqlLanguageTest {
  @RegisterExtension final Units units = new Units();

  private PersistenceManager manager;

  record Pair(String name, long count) {}

  public static class Bean {
    public String name;
  }

  /** An id class, of which a query still sees the one field. */
  public static class TicketId implements Serializable {
    private static final long serialVersionUID = 1L;

    public long number;

    public TicketId() {}

    public TicketId(String text) {
      number = Long.parseLong(text);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof TicketId that && number == that.number;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(number);
    }

    @Override
    public String toString() {
      return Long.toString(number);
    }
  }

  @PersistenceCapable(objectIdClass = TicketId.class)
  static class Ticket {
    @PrimaryKey long number = 7;
  }

  @BeforeEach
  void open() {
    manager = Company.open(units);
  }

  @AfterEach
  void close() {
    manager.currentTransaction().rollback();
  }

  private void assertMatches(String cases) {
    for (String line : cases.lines().toList()) {
      String[] parts = line.split(" => ");
      Query<?> query =
          manager.newQuery(
              "SELECT FROM " + Person.class.getName() + " WHERE " + parts[0] + " ORDER BY id");
      assertThat(ids(query.execute())).as(parts[0]).hasToString(parts[1]);
    }
  }

  private String results(String clause, String rest) {
    return Arrays.deepToString(
        new Object[] {
          ((List<?>)
                  manager
                      .newQuery("SELECT " + clause + " FROM " + Person.class.getName() + " " + rest)
                      .execute())
              .toArray()
        });
  }

  @Test
  void variablesMeanThatThereIsOne() {
    assertMatches(
        """
        skills.contains(s) && s.startsWith("j") => [1]
        !(skills.contains(s) && s == "sql") => [3, 4]
        team.members.contains(m) && m.age > age VARIABLES Person m => [1]
        t.name == "blue" && t.members.contains(this) VARIABLES Team t => [3]
        phones.containsKey(k) && k == "home" && phones.containsValue(40) => [2]""");
  }

  @Test
  void methodsAndCasts() {
    assertMatches(
        """
        name.toUpperCase().endsWith("NN") || name.indexOf("y") == 1 => [1, 3]
        name.matches("(?i)A.*") && name.substring(1, 2) == "n" && name.length() == 3 => [1]
        phones.get("home") > 35 && skills.size() < 2 => [2, 3]
        skills.get(1) == "sql" => [1]
        Math.abs(-age) == 40 || Math.sqrt(score) > 3.5 => [2, 3]
        grade == 'A' || grade.ordinal() == 1 && skills.isEmpty() => [1, 3]
        this instanceof dev.kindred.conformance.jdoql.Company.Boss => [3]
        !(this instanceof Boss) => [1, 2, 4]
        ((Boss) this).bonus == 5 => [3]
        !(((Boss) this).bonus == 5) => [1, 2, 4]
        (IF (age > 35) 1 ELSE 0) == 1 => [2, 3]""");
  }

  @Test
  void numbersAndCharactersFollowJava() {
    assertMatches(
        """
        initial + 2 == 'c' => [1]
        initial - 'a' == 2 || initial == 122 => [3, 4]
        (char) (initial + 1) == 'b' && (int) initial == 97 => [1]
        name + 'x' + 1 == "cyx1" => [3]
        age / 7 == 4 && -age % 7 == -2 && (age & 3) == 2 => [1]
        1 / score > 1000 => [4]
        (int) score == 7 => [1]
        id + 16777216 == 16777216f => [1]""");
    assertThat(results("pay * 1.5, age + score", "WHERE id == 1")).isEqualTo("[[[450.0, 37.5]]]");
    assertThat(manager.newQuery(Person.class, "id == 1").result("pay * 0.1").executeResultUnique())
        .isEqualTo(new BigDecimal("30.0"));
  }

  @Test
  void aPathThroughNullIsNull() {
    assertMatches(
        """
        team.name == null => [4]
        !(team.name != null) => [4]
        team.name != "red" => [3]
        !(team.name == "red") => [3]
        !(team != null && team.name == "red") => [3, 4]""");
  }

  @Test
  void subqueries() {
    assertMatches(
        """
        age > (SELECT avg(p.age) FROM Person p) => [3]
        age == (SELECT max(m.age) FROM this.team.members m) => [2, 3]
        (SELECT t.id FROM Team t WHERE t.name == "red").contains(team.id) => [1, 2]""");
    Query<?> youngest = manager.newQuery("SELECT min(age) FROM " + Person.class.getName());
    Query<Person> query = manager.newQuery(Person.class, "age == least").orderBy("id");
    query.addSubquery(youngest, "int least", "this.team.members");
    assertThat(ids(query.execute())).containsExactly(1L, 3L);
    assertThat(ids(manager.newQuery(Units.serialized(query)).execute())).containsExactly(1L, 3L);
    assertThat(youngest.execute()).isEqualTo(30);
  }

  @Test
  void resultsAndGrouping() {
    assertThat(
            results(
                "team.name, count(this), sum(age)",
                "WHERE team != null GROUP BY team.name HAVING count(this) > 1"))
        .isEqualTo("[[[red, 2, 70]]]");
    assertThat(results("DISTINCT s", "WHERE skills.contains(s) ORDER BY s DESC"))
        .isEqualTo("[[sql, java]]");
    assertThat(ids(manager.newQuery(Person.class, "id == 3").result("(Boss) this").execute()))
        .containsExactly(3L);
    assertThat(
            manager
                .newQuery(Person.class, "age > 45")
                .result("team.name, count(this)")
                .groupBy("team.name")
                .executeResultList(Pair.class))
        .containsExactly(new Pair("blue", 1));
    assertThat(
            manager
                .newQuery(Person.class, "id == 1")
                .result("team.name AS name")
                .executeResultUnique(Bean.class)
                .name)
        .isEqualTo("red");
  }

  @Test
  void anIdFieldHasItsOwnTypeBesideAnIdClass() {
    manager.makePersistent(new Ticket());
    assertThat(manager.newQuery(Ticket.class, "number % 2 == 1").result("number").execute())
        .isEqualTo(List.of(7L));
  }

  @Test
  void mistakesAreRefused() {
    String cases =
        """
        SELECT skills FROM %s => is a collection
        SELECT FROM %s WHERE initial == "ab" => single character
        SELECT FROM %s WHERE skills.contains(a) && skills.contains(b) VARIABLES String a => named 'b'
        SELECT FROM %s WHERE age / 0 == 1 => division by zero""";
    for (String line : cases.lines().toList()) {
      String[] parts = line.split(" => ");
      assertThatThrownBy(
              () -> manager.newQuery(parts[0].formatted(Person.class.getName())).execute(),
              parts[0])
          .isInstanceOf(JDOUserException.class)
          .hasMessageContaining(parts[1]);
    }
    assertThat(
            manager
                .newQuery(Person.class, "team == :team")
                .setParameters(new Team(1, "red"))
                .executeList())
        .isEmpty();
  }
}
