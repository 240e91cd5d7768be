package dev.kindred.sample;

import dev.kindred.ShardedCounter;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.PrimaryKey;

/** A poll, whose votes are spread over shard entities so that voters never conflict. */
@PersistenceCapable
@SuppressWarnings("NullAway.Init") // The provider sets the fields.
public class Poll {
  @PrimaryKey private String question;
  private boolean open = true;

  @ShardedCounter(shards = 8)
  private long votes;

  /** For the provider. */
  protected Poll() {}

  Poll(String question) {
    this.question = question;
  }

  void vote() {
    votes++;
  }

  String question() {
    return question;
  }

  long votes() {
    return votes;
  }
}
