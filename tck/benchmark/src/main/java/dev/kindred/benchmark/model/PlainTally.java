package dev.kindred.benchmark.model;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Version;

/** A plain field that its version keeps exact. */
@Entity
public class PlainTally implements Votes {
  @Id public long id;
  public long votes;
  @Version public long version;

  /** Makes the one tally. */
  public PlainTally() {}

  @Override
  public void vote() {
    votes++;
  }

  @Override
  public long total() {
    return votes;
  }
}
