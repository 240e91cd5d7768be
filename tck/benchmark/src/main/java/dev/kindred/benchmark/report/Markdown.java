package dev.kindred.benchmark.report;

import dev.kindred.benchmark.driver.Contender;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Writes the medians as tables. */
public final class Markdown {
  private Markdown() {}

  /** Returns every table that the results have figures for. */
  public static String of(Results results) {
    List<String> parts = new ArrayList<>();
    for (Table table : results.tables()) {
      parts.add(table.subject.tier() == Tier.STARTUP ? startup(table) : rates(table));
    }
    parts.add(syncRates(results.syncRates()));
    parts.add(costs(results.tables()));
    parts.removeIf(String::isEmpty);
    return String.join("\n", parts);
  }

  private static String rates(Table table) {
    Map<String, Function<String, Optional<String>>> columns = new LinkedHashMap<>();
    for (Contender contender : table.contenders) {
      columns.put(
          contender.title(),
          row -> {
            Optional<Double> ratio =
                table.ratioToBestPeer(row, contender).filter(any -> !contender.isPeer());
            return table.median(row, contender).map(rate -> number(rate) + note("%.1fx", ratio));
          });
    }
    Table.Subject subject = table.subject;
    return grid(
        format(
            "Per second, at %,d objects%s%s",
            subject.size(),
            subject.tier() == Tier.SYNCED ? ", with synced commits" : "",
            subject.front().suffix()),
        table.rows(),
        columns);
  }

  private static String startup(Table table) {
    Map<String, Function<String, Optional<String>>> columns = new LinkedHashMap<>();
    for (Contender contender : table.contenders) {
      columns.put(
          contender.title(),
          row -> {
            Optional<Double> share =
                table
                    .ratio(row, contender, Contender.HIBERNATE_H2)
                    .filter(any -> !contender.isPeer());
            return table.median(row, contender).map(time -> number(time) + note("%.2f", share));
          });
    }
    return grid(
        "Milliseconds from a JVM's launch to its first commit (share of Hibernate's on H2)",
        table.rows(),
        columns);
  }

  private static String syncRates(Map<String, List<Double>> rates) {
    return grid(
        "The disk, from one thread",
        rates.keySet(),
        Map.of(
            "Syncs per second",
            row -> Optional.ofNullable(rates.get(row)).map(Table::median).map(Markdown::number)));
  }

  private static String costs(List<Table> tables) {
    Set<String> rows = new LinkedHashSet<>();
    Map<String, Function<String, Optional<String>>> columns = new LinkedHashMap<>();
    for (Table table : tables) {
      if (table.subject.tier() != Tier.EMBEDDED || !table.contenders.contains(Contender.NATIVE)) {
        continue;
      }
      for (Contender api : List.of(Contender.JPA, Contender.JDO)) {
        if (table.contenders.contains(api)) {
          rows.addAll(table.rows());
          columns.put(
              format("%s at %,d", api, table.subject.size()),
              row -> table.ratio(row, Contender.NATIVE, api).map(cost -> format("%.1fx", cost)));
        }
      }
    }
    return grid("Time, relative to the native API", rows, columns);
  }

  private static String grid(
      String corner,
      Collection<String> rows,
      Map<String, Function<String, Optional<String>>> columns) {
    if (rows.isEmpty()) {
      return "";
    }
    StringBuilder text = new StringBuilder("| " + corner + " |");
    columns.keySet().forEach(title -> text.append(' ').append(title).append(" |"));
    text.append("\n|---|").append("--:|".repeat(columns.size())).append('\n');
    for (String row : rows) {
      text.append("| ").append(row).append(" |");
      columns
          .values()
          .forEach(cell -> text.append(' ').append(cell.apply(row).orElse("-")).append(" |"));
      text.append('\n');
    }
    return text.toString();
  }

  /** Writes a figure as the tables do. */
  public static String number(double value) {
    return format(value < 10 ? "%.2f" : value < 100 ? "%.1f" : "%,.0f", value);
  }

  private static String note(String pattern, Optional<Double> value) {
    return value.map(present -> format(" (" + pattern + ")", present)).orElse("");
  }

  static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
