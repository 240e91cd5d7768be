package dev.kindred.conformance.jdoql;

import static dev.kindred.conformance.jdoql.Company.ids;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.Units;
import dev.kindred.conformance.jdoql.Company.Person;
import dev.kindred.conformance.jdoql.Company.Team;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import javax.jdo.PersistenceManagerFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded filters match what the same filters match in plain Java, with and without indexes. */
class RandomFiltersTest {
  private static final List<String> WORDS = List.of("a", "ab", "b", "Ba");
  private static final List<String> COMPARISONS = List.of("==", "!=", "<", "<=", ">", ">=");

  @RegisterExtension final Units units = new Units();

  private final Random random = new Random(20_260_104);

  /** An expression's text, and its value, which is null if it has none. */
  private record Term<T>(String text, Function<Person, T> value) {
    <R> Term<R> map(String format, Function<T, R> function) {
      return new Term<>(
          format.formatted(text),
          person -> Optional.ofNullable(value.apply(person)).map(function).orElse(null));
    }

    <R> Term<R> with(String operator, Term<T> other, BiFunction<T, T, R> function) {
      return new Term<>(
          "(" + text + " " + operator + " " + other.text + ")",
          person -> {
            T left = value.apply(person);
            T right = other.value.apply(person);
            return left == null || right == null ? null : function.apply(left, right);
          });
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"declared", "auto"})
  void filtersAgreeWithJava(String indexes) {
    List<Person> people = people();
    PersistenceManagerFactory factory = units.jdo(Map.of("kindred.indexes", indexes));
    Units.run(factory, manager -> manager.makePersistentAll(people()));
    Units.run(
        factory,
        manager -> {
          for (int i = 0; i < 750; i++) {
            Term<Boolean> filter = condition(3);
            List<Person> expected =
                people.stream()
                    .filter(person -> Boolean.TRUE.equals(filter.value.apply(person)))
                    .toList();
            assertThat(ids(manager.newQuery(Person.class, filter.text).orderBy("id").execute()))
                .as(filter.text)
                .isEqualTo(ids(expected));
          }
        });
  }

  private static List<Person> people() {
    Random values = new Random(1);
    List<Team> teams = List.of(new Team(1, "a"), new Team(2, "b"), new Team(3, null));
    List<Person> people = new ArrayList<>();
    for (int id = 1; id <= 40; id++) {
      Person person =
          new Person(id)
              .described(
                  WORDS.get(values.nextInt(4)),
                  values.nextInt(9) - 3,
                  teams.get(id % 3),
                  WORDS.subList(0, values.nextInt(4)).toArray(String[]::new));
      person.name = values.nextInt(5) == 0 ? null : person.name;
      person.age = values.nextInt(5) == 0 ? null : person.age;
      people.add(values.nextInt(6) == 0 ? new Person(100 + id) : person);
      if (people.get(id - 1) != person) {
        person.team.members.remove(person);
      }
    }
    people.sort(Comparator.comparingLong(Person::id));
    return people;
  }

  private Term<Boolean> condition(int depth) {
    String word = WORDS.get(random.nextInt(WORDS.size()));
    return switch (random.nextInt(depth == 0 ? 7 : 13)) {
      case 0, 1 -> compare(number(2), constant());
      case 2 -> compare(text(), new Term<>('"' + word + '"', person -> word));
      case 3 -> text().map("%s.startsWith(\"" + word + "\")", text -> text.startsWith(word));
      case 4 ->
          new Term<>("skills.contains(\"" + word + "\")", person -> person.skills.contains(word));
      case 5 ->
          isNull(
              pick(
                  List.of(
                      new Term<Object>("age", person -> person.age),
                      new Term<Object>("name", person -> person.name),
                      new Term<Object>(
                          "team.name", person -> person.team == null ? null : person.team.name))));
      case 6 ->
          compare(
              new Term<>("(score * 2)", person -> person.score * 2),
              constant().map("%s", Integer::doubleValue));
      case 7, 8 -> condition(depth - 1).map("!(%s)", truth -> !truth);
      default -> junction(condition(depth - 1), condition(depth - 1), random.nextBoolean());
    };
  }

  private static Term<Boolean> isNull(Term<?> term) {
    return new Term<>(term.text + " == null", person -> term.value.apply(person) == null);
  }

  private static Term<Boolean> junction(Term<Boolean> left, Term<Boolean> right, Boolean decisive) {
    Term<Boolean> both = left.with(decisive ? "||" : "&&", right, (first, second) -> !decisive);
    return new Term<>(
        both.text,
        person ->
            decisive.equals(left.value.apply(person)) || decisive.equals(right.value.apply(person))
                ? decisive
                : both.value.apply(person));
  }

  private <T extends Comparable<T>> Term<Boolean> compare(Term<T> left, Term<T> right) {
    String operator = pick(COMPARISONS);
    return left.with(
        operator,
        right,
        (first, second) -> {
          int order = first.compareTo(second);
          return operator.equals("!=")
              ? order != 0
              : operator.contains(order == 0 ? "=" : order < 0 ? "<" : ">");
        });
  }

  private Term<Integer> constant() {
    int value = random.nextInt(9) - 3;
    return new Term<>("(" + value + ")", person -> value);
  }

  private Term<Integer> number(int depth) {
    return switch (random.nextInt(depth == 0 ? 5 : 10)) {
      case 0, 1 -> new Term<>("age", person -> person.age);
      case 2 -> new Term<>("(initial - 'a')", person -> person.initial - 'a');
      case 3 -> text().map("%s.length()", String::length);
      case 4 -> new Term<>("skills.size()", person -> person.skills.size());
      case 5 -> number(depth - 1).with("+", number(depth - 1), Integer::sum);
      case 6 -> number(depth - 1).with("*", constant(), (left, right) -> left * right);
      case 7 -> number(depth - 1).map("(%s / 2)", value -> value / 2);
      case 8 -> number(depth - 1).map("(%s %% 3)", value -> value % 3);
      default -> number(depth - 1).map("Math.abs(~%s)", value -> Math.abs(~value));
    };
  }

  private Term<String> text() {
    Term<String> field =
        random.nextBoolean()
            ? new Term<>("name", person -> person.name)
            : new Term<>("team.name", person -> person.team == null ? null : person.team.name);
    return pick(
        List.of(
            field,
            field,
            field.map("%s.toLowerCase()", text -> text.toLowerCase(Locale.ROOT)),
            field.map("(%s + 'b')", text -> text + 'b')));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
