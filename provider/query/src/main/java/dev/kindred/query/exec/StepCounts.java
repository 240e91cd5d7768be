package dev.kindred.query.exec;

/** What one step has done in one run. */
final class StepCounts {
  long starts;
  long rows;
  long indexRowsRead;
  long entitiesRead;

  static StepCounts[] zeros(int steps) {
    StepCounts[] counts = new StepCounts[steps];
    for (int i = 0; i < steps; i++) {
      counts[i] = new StepCounts();
    }
    return counts;
  }
}
