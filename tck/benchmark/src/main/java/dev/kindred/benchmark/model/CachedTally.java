package dev.kindred.benchmark.model;

import dev.kindred.ShardedCounter;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Version;

/** A sharded number whose total is cached. */
@Entity
public class CachedTally implements Votes {
  @Id public long id;

  @ShardedCounter(cacheSeconds = 1)
  public long votes;

  @Version public long version;

  /** Makes the one tally. */
  public CachedTally() {}

  @Override
  public void vote() {
    votes++;
  }

  @Override
  public long total() {
    return votes;
  }
}
