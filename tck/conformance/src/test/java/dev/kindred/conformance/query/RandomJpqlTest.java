package dev.kindred.conformance.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.Units;
import dev.kindred.conformance.query.Shop.Client;
import jakarta.persistence.EntityManager;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random JPQL conditions give what three-valued logic does on the objects, whatever the indexes.
 */
class RandomJpqlTest {
  private static final List<Field> FIELDS =
      List.of(
          new Field("c.age", client -> client.age),
          new Field("c.id", client -> (int) client.id),
          new Field("c.address.zip", client -> client.address == null ? null : client.address.zip),
          new Field("c.rating", client -> (int) client.rating));

  @RegisterExtension final Units units = new Units();
  private final Random random = new Random(1);

  private record Field(String path, Function<Client, Integer> value) {}

  /** A condition's text and its truth: 0 for false, 1 for unknown and 2 for true. */
  private record Check(String jpql, Function<Client, Integer> truth) {}

  @ParameterizedTest
  @ValueSource(strings = {"auto", "all", "declared"})
  void randomConditions(String indexes) {
    EntityManager manager = Shop.open(units, indexes).createEntityManager();
    List<Client> clients = new ArrayList<>();
    manager.getTransaction().begin();
    for (int id = 0; id < 40; id++) {
      clients.add(changed(new Client(id, null, null)));
      manager.persist(clients.get(id));
    }
    for (int i = 0; i < 400; i++) {
      if (i % 10 == 0) {
        manager.getTransaction().commit();
        manager.getTransaction().begin();
      }
      changed(oneOf(clients));
      check(manager, clients);
    }
  }

  private void check(EntityManager manager, List<Client> clients) {
    Check test = test(3);
    Field sorted = oneOf(FIELDS);
    boolean descending = random.nextBoolean();
    Comparator<Client> order =
        Comparator.comparing(sorted.value, Comparator.nullsFirst(Integer::compare));
    List<Client> expected =
        clients.stream()
            .filter(client -> test.truth.apply(client) == 2)
            .sorted(descending ? order.reversed() : order)
            .toList();
    String from = " from Client c where " + test.jpql;
    String jpql = from + " order by " + sorted.path + (descending ? " desc" : "") + ", c.id";
    int most = oneOf(List.of(3, Integer.MAX_VALUE));
    assertThat(
            manager
                .createQuery(jpql, Client.class)
                .setFirstResult(1)
                .setMaxResults(most)
                .getResultList())
        .as(jpql)
        .isEqualTo(expected.stream().skip(1).limit(most).toList());
    assertThat(manager.createQuery("select count(c)" + from).getSingleResult())
        .as(from)
        .isEqualTo((long) expected.size());
    assertThat(
            manager
                .createQuery("select distinct " + sorted.path + from, Number.class)
                .getResultStream())
        .as(from)
        .hasSize((int) expected.stream().map(sorted.value).distinct().count());
  }

  private Client changed(Client client) {
    client.age = number();
    client.rating = random.nextInt(5);
    client.address = new Shop.Address();
    client.address.zip = number();
    client.tags = new HashSet<>(List.of("t" + random.nextInt(3), "t" + random.nextInt(3)));
    return client;
  }

  private Integer number() {
    return random.nextInt(6) == 0 ? null : random.nextInt(5);
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Check test(int depth) {
    int form = depth == 0 ? 9 : random.nextInt(7);
    if (form > 4) {
      return leaf();
    }
    Check a = test(depth - 1);
    Check b = test(depth - 1);
    return switch (form) {
      case 0 -> new Check("not (" + a.jpql + ")", client -> 2 - a.truth.apply(client));
      case 1, 2 ->
          new Check(
              "(" + a.jpql + " or " + b.jpql + ")",
              client -> Math.max(a.truth.apply(client), b.truth.apply(client)));
      default ->
          new Check(
              a.jpql + " and " + b.jpql,
              client -> Math.min(a.truth.apply(client), b.truth.apply(client)));
    };
  }

  private Check leaf() {
    Field field = oneOf(FIELDS);
    Integer x = number();
    Integer y = number();
    String tag = "t" + x;
    return switch (random.nextInt(9)) {
      case 0 ->
          new Check(field.path + " is null", client -> field.value.apply(client) == null ? 2 : 0);
      case 1 ->
          new Check("'" + tag + "' member of c.tags", client -> client.tags.contains(tag) ? 2 : 0);
      case 2 ->
          new Check(
              field.path + " in (" + x + ", " + y + ")",
              client ->
                  Math.max(
                      truth(field, client, x, n -> n == 0), truth(field, client, y, n -> n == 0)));
      case 3 -> comparison(field, " < ", x, n -> n < 0);
      case 4 -> comparison(field, " >= ", x, n -> n >= 0);
      case 5 -> comparison(field, " <> ", x, n -> n != 0);
      default -> comparison(field, " = ", x, n -> n == 0);
    };
  }

  private static Check comparison(
      Field field, String operator, Integer operand, IntPredicate holds) {
    return new Check(
        field.path + operator + operand, client -> truth(field, client, operand, holds));
  }

  private static int truth(Field field, Client client, Integer operand, IntPredicate holds) {
    Integer value = field.value.apply(client);
    return value == null || operand == null ? 1 : holds.test(value.compareTo(operand)) ? 2 : 0;
  }
}
