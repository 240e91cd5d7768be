package dev.kindred.query.exec;

import dev.kindred.query.tree.Row;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the quickest of several plans of one join, since which side is selective depends on the data
 * and the arguments. While the favourite works, the others are tried with a quarter of its effort.
 * One that finishes takes its place, in later runs too.
 */
public final class Choice extends Step {
  private static final long FIRST_TRIAL = 512;
  private static final long GROWTH = 8;

  /** The favourite's rows are held back until it has done this much, and then stream. */
  private static final long LAST_TRIAL = FIRST_TRIAL * GROWTH * GROWTH;

  private static final long RIVALS_SHARE = 4;

  private volatile int favourite;

  /** Unwinds a plan that is given up. */
  private static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Stop() {
      super(null, null, false, false);
    }
  }

  /** Takes plans that give the same rows, the likeliest first. */
  public Choice(List<Step> plans) {
    super(plans);
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    return new Race(run, outer).start();
  }

  @Override
  List<Step> shownInputs(StepCounts[] counts) {
    List<Step> tried = inputs.stream().filter(plan -> plan.counts(counts).starts > 0).toList();
    return tried.isEmpty() ? List.of(inputs.get(favourite)) : tried;
  }

  @Override
  String operation() {
    return "Choice";
  }

  @Override
  String detail(Window window) {
    return "of the plan that finishes first";
  }

  private final class Race {
    private final Execution run;
    private final Row outer;
    private final int leader = favourite;
    private long nextTrial = FIRST_TRIAL;
    private long trialWork;
    private List<Row> rivalRows = List.of();

    Race(Execution run, Row outer) {
      this.run = run;
      this.outer = outer;
    }

    RowStream start() {
      Scope scope = new Scope();
      run.watcher = this::tryRivals;
      try {
        return run.within(scope, this::lead);
      } catch (Stop overtaken) {
        scope.close();
        return RowStream.of(rivalRows);
      } finally {
        run.watcher = null;
      }
    }

    private RowStream lead() {
      RowStream rows = begin(leader);
      List<Row> held = new ArrayList<>();
      for (Row row; nextTrial <= LAST_TRIAL && (row = rows.next()) != null; ) {
        held.add(row);
      }
      return RowStream.inTurn(List.of(() -> RowStream.of(held), () -> rows));
    }

    private RowStream begin(int plan) {
      inputs.get(plan).counts(run).starts++;
      return inputs.get(plan).open(run, outer, ALL_ROWS);
    }

    private void tryRivals() {
      if (nextTrial > LAST_TRIAL || run.work - trialWork < nextTrial) {
        return;
      }
      long before = run.work;
      for (int plan = 0; plan < inputs.size(); plan++) {
        if (plan != leader && finishes(plan, nextTrial / RIVALS_SHARE)) {
          favourite = plan;
          throw new Stop();
        }
      }
      trialWork += run.work - before;
      nextTrial *= GROWTH;
      run.watcher = this::tryRivals;
    }

    private boolean finishes(int plan, long effort) {
      long end = run.work + effort;
      run.watcher =
          () -> {
            if (run.work > end) {
              throw new Stop();
            }
          };
      try {
        rivalRows = run.scoped(() -> begin(plan).toList());
        return true;
      } catch (Stop tooSlow) {
        return false;
      }
    }
  }
}
