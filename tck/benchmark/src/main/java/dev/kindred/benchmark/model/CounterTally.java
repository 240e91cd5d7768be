package dev.kindred.benchmark.model;

import dev.kindred.Counter;
import dev.kindred.Kindred;
import dev.kindred.ShardedCounter;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Version;

/** A sharded counter that adds without reading. */
@Entity
public class CounterTally implements Votes {
  @Id public long id;
  @ShardedCounter public Counter votes = Kindred.counter(0);
  @Version public long version;

  /** Makes the one tally. */
  public CounterTally() {}

  @Override
  public void vote() {
    votes.add(1);
  }

  @Override
  public long total() {
    return votes.get();
  }
}
