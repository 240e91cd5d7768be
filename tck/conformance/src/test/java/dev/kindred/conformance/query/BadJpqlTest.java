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
        from Client c where c.age > 1 @adn c.id = 2 => 'adn' is AND
        delete from Client where age > 1 @adn id = 2 => Syntax error
        from Client c where c.age = 1; @delete from Client => Syntax error
        from Client c where c.name = @'Ann => no closing quote
        from Client c where c.age = @? => needs a number
        from @Clinet c => 'Client'
        from Client c where c.@nme = 'x' => 'name'
        from Client c where c.address.@cty = 'x' => 'city'
        from Client client where @clint.age = 1 => 'client'
        from Client c order by @agee => 'age'
        from Client c where @c.tier = GOLF => 'GOLD'
        from Client c where @c.age = 'x' => String cannot be compared
        from Client c where @c.name = c.age => of type java.lang.Integer
        from Client c where @c.age like '1%' => a String is needed
        from Client c where @c.name like 'a!' escape '!' => escape character
        from Client c where c.id = 1 and c.@name => A condition is needed
        from Client c where @c.tags = 'x' => is a collection
        from Client c where c.name.@length = 1 => has no field
        from Client c where c.since = @{d '2020-13-01'} => 2020-13-01
        from Client c where c.id = :a and c.age = @?1 => cannot be mixed
        from Client c where c.since < current_date @- 7 => needs a unit
        from Client c where c.age @+ 1 day > 2 => a date or a time
        select @timestampdiff(dya, c.since, c.seen) from Client c => 'day'
        select @abs(c.age) filter (where c.id = 1) from Client c => Only an aggregate
        select count(*) from @(select c.age from Client c) => a subquery in FROM
        from Client c where @c.tags[0] = 'x' => order column
        select @count() from Client c => does not take 0""");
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
