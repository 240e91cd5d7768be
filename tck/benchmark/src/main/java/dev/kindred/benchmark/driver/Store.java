package dev.kindred.benchmark.driver;

/**
 * Where and how a contender keeps its data.
 *
 * @param isNew whether the schema is yet to be created
 * @param synced whether Kindred syncs its commits, as it does by default
 * @param cacheMegabytes the size of the cache, or 0 for Kindred's default and as much for a peer
 * @param location a directory, or the JDBC URL of a server
 */
public record Store(boolean isNew, boolean synced, int cacheMegabytes, String location) {
  /** Reads what {@link #toString} has written. */
  public static Store parse(String text) {
    String[] parts = text.split(",", 4);
    return new Store(
        Boolean.parseBoolean(parts[0]),
        Boolean.parseBoolean(parts[1]),
        Integer.parseInt(parts[2]),
        parts[3]);
  }

  @Override
  public String toString() {
    return isNew + "," + synced + "," + cacheMegabytes + "," + location;
  }
}
