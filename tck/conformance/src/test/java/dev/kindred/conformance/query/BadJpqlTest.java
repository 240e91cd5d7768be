package dev.kindred.conformance.query;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.kindred.conformance.Units;
import jakarta.persistence.EntityManager;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A statement that is wrong or not supported is refused when the query is created. */
class BadJpqlTest {
  @RegisterExtension final Units units = new Units();
  private EntityManager manager;

  @BeforeEach
  void open() {
    manager = Shop.open(units, "auto").createEntityManager();
  }

  /** Each line is a statement with a mark where the error is, then "=>" and part of the message. */
  private void refused(String cases) {
    for (String line : cases.lines().toList()) {
      String[] parts = line.split(" => ");
      assertThatIllegalArgumentException()
          .as(line)
          .isThrownBy(() -> manager.createQuery(parts[0].replace("@", "")))
          .withMessageContaining(parts[1])
          .withMessageContaining("column " + (parts[0].indexOf('@') + 1) + ":");
    }
  }

  @Test
  void mistakes() {
    refused(
        """
        @ => ends too early
        from Client c where c.age > 1 @adn c.id = 2 => Syntax error
        delete from Client where age > 1 @adn id = 2 => Syntax error
        from Client c where c.age = 1@; => Syntax error
        from Client c where c.name = @'Ann => no closing quote
        from Client c where c.age = @? => as in ?1
        from @Clinet c => 'Client'
        from Client c where c.@nme = 'x' => 'name'
        from Client c where c.address.@cty = 'x' => 'city'
        from Client client where @clint.age = 1 => 'client'
        from Client c order by @agee => 'age'
        from Client c where @c.tier = GOLF => 'GOLD'
        from Client c where @c.age = 'x' => String cannot be compared
        from Client c where @c.name = c.age => Integer cannot be compared
        from Client c where @c.age like '1%' => a String is needed
        from Client c where @c.name like 'a!' escape '!' => escape character
        from Client c where c.id = 1 and @c.name => A condition is needed
        from Client c where @c.tags = 'x' => is a collection
        from Client c where c.name.@length = 1 => has no field
        from Client c where c.since = @{d '2020-13-01'} => 2020-13-01
        from Client c where c.id = :a and c.age = @?1 => cannot be mixed
        select @count() from Client c => one argument""");
  }

  @Test
  void theRestOfTheLanguageIsRefusedAtItsPosition() {
    refused(
        """
        @update Client c set c.age = c.age + 1 where c.id = 1 => bulk UPDATE
        @delete from Client => bulk UPDATE
        from Client c @left join fetch c.contracts k on k.amount > 1 => joins
        from Client c, @in(c.contracts) k => joins
        from Contract k where k.client.@name = 'x' => joins
        select @k.client from Contract k => joins
        from Client c where c.@contracts is empty => needs a join
        from Client c where c.tags @is not empty => form of IS
        from Client c where c.@visits > 1 => sharded counter
        select c.age from Client c @group by c.age having count(c) > 1 => GROUP BY
        select c.id from Client c @union all (select k.id from Contract k) => UNION
        from Client c where @exists (select k from Contract k where k.client = c) => subqueries
        from Client c where c.id in (@select k.id from Contract k order by k.id limit 1) => subqueries
        from Client c where c.age > @all (select d.age from Client d) => subqueries
        select @new a.b.Row(c.id, c.name) from Client c => NEW
        select @max(c.age) from Client c => the function MAX
        select c.id, @count(c) from Client c => beside other results
        select c.name @|| '!' from Client c => the operator ||
        from Client c where c.age @* 2 + 1 > 1 => the operator *
        from Client c where @-c.age < 1 => the operator -
        from Client c where @left(c.name, 1) = 'A' => the function LEFT
        from Client c where @trim(leading ' ' from c.name) = 'A' => TRIM
        from Client c where @extract(year from c.since) = 2020 => EXTRACT
        from Client c where @cast(c.age as String) = '1' => CAST
        from Client c where @treat(c as Client).age = 1 => TREAT
        from Client c where c.since < @local date => LOCAL
        from Client c where c.name @ilike 'a%' => ILIKE
        from Client c order by @case when c.age > 1 then 1 else 2 end => CASE
        from Client c order by @1 => sorting by anything but a field""");
  }

  @Test
  void deepNestingIsRefused() {
    for (String opener : List.of("(", "case when ", "abs(")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> manager.createQuery("from Client c where " + opener.repeat(50_000)))
          .withMessageContaining("nests more than 200");
    }
  }

  @Test
  void theMessagePointsIntoTheQuery() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> manager.createQuery("from Client c\nwhere c.nme = 1\norder by c.id"))
        .withMessage(
            """
            There is no field of Client named 'nme'; the nearest name is 'name'. At line 2, column 9:
              where c.nme = 1
                      ^""");
  }
}
