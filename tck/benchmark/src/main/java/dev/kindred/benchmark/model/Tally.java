package dev.kindred.benchmark.model;

import dev.kindred.ShardedCounter;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Version;

/** A counter. A provider that does not know the annotation keeps it exact by its version. */
@Entity
public class Tally implements Votes {
  @Id public long id;
  @ShardedCounter public long votes;
  @Version public long version;

  /** Makes the one tally. */
  public Tally() {}

  @Override
  public void vote() {
    votes++;
  }

  @Override
  public long total() {
    return votes;
  }
}
