package dev.kindred.benchmark.report;

import static dev.kindred.benchmark.report.Markdown.format;

import dev.kindred.benchmark.driver.Contender;
import java.util.List;

/**
 * Draws the ratios to the best peer as SVG: a panel for each table, with bars that start at 1x on a
 * logarithmic scale. It has no background, and its colours show on white and on black.
 */
public final class Chart {
  private static final String GREY = "#7d8590";
  private static final String JPA_COLOUR = "#2f81f7";
  private static final String JDO_COLOUR = "#db6d28";
  private static final int LEFT = 180;
  private static final int TOP = 70;
  private static final int PANEL_WIDTH = 135;
  private static final int ROW_HEIGHT = 28;
  private static final int BAR_HEIGHT = 10;
  private static final int DOUBLING_WIDTH = 22;

  private final StringBuilder svg = new StringBuilder();
  private final List<String> rows;
  private final int bottom;

  private Chart(List<String> rows) {
    this.rows = rows;
    bottom = TOP + rows.size() * ROW_HEIGHT;
  }

  /** Returns the chart of the rates. */
  public static String of(Results results) {
    List<Table> tables =
        results.tables().stream().filter(table -> table.subject.tier() != Tier.STARTUP).toList();
    return new Chart(tables.stream().flatMap(table -> table.rows().stream()).distinct().toList())
        .draw(tables);
  }

  private String draw(List<Table> tables) {
    svg.append(
        format(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %1$d %2$d' width='%1$d' height='%2$d' font-family='sans-serif' font-size='11'>\n",
            LEFT + Math.max(3, tables.size()) * PANEL_WIDTH, bottom + 24));
    text(LEFT - 80, 16, "end", JPA_COLOUR, "Kindred JPA");
    text(LEFT - 8, 16, "end", JDO_COLOUR, "Kindred JDO");
    text(
        LEFT + DOUBLING_WIDTH,
        16,
        "start",
        GREY,
        "Rate relative to the best peer, on a logarithmic scale");
    for (int row = 0; row < rows.size(); row++) {
      text(LEFT - 8, middleOf(row) + 4, "end", GREY, rows.get(row));
    }
    for (int panel = 0; panel < tables.size(); panel++) {
      panel(tables.get(panel), LEFT + panel * PANEL_WIDTH + DOUBLING_WIDTH);
    }
    return svg.append("</svg>\n").toString();
  }

  private void panel(Table table, int axis) {
    Table.Subject subject = table.subject;
    text(axis, TOP - 24, "start", GREY, format("%,d objects", subject.size()));
    String detail = subject.tier() == Tier.SYNCED ? "synced commits" : subject.front().suffix();
    text(axis, TOP - 10, "start", GREY, detail.replace(", ", ""));
    for (int doublings = 0; doublings < 2; doublings++) {
      int x = axis + doublings * DOUBLING_WIDTH;
      svg.append(
          format(
              "<path d='M%d %dV%d' stroke='%s' opacity='%.1f'/>\n",
              x, TOP, bottom, GREY, doublings == 0 ? 1 : 0.4));
      text(x, bottom + 14, "middle", GREY, (1 << doublings) + "x");
    }
    for (int row = 0; row < rows.size(); row++) {
      int y = middleOf(row);
      table
          .ratioToBestPeer(rows.get(row), Contender.JPA)
          .ifPresent(ratio -> bar(axis, y - BAR_HEIGHT - 1, ratio, JPA_COLOUR));
      table
          .ratioToBestPeer(rows.get(row), Contender.JDO)
          .ifPresent(ratio -> bar(axis, y, ratio, JDO_COLOUR));
    }
  }

  /** A bar stops at the edge of its panel, and its label gives the value. */
  private void bar(int axis, int y, double ratio, String colour) {
    double doublings = Math.max(-1, Math.min(3.6, Math.log(ratio) / Math.log(2)));
    int end = axis + (int) Math.round(doublings * DOUBLING_WIDTH);
    svg.append(
        format("<path d='M%d %dH%dv%dH%1$dz' fill='%s'/>\n", axis, y, end, BAR_HEIGHT, colour));
    text(Math.max(axis, end) + 3, y + BAR_HEIGHT - 1, "start", colour, format("%.1f", ratio));
  }

  private void text(int x, int y, String anchor, String colour, String words) {
    svg.append(
        format(
            "<text x='%d' y='%d' text-anchor='%s' fill='%s'>%s</text>\n",
            x, y, anchor, colour, words));
  }

  private static int middleOf(int row) {
    return TOP + row * ROW_HEIGHT + ROW_HEIGHT / 2;
  }
}
