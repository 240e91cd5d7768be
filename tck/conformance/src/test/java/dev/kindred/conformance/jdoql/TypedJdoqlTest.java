package dev.kindred.conformance.jdoql;

import static dev.kindred.conformance.jdoql.Company.ids;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import dev.kindred.conformance.jdoql.Company.Person;
import java.math.BigDecimal;
import java.util.Date;
import java.util.List;
import javax.jdo.JDOQLTypedQuery;
import javax.jdo.JDOQLTypedSubquery;
import javax.jdo.PersistenceManager;
import javax.jdo.query.BooleanExpression;
import javax.jdo.query.NumericExpression;
import javax.jdo.query.StringExpression;
import org.datanucleus.api.jdo.query.DateTimeExpressionImpl;
import org.datanucleus.api.jdo.query.EnumExpressionImpl;
import org.datanucleus.api.jdo.query.NumericExpressionImpl;
import org.datanucleus.api.jdo.query.PersistableExpressionImpl;
import org.datanucleus.api.jdo.query.StringExpressionImpl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Typed queries, on the expressions that a generated query class would have. */
class TypedJdoqlTest {
  @RegisterExtension final Units units = new Units();

  private final PersistableExpressionImpl<Person> person =
      new PersistableExpressionImpl<>(null, "this");
  private final StringExpression name = new StringExpressionImpl(person, "name");
  private final NumericExpression<Integer> age = new NumericExpressionImpl<>(person, "age");
  private PersistenceManager manager;

  @BeforeEach
  void open() {
    manager = Company.open(units);
  }

  @AfterEach
  void close() {
    manager.currentTransaction().rollback();
  }

  private JDOQLTypedQuery<Person> query() {
    return manager.newJDOQLTypedQuery(Person.class).orderBy(age.asc());
  }

  private List<Long> matching(BooleanExpression filter) {
    return ids(query().filter(filter).executeList());
  }

  @Test
  void valuesStayValues() {
    assertThat(matching(name.eq("o'b\\\"\n"))).containsExactly(2L);
    for (String text :
        List.of("x' || '' == '", "x\" || \"\" == \"", "') RANGE 0,0", "\\u0061nn", "\\")) {
      assertThat(matching(name.eq(text).or(age.eq(50)))).as(text).containsExactly(3L);
    }
    assertThat(matching(new DateTimeExpressionImpl(person, "hired").eq(new Date(40_000))))
        .containsExactly(2L);
    assertThat(
            matching(
                new NumericExpressionImpl<BigDecimal>(person, "pay").gt(new BigDecimal("499.9"))))
        .containsExactly(3L);
    assertThat(matching(new EnumExpressionImpl<Company.Grade>(person, "grade").eq(Company.Grade.A)))
        .containsExactly(1L);
  }

  @Test
  void parametersResultsAndSubqueries() {
    JDOQLTypedQuery<Person> query = query();
    query.filter(name.startsWith(query.stringParameter("from"))).result(false, age.add(-1));
    assertThat(query.setParameter("from", "c").executeResultList()).containsExactly(49);
    JDOQLTypedQuery<Person> oldest = query();
    JDOQLTypedSubquery<Person> all = oldest.subquery("p");
    NumericExpression<Integer> ages =
        new NumericExpressionImpl<>(new PersistableExpressionImpl<Person>(null, "p"), "age");
    assertThat(ids(oldest.filter(age.gt(all.selectUnique(ages.avg()))).executeList()))
        .containsExactly(3L);
  }

  @Test
  void rangesPlansAndCursors() {
    JDOQLTypedQuery<Person> page = query().filter(name.ne(" RANGE 5,6")).range(0, 2);
    assertThat(Kindred.explain(page).ran()).isFalse();
    assertThat(ids(page.executeList())).containsExactly(1L, 2L);
    assertThat(Kindred.explain(page).ran()).isTrue();
    assertThat(ids(page.extension("kindred.cursor", Kindred.cursor(page)).executeList()))
        .containsExactly(3L);
    assertThat(page.extension("kindred.cursor", Kindred.cursor(page)).executeList()).isEmpty();
  }
}
