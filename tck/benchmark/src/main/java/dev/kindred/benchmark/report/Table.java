package dev.kindred.benchmark.report;

import dev.kindred.benchmark.driver.Contender;
import dev.kindred.benchmark.driver.Front;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The measurements that may be compared: of one tier, at one size, through one interface. */
final class Table {
  record Subject(Tier tier, int size, Front front) implements Comparable<Subject> {
    @Override
    public int compareTo(Subject other) {
      return Comparator.comparing(Subject::tier)
          .thenComparing(Subject::front)
          .thenComparing(Subject::size)
          .compare(this, other);
    }
  }

  final Subject subject;
  final Set<Contender> contenders = EnumSet.noneOf(Contender.class);
  private final Map<String, Map<Contender, List<Double>>> values = new LinkedHashMap<>();

  Table(Subject subject) {
    this.subject = subject;
  }

  void add(String row, Contender contender, double value) {
    contenders.add(contender);
    values
        .computeIfAbsent(row, first -> new EnumMap<>(Contender.class))
        .computeIfAbsent(contender, first -> new ArrayList<>())
        .add(value);
  }

  Set<String> rows() {
    return values.keySet();
  }

  Optional<Double> median(String row, Contender contender) {
    return Optional.ofNullable(values.get(row)).map(all -> all.get(contender)).map(Table::median);
  }

  /** Returns one contender's median divided by another's. */
  Optional<Double> ratio(String row, Contender dividend, Contender divisor) {
    return median(row, dividend).flatMap(top -> median(row, divisor).map(bottom -> top / bottom));
  }

  Optional<Double> ratioToBestPeer(String row, Contender contender) {
    return contenders.stream()
        .filter(Contender::isPeer)
        .flatMap(peer -> ratio(row, contender, peer).stream())
        .min(Comparator.naturalOrder());
  }

  static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
